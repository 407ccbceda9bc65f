"""The one source of chance in the rules."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from bot.engine import limits
from bot.engine.markup import figure, signed
from bot.engine.refusal import Runaway

Term = tuple[str, int]  # a modifier and its name


@dataclass(slots=True)
class Roll:
    count: int
    sides: int
    why: str
    by: int  # the fighter's id, or 0
    total: int
    faces: list[int]  # empty when the GM entered the total
    terms: list[Term] = field(default_factory=list, compare=False)  # what was then added, for the log

    def __str__(self) -> str:
        if not self.faces:
            return f"🎲{self.total} (entered)"
        return f"🎲{'+'.join(map(str, self.faces))}"


@dataclass(slots=True)
class Check:
    """A roll with named modifiers."""

    roll: Roll
    terms: list[Term]
    total: int

    def __str__(self) -> str:
        if not show_terms(self.terms) and len(self.roll.faces) < 2:
            return str(self.roll)
        return " ".join(filter(None, [str(self.roll), show_terms(self.terms), f"= {figure(self.total)}"]))


def show_terms(terms: Iterable[Term]) -> str:
    return " ".join(f"{signed(amount)} {name}" for name, amount in terms if amount)


def add_up(terms: Iterable[Term]) -> int:
    return sum([amount for _, amount in terms])


def check(roll: Roll, terms: list[Term]) -> Check:
    roll.terms = terms
    return Check(roll, terms, roll.total + add_up(terms))


class Dice:
    """The GM's entered results first, then the source. Every roll is recorded."""

    def __init__(self, entered: Iterable[int] = (), source: random.Random | None = None) -> None:
        self.entered = list(entered)
        self.source = source or random.SystemRandom()
        self.rolls: list[Roll] = []
        self.dropped: tuple[Roll, int] | None = None  # the roll that an entry did not fit, and how many went with it
        self.allowance = limits.ROLLS

    def roll(self, count: int, sides: int, why: str, by: int = 0) -> Roll:
        self.spend(1, why)
        if self.entered and (roll := self.take_entered(count, sides, why, by, count, count * sides)):
            return roll
        faces = [self.source.randrange(sides) + 1 for _ in range(count)]
        roll = Roll(count, sides, why, by, sum(faces), faces)
        self.rolls.append(roll)
        return roll

    def take_entered(self, count: int, sides: int, why: str, by: int, least: int, most: float) -> Roll | None:
        """The GM's next result, as the total of these dice. One that they cannot show is dropped, with all after it."""
        roll = Roll(count, sides, why, by, self.entered[0], [])
        if not least <= roll.total <= most:
            self.dropped = (roll, len(self.entered))
            self.entered = []
            return None
        del self.entered[0]
        self.rolls.append(roll)
        return roll

    def spend(self, rolls: int, why: str) -> None:
        """Count work against the allowance, by which a long round knows when to pause."""
        self.allowance -= rolls
        if self.allowance < 0:
            raise Runaway(f"the rules never stop rolling ({why})")


@cache
def chance_at_least(count: int, sides: int, total: int) -> float:
    """The chance that so many dice add up to `total` or more."""
    ways = Counter([0])
    for _ in range(count):
        before = ways
        ways = Counter()
        for so_far, times in before.items():
            ways.update({so_far + face: times for face in range(1, sides + 1)})
    return sum(times for throw, times in ways.items() if throw >= total) / ways.total()
