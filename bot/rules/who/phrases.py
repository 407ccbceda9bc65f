"""Teatime peril. engine/story.py explains the slots.

`weapon` comes with its article, and is never the subject, since it may be "the claws". A hit is followed by its damage
("… for 9."), and a miss may be by how often ("…, twice."). The scenery may be anything from a castle to a quarry.
"""

BEAMS = ("laser", "blaster", "stunner")
GUNS = ("pistol", "rifle")

# "ranged" must suit a bow or a thrown spear, and "contact" a dagger, a mace or claws.
HITS = {
    "beam": (
        "{who} zaps {foe} with {weapon}",
        "Sparks fly! {who} catches {foe} with {weapon}",
        "{who} lights {foe} up with {weapon}",
        "{who} holds {foe} in the beam of {weapon}",
        "With a rising whine, {who} turns {weapon} on {foe}",
        "{who} fires {weapon}, and turns {foe} briefly negative",
        "{who} rakes {foe} with {weapon}",
        "A blinding flash! {who} hits {foe} with {weapon}",
        "{who} gives {foe} a full charge from {weapon}",
        "{who} sights along {weapon}, and jolts {foe}",
    ),
    "gun": (
        "{who} shoots {foe} with {weapon}",
        "{who} puts a round from {weapon} into {foe}",
        "Crack! {who} hits {foe} with {weapon}",
        "{who} steadies {weapon}, and wings {foe}",
        "{who} opens fire with {weapon}, and catches {foe}",
        "For once, bullets work! {who} hits {foe} with {weapon}",
        "{who} takes careful aim with {weapon}, and gets {foe}",
        "{who} snaps off a shot with {weapon}, and staggers {foe}",
    ),
    "ranged": (
        "{who} lets fly with {weapon}, and hits {foe}",
        "Too slow! {who} catches {foe} with {weapon}",
        "{who} brings {weapon} to bear, and strikes {foe}",
        "{who} picks out {foe} with {weapon}",
        "{who} finds the range with {weapon}, and hits {foe}",
        "Get down! {who} hits {foe} with {weapon}",
        "{who} takes aim with {weapon}, and staggers {foe}",
        "{who} scores on {foe} with {weapon}",
    ),
    "contact": (
        "{who} sets about {foe} with {weapon}",
        "Look out! {who} catches {foe} with {weapon}",
        "{who} strikes {foe} with {weapon}",
        "{who} gets under the guard of {foe} with {weapon}",
        "{who} sends {foe} reeling with {weapon}",
        "{who} lashes out with {weapon}, and hits {foe}",
        "Behind you! {who} gets {foe} with {weapon}",
        "{who} lays into {foe} with {weapon}",
        "{who} feints, and catches {foe} with {weapon}",
        "{who} drives {foe} back with {weapon}",
    ),
    "unarmed": (
        "{who} rocks {foe} with {weapon}",
        "{who} surprises {foe} with {weapon}",
        "Hai! {who} lands {weapon} on {foe}",
        "{who} winds {foe} with {weapon}",
        "With apologies, {who} deals {foe} {weapon}",
        "{who} steps in, and staggers {foe} with {weapon}",
        "{who} catches {foe} off balance with {weapon}",
        "{who} sends {foe} tottering with {weapon}",
    ),
}
CRITICALS = (
    "Critical! {who} hits {foe} squarely with {weapon}",
    "Critical! {who} finds the weak spot of {foe} with {weapon}",
    "Critical! {who} catches {foe} wide open with {weapon}",
    "Critical! {who} strikes {foe} a terrible blow with {weapon}",
)
HARMLESS = (
    "{who} hits {foe} with {weapon}. It has no effect!",
    "{who} connects with {weapon}, but {foe} shrugs it off.",
    "{who} catches {foe} with {weapon}, and does no harm.",
    "{who} hits {foe} with {weapon}, and might as well not have.",
    "{who} gets {foe} with {weapon}. Not a scratch!",
    "{who} scores with {weapon}, but {foe} is quite unmoved.",
    "{who} strikes {foe} with {weapon}, and only causes annoyance.",
    "{who} is on target with {weapon}, but {foe} barely notices.",
)
DODGES = (
    "{who} tries {weapon}, but {foe} ducks.",
    "{who} is dead on with {weapon}, but {foe} dives clear.",
    "{who} attacks with {weapon}, and {foe} dodges just in time.",
    "{who} goes for {foe} with {weapon}, and is neatly sidestepped.",
    "{who} is quick with {weapon}, but {foe} dodges quicker.",
    "{who} aims {weapon} well, but {foe} twists aside.",
    "{who} all but gets {foe} with {weapon}: dodged!",
    "{who} tries {weapon} on {foe}, who rolls out of the way.",
)
SHOTS_WIDE = (
    "{who} fire{s} wide of {foe}.",
    "{who} shoot{s} past {foe}, into the scenery.",
    "{who} fire{s} over the head of {foe}.",
    "{who} blaze{s} away at {foe}, and hit{s} nothing.",
    "{who} miss{es} {foe} by a whisker.",
    "{who} fire{s} too hastily, and miss{es} {foe}.",
    "{who} shoot{s} where {foe} was a moment ago.",
    "{who} take{s} aim at {foe}, and miss{es} handsomely.",
    "{who} scatter{s} shots all round {foe}.",
    "{who} fire{s} short of {foe}.",
    "{who} can't get a clear shot at {foe}.",
    "{who} open{s} fire on {foe}, with more noise than effect.",
)
# For all other weapons, near or far.
MISSES = (
    "{who} miss{es} {foe} with {weapon}.",
    "{who} go{es} for {foe} with {weapon}, and hit{s} only air.",
    "{who} aim{s} {weapon} wide of {foe}.",
    "{who} fall{s} short of {foe} with {weapon}.",
    "{who} {is} too slow with {weapon} to catch {foe}.",
    "{who} menace{s} {foe} with {weapon}, but miss{es}.",
    "{who} miss{es} {foe} by inches with {weapon}.",
    "{who} misjudge{s} {weapon}, and miss{es} {foe}.",
    "{who} attack{s} the scenery beside {foe} with {weapon}.",
    "{who} can't quite get {foe} with {weapon}.",
    "{who} {is} too eager with {weapon}, and miss{es} {foe}.",
    "{who} {has} no luck against {foe} with {weapon}.",
)
FALLS = {
    "unconscious": (
        "😵 {who} blacks out!",
        "😵 {who} drops, senseless!",
        "😵 {who} is out cold!",
        "😵 {who} sways, and topples over!",
        "😵 {who} sinks down, unconscious!",
        "😵 {who} collapses in a heap!",
        "😵 It all goes dark for {who}!",
        "😵 {who} folds up, and knows no more!",
    ),
    "dying": (
        "☠️ {who} lies dying!",
        "☠️ {who} falls, dying!",
        "☠️ {who} is down, and dying!",
        "☠️ {who} crumples, dying!",
        "☠️ Is this the end? {who} is dying!",
        "☠️ {who} drops, and is dying fast!",
    ),
}
COVER = (
    "{who} dives for cover.",
    "{who} ducks into cover.",
    "{who} finds cover, of a sort.",
    "{who} gets behind something solid.",
    "{who} crouches in cover.",
    "{who} takes cover, and hopes.",
    "{who} scrambles into shelter.",
    "{who} makes good use of the scenery.",
)
# A step may be followed by the range that it leaves: "…, to short range."
ADVANCES = (
    "{who} closes in on {foe}",
    "{who} advances on {foe}",
    "{who} bears down on {foe}",
    "{who} makes for {foe}",
    "{who} presses towards {foe}",
    "{who} moves up on {foe}",
    "{who} comes after {foe}",
    "{who} gains ground on {foe}",
)
RETREATS = (
    "{who} backs off from {foe}",
    "{who} retreats from {foe}",
    "{who} gives ground to {foe}",
    "{who} edges away from {foe}",
    "{who} falls back before {foe}",
    "{who} keeps clear of {foe}",
    "{who} withdraws from {foe}",
    "{who} backs warily away from {foe}",
)
WAITS = (
    "{who} watches and waits.",
    "{who} stands ready.",
    "{who} waits for an opening.",
    "{who} stops to think.",
)
SEARCHES = (
    "{who} searches, and finds no one.",
    "{who} looks everywhere but the right place.",
    "{who} peers about, and sees no one.",
    "{who} stops, listens, and hears nothing.",
)
AID = (
    "{who} patches {patient} up",
    "{who} works quickly on {patient}",
    "{who} dresses the wounds of {patient}",
    "{who} improvises a bandage for {patient}",
)
