"""What can happen in a scuffle. wording.py puts each into words."""

from dataclasses import dataclass
from fractions import Fraction

from bot.engine.dice import Check
from bot.engine.sentences import Feat
from bot.engine.skills import Verdict
from bot.engine.state import Answer
from bot.rules.drones.sheet import Drone


@dataclass(slots=True)
class Effort:
    """One fighter's roll in an exchange."""

    who: Drone
    check: Check
    swayed: bool  # by a number that the GM has given the other, which a hidden fight must keep


@dataclass(slots=True)
class Hurt:
    who: Drone
    lost: int  # points of Vim
    turned_serious: bool
    out: bool


@dataclass(slots=True)
class Blow:
    weapon: str
    factor: Fraction
    damage: int
    hurt: Hurt | None


@dataclass(slots=True)
class Exchanged:
    winner: Effort  # or on a tie, one who chose to strike
    loser: Effort
    tied: bool
    blow: Blow | None = None  # none from a winner who is fleeing


@dataclass(slots=True)
class NoInitiative:
    pass


@dataclass(slots=True)
class Yielded:
    who: Drone


@dataclass(slots=True)
class Improvised:
    who: Drone
    answer: Answer
    verdict: Verdict | None

    @property
    def feat(self) -> Feat | None:
        if self.verdict and self.verdict.passed and self.answer.words:
            return Feat(self.who, f"pulled off “{self.answer.words}”")
        return None


@dataclass(slots=True)
class StillToCome:
    """The round's strikes and flights, for a GM who has a ruling to make before them."""

    strikes: list[tuple[Drone, Drone]]
    fleeing: list[Drone]


@dataclass(slots=True)
class Thwarted:
    who: Drone
    target: Drone


@dataclass(slots=True)
class Ran:
    who: Drone
    away: bool


Event = Hurt | Exchanged | NoInitiative | Yielded | Improvised | StillToCome | Thwarted | Ran
