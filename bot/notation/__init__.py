"""Dice as people type them, rolled on the engine's source of chance. The notation is Avrae's; see docs/dice.md."""

from dataclasses import dataclass

from bot.engine.dice import Dice
from bot.engine.markup import bold, plain
from bot.engine.refusal import Refusal
from bot.notation.cup import EXAMPLE, Cup
from bot.notation.reading import read

LONGEST_WORKING = 600


@dataclass(frozen=True)
class Rolled:
    total: int
    working: str  # such as “2d6 (3, 4) + 1”
    comment: str
    notes: list[str]  # where other bots would have read it differently

    def __str__(self) -> str:
        comment = f"{self.comment}: " if self.comment else ""
        return f"🎲 {comment}{self.working} = {bold(str(self.total))}"


def rolls(text: str, dice: Dice, why: str = "roll") -> list[Rolled]:
    """All that the text asks for, as in “6#4d6kh3” or “d20; 2d6”."""
    asked, cup = read(text), Cup(dice, why)
    room = LONGEST_WORKING // sum(each.times for each in asked)
    found = []
    for each in asked:
        comment = each.comment
        for _ in range(each.times):
            each.term.roll(cup)
            working = str(each.term)
            if len(plain(working)) > room:
                working = plain(working)[:room] + "…"
            found.append(Rolled(int(each.term.total), working, comment, each.notes))
            comment = ""
    return found


def roll(text: str, dice: Dice, why: str = "roll") -> Rolled:
    first, *others = rolls(text, dice, why)
    if others:
        raise Refusal(f"That is {len(others) + 1} rolls, and this takes one. {EXAMPLE}")
    return first
