"""A test of one level against another: 2d6, at or under a number."""

from dataclasses import dataclass

from bot.engine.dice import Roll, Term, add_up, chance_at_least
from bot.rules.who.sheet import Character
from bot.rules.who.state import WhoPlay


@dataclass(slots=True)
class Test:
    roll: Roll
    terms: list[Term]
    needs: int

    @property
    def passed(self) -> bool:
        return self.roll.total <= self.needs


def needs(terms: list[Term]) -> int:
    return min(max(7 + add_up(terms), 2), 11)


def chance(terms: list[Term]) -> float:
    return 1 - chance_at_least(2, 6, needs(terms) + 1)


def test(play: WhoPlay, who: Character, why: str, terms: list[Term]) -> Test:
    return Test(play.roll(2, 6, why, who.id), terms, needs(terms))
