"""After Wodehouse. `who` has the better of it, and `foe` the worse. engine/story.py explains the slots.

A blow is followed by its damage ("… for 3."), and `weapon` comes with its article.
"""

MANNERS = {"knife": "blade", "sabre": "blade", "shotgun": "gun"}
# The other listed weapons are "blunt". One that a table makes up is "unknown", since it may be a soda siphon.

BLOWS = {
    "blunt": (
        "{who} biffs {foe} with {weapon}",
        "{who} fetches {foe} a juicy one with {weapon}",
        "{who} dots {foe} with {weapon}",
        "{who} beans {foe} with {weapon}",
        "{who} sloshes {foe} with {weapon}",
        "{who} takes the wind out of {foe} with {weapon}",
        "{who} takes a short run, and clumps {foe} with {weapon}",
        "Bonk! {who} crowns {foe} with {weapon}",
        "{who} catches {foe} a fruity one with {weapon}",
        "{who} raps {foe} smartly with {weapon}",
        "{who} follows through nicely on {foe} with {weapon}",
        "{who} gives {foe} a wallop with {weapon}",
        "{who} buffets {foe} with {weapon}",
        "{who} makes {foe} see stars with {weapon}",
        "Yoicks! {who} thwacks {foe} with {weapon}",
        "{who} rattles the fillings of {foe} with {weapon}",
        "{who} puts a dent in {foe} with {weapon}",
        "{who} clouts {foe} heartily with {weapon}",
        "{who} plays a straight drive at {foe} with {weapon}, and connects",
        "{who} belabours {foe} with {weapon}",
    ),
    "blade": (
        "{who} pinks {foe} with {weapon}",
        "{who} takes a slice off {foe} with {weapon}",
        "{who} ventilates {foe} with {weapon}",
        "{who} prods {foe} shrewdly with {weapon}",
        "{who} starts to carve {foe} with {weapon}",
        "{who} undoes the tailoring of {foe} with {weapon}",
        "Touché! {who} nicks {foe} with {weapon}",
        "{who} makes a pointed remark to {foe} with {weapon}",
    ),
    "gun": (
        "{who} peppers {foe} with {weapon}",
        "{who} gives {foe} the left barrel of {weapon}",
        "{who} bags {foe} with {weapon}",
        "{who} mistakes {foe} for a pheasant, and looses off {weapon}",
        "{who} wings {foe} with {weapon}",
        "Bang! {who} tickles {foe} up with {weapon}",
        "{who} discharges {weapon} into {foe}",
        "{who} pots {foe} with {weapon}",
    ),
    "unknown": (
        "{who} applies {weapon} to {foe}",
        "{who} gets {foe} amidships with {weapon}",
        "{who} lets {foe} have it with {weapon}",
        "{who} introduces {foe} to {weapon}",
        "{who} discommodes {foe} with {weapon}",
        "{who} corrects {foe} with {weapon}",
        "{who} scores off {foe} with {weapon}",
        "{who} puts it across {foe} with {weapon}",
    ),
}
TAPS = (
    "{who} merely ruffles {foe}.",
    "{who} does no more than startle {foe}.",
    "{who} disarranges {foe}'s hair.",
    "{who} wounds only {foe}'s feelings.",
    "{who} has the better of {foe}, but nothing to show for it.",
    "{who} gives {foe} a nasty look, and little else.",
    "{who} takes some of the crease out of {foe}'s sleeve.",
    "{who} causes {foe} to say “Here, I say!”",
    "{who} beats {foe} on points, and leaves no mark.",
    "{who} makes {foe} blink, but no more.",
    "{who} removes a little dust from {foe}.",
    "{who} inconveniences {foe} only slightly.",
)
TIES = (
    "{who} circles {foe} like an aunt at a sale.",
    "{who} shows {foe} much footwork, and no result.",
    "{who} grapples with {foe}, to no purpose.",
    "{who} goes for {foe}, and honours are even.",
    "{who} gets precisely nowhere with {foe}.",
    "{who} waltzes {foe} once round, and no harm is done.",
    "{who} meets an equal in {foe}.",
    "{who} breathes heavily at {foe}. Deadlock.",
)
EVASIONS = (
    "{who} slips past {foe} like an eel.",
    "{who} shimmers out of {foe}'s reach.",
    "{who} sells {foe} a dummy.",
    "{who} leaves {foe} clutching the air.",
    "{who} avoids {foe} as one would a creditor.",
    "{who} is suddenly not where {foe} thought.",
    "{who} ducks under {foe}'s arm.",
    "{who} shows {foe} a clean pair of heels.",
)
OUTS = (
    "{who} takes no further interest: out!",
    "{who} folds up like a deckchair: out!",
    "{who} sits down, and stays sat: out!",
    "{who} subsides like a soufflé: out!",
    "{who} retires to dreamland: out!",
    "{who} is now chiefly of use as a rug: out!",
    "{who} hears the birdies sing: out!",
    "{who} calls it a day, lying down: out!",
    "{who} goes down like a ninepin: out!",
    "{who} has had quite enough, thank you: out!",
)
SERIOUS = (
    "{who} will need a doctor: it is serious.",
    "{who} will be in bed for days: it is serious.",
    "{who} is a case for Harley Street: it is serious.",
    "{who} can expect grapes and visitors: it is serious.",
    "{who} will not be dancing this week: it is serious.",
    "{who} needs more than a stiff drink: it is serious.",
    "{who} is in for a course of beef tea: it is serious.",
    "{who} had better cancel the weekend: it is serious.",
)
YIELDS = (
    "{who} throws in the towel.",
    "{who} yields, with what dignity remains.",
    "{who} will come quietly.",
    "{who} cries “Pax!” and yields.",
    "{who} knows when to give in, and does.",
    "{who} hoists a white handkerchief.",
)
GETAWAYS = (
    "{who} legs it, and gets clean away!",
    "{who} remembers an appointment, and is gone!",
    "{who} departs like a scalded cat!",
    "{who} oozes off, and is seen no more!",
    "{who} is away, and does not stop for a hat!",
    "{who} makes a getaway at a fine turn of speed!",
)
COLLARED = (
    "{who} is collared, and is still here.",
    "{who} makes a dash for it, and is hauled back.",
    "{who} would leave, but is pressed to stay.",
    "{who} bolts, and gets about a yard.",
    "{who} is detained by the coat-tails.",
    "{who} finds the way out blocked.",
)
SEARCHES = (
    "{who} hunts high and low for someone to hit.",
    "{who} casts about, and draws a blank.",
    "{who} peers round like a baffled owl.",
    "{who} invites the blighters to come out.",
)
