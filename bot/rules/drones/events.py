"""What can happen in a scuffle. wording.py puts each into words."""

from dataclasses import dataclass
from fractions import Fraction

from bot.engine.dice import Check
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
    winner: Effort  # or on a tie, the first to roll
    loser: Effort
    round: int
    tied: bool
    blow: Blow | None = None  # none from a winner who is fleeing


@dataclass(slots=True)
class NoInitiative:
    pass


@dataclass(slots=True)
class Yielded:
    who: Drone
    round: int


@dataclass(slots=True)
class Improvised:
    who: Drone
    answer: Answer
    verdict: Verdict | None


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
    round: int


Event = Hurt | Exchanged | NoInitiative | Yielded | Improvised | StillToCome | Thwarted | Ran
