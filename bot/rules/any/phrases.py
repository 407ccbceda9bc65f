"""The ways to tell each event, in a plain voice that suits any setting and any move's name.

`{harm}` is such as " for 6", and is empty where the figure is hidden.
"""

HITS = (
    "{who} hits {foe} with {move}{harm}.",
    "{who}'s {move} strikes {foe}{harm}.",
    "{who} catches {foe} with {move}{harm}.",
    "{who} uses {move}, and hits {foe}{harm}.",
    "{who}'s {move} finds {foe}{harm}.",
    "{who} turns {move} on {foe}, and connects{harm}.",
    "{foe} is caught by {who}'s {move}{harm}.",
    "{who}'s {move} lands on {foe}{harm}.",
    "{who} goes for {foe}, and {move} hits home{harm}.",
    "{who} picks out {foe}, and hits with {move}{harm}.",
    "{foe} takes a hit from {who}'s {move}{harm}.",
    "With {move}, {who} gets {foe}{harm}.",
)
CRITICALS = (
    "A critical hit! {who}'s {move} strikes {foe}{harm}.",
    "{who} could not do it better: {move} hits {foe} critically{harm}.",
    "{who} lands a critical hit on {foe} with {move}{harm}.",
    "{who} sees an opening, and {move} is a critical hit on {foe}{harm}.",
    "Critical! {who} catches {foe} squarely with {move}{harm}.",
    "{foe} takes a critical hit from {who}'s {move}{harm}.",
)
MISSES = (
    "{who} miss{es} {foe} with {move}.",
    "{who} use{s} {move} on {foe}, and miss{es}.",
    "{who} go{es} for {foe} with {move}, but cannot connect.",
    "{who} fail{s} to land {move} on {foe}.",
    "{who} turn{s} {move} on {foe}, to no effect.",
    "{who} {has} no luck with {move} against {foe}.",
    "{who} aim{s} {move} at {foe}, and {is} off the mark.",
    "{who} attack{s} {foe} with {move}, in vain.",
    "{who} cannot catch {foe} with {move}.",
    "{who} pick{s} out {foe}, but {move} misses.",
)
AVOIDS = (
    "{foe} saves against {who}'s {move}.",
    "{foe} escapes {who}'s {move}.",
    "{who} uses {move}, but {foe} avoids it.",
    "{who}'s {move} comes to nothing: {foe} saves.",
    "{foe} is untouched by {who}'s {move}.",
    "{who} tries {move} on {foe}, who makes the save.",
    "{foe} is ready for {who}'s {move}, and avoids it.",
    "{who} turns {move} on {foe}, who comes through it unharmed.",
)
HALVES = (
    "{foe} saves, so {who}'s {move} only half hits{harm}.",
    "{foe} escapes the worst of {who}'s {move}, which hits{harm}.",
    "{who}'s {move} only half catches {foe}{harm}.",
    "{foe} makes the save, and {who}'s {move} grazes{harm}.",
    "{who} uses {move}. {foe} saves, and it half hits{harm}.",
    "{foe} is ready for {who}'s {move}, and is only half hit{harm}.",
)
SWEEPS = (
    "{who} uses {move} on {foe}.",
    "{who} turns {move} on {foe}.",
    "{who} lets loose with {move}, at {foe}.",
    "{who} aims {move} at {foe}.",
    "{who} brings {move} to bear on {foe}.",
    "{who} goes for {foe} with {move}.",
)
FALLS = (
    "{who} is down.",
    "{who} goes down.",
    "{who} is out of the fight.",
    "{who} falls.",
    "That puts {who} down.",
    "{who} drops.",
    "{who} can fight no more.",
    "{who} collapses.",
)
HEALS = (
    "{who} heals {foe} with {move}{harm}.",
    "{who}'s {move} restores {foe}{harm}.",
    "{who} uses {move}, and heals {foe}{harm}.",
    "{who} tends {foe} with {move}, which heals{harm}.",
    "{who}'s {move} mends {foe}{harm}.",
    "With {move}, {who} patches {foe} up{harm}.",
)
FAILS_TO_HEAL = (
    "{who} tries {move} on {foe}, but it does no good.",
    "{who}'s {move} fails to help {foe}.",
    "{who} has no luck with {move} on {foe}.",
    "{who} uses {move} on {foe}, to no effect.",
)
RISES = ("{who} is back in the fight.", "{who} is up again.", "{who} can fight again.", "That brings {who} round.")
DELAYS = (
    "{who} delays until the end of the round.",
    "{who} waits, and will act after the rest.",
    "{who} holds back until the round's end.",
    "{who} lets the others go first.",
)
