"""Dice as people type them, rolled on the engine's source of chance. The notation is Avrae's; see docs/dice.md."""

from dataclasses import dataclass

from bot.engine.dice import Dice
from bot.engine.markup import bold, figure, plain
from bot.engine.refusal import Refusal
from bot.notation.cup import EXAMPLE, Cup
from bot.notation.grammar import COUNTING
from bot.notation.pools import Pool
from bot.notation.reading import Asked, read
from bot.notation.terms import as_comparison

LONGEST_WORKING = 600


@dataclass(frozen=True)
class Rolled:
    total: int
    working: str  # such as “2d6 (3, 4) + 1”
    comment: str
    notes: list[str]  # where other bots would have read it differently
    compared: int | None = None  # the total that an outermost comparison looked at

    def __str__(self) -> str:
        comment = f"{self.comment}: " if self.comment else ""
        verdict = ""
        if self.compared is not None:
            verdict = f"{bold('Success' if self.total else 'Failure')} with {bold(figure(self.compared))} · "
        return f"🎲 {comment}{verdict}{self.working} = {bold(str(self.total))}"


def compared(asked: Asked) -> int | None:
    """The total that a roll's outermost comparison looked at. None where other bots would count the dice instead."""
    comparison = as_comparison(asked.term)
    if not comparison or COUNTING in asked.notes:
        return None
    sides = [comparison.left, comparison.right]
    rolled = [side for side in sides if any(isinstance(term, Pool) for term in side.walk())]
    return int((rolled or sides)[0].total)


def rolls(text: str, dice: Dice, why: str = "roll") -> list[Rolled]:
    """Roll all that the text asks for, as in “6#4d6kh3” or “d20; 2d6”."""
    asked = read(text)
    cup = Cup(dice, why)
    room = LONGEST_WORKING // sum(each.times for each in asked)
    found = []
    for each in asked:
        comment = each.comment
        for _ in range(each.times):
            each.term.roll(cup)
            working = str(each.term)
            if len(plain(working)) > room:
                working = plain(working)[:room] + "…"
            found.append(Rolled(int(each.term.total), working, comment, each.notes, compared(each)))
            comment = ""
    return found


def roll(text: str, dice: Dice, why: str = "roll") -> Rolled:
    """Roll a text that must ask for just one roll."""
    first, *others = rolls(text, dice, why)
    if others:
        raise Refusal(f"That is {len(others) + 1} rolls, and this takes one. {EXAMPLE}")
    return first
