"""/roll, which belongs to no fight and so never takes the GM's entered dice."""

from bot import notation
from bot.engine.dice import Dice
from bot.engine.markup import small


def lines(text: str) -> list[str]:
    """Each roll, and then any notes on how other bots would have read them."""
    rolls = notation.rolls(text, Dice())
    notes = dict.fromkeys(note for each in rolls for note in each.notes)
    return [*map(str, rolls), *map(small, notes)]


def roll(text: str) -> str:
    return "\n".join(lines(text))
