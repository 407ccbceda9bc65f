"""Teatime peril. `who` acts, and `foe` is acted on. A weapon is never the subject, since it may be "claws"."""

BEAMS = ("laser", "blaster", "stunner")
HITS = {
    "beam": (
        "{who} zaps {foe} with the {weapon}",
        "Sparks fly! {who} catches {foe} with the {weapon}",
        "{who} lights {foe} up with the {weapon}",
    ),
    "ranged": (
        "{who} lets fly with the {weapon}, and hits {foe}",
        "Too slow! {who} catches {foe} with the {weapon}",
        "{who} brings the {weapon} to bear on {foe}",
    ),
    "contact": (
        "{who} sets about {foe} with the {weapon}",
        "Look out! {who} catches {foe} with the {weapon}",
        "{who} brings the {weapon} down on {foe}",
    ),
    "unarmed": (
        "{who} rocks {foe} with a well-placed {weapon}",
        "{who} surprises {foe} with a brisk {weapon}",
        "Hai! {who} lands a neat {weapon} on {foe}",
    ),
}
CRITICAL = "Critical! {who} hits {foe} with the {weapon}"
HARMLESS = (
    "{foe} shrugs off {who}'s {weapon}.",
    "{who} hits {foe} with the {weapon}. It has no effect!",
    "{foe} is quite unmoved by {who}'s {weapon}.",
)
DODGES = (
    "{foe} ducks {who}'s {weapon}.",
    "{foe} dives clear of {who}'s {weapon}.",
    "{foe} dodges {who}'s {weapon}, just in time.",
)
SHOTS_WIDE = (
    "{who} fires wide of {foe}.",
    "{who} misses {foe}. The wall wobbles.",
    "{who} shoots past {foe}, into the scenery.",
)
SWINGS_WIDE = (
    "{who} swings at {foe}, and misses.",
    "{who} lunges past {foe}.",
    "{who} goes for {foe}, and hits only air.",
)
FALLS = {
    "unconscious": ("😵 {who} blacks out!", "😵 {who} drops, senseless!", "😵 {who} is out cold!"),
    "dying": ("☠️ {who} lies dying!", "☠️ {who} falls, dying!"),
}
COVER = ("{who} dives for cover.", "{who} ducks into cover.", "{who} finds cover, of a sort.")
