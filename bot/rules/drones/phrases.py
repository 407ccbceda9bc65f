"""After Wodehouse. `who` has the better of it, and `foe` the worse."""

BLOWS = (
    "{who} biffs {foe} with {weapon}",
    "{who} fetches {foe} a juicy one with {weapon}",
    "{who} dots {foe} with {weapon}",
    "{who} applies {weapon} to {foe}",
    "{who} gets {foe} amidships with {weapon}",
)
TAPS = (
    "{who} merely ruffles {foe}.",
    "{who} does no more than startle {foe}.",
    "{who} disarranges {foe}'s hair.",
    "{who} wounds only {foe}'s feelings.",
)
TIES = (
    "{who} and {foe} circle like aunts at a sale.",
    "{who} and {foe}: much footwork, no result.",
    "{who} and {foe} grapple, to no purpose.",
)
EVASIONS = ("{who} slips past {foe} like an eel.", "{who} shimmers out of {foe}'s reach.")
OUTS = (
    "{who} takes no further interest: out!",
    "{who} folds up like a deckchair: out!",
    "{who} sits down, and stays sat: out!",
)
YIELDS = ("{who} throws in the towel.", "{who} yields, with what dignity remains.", "{who} will come quietly.")
GETAWAYS = ("{who} legs it, and gets clean away!", "{who} remembers an appointment, and is gone!")
COLLARED = ("{who} is collared, and is still here.", "{who} makes for the door, and is hauled back.")
