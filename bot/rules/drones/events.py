"""What can happen in a scuffle. wording.py puts each into words."""

from dataclasses import dataclass
from fractions import Fraction

from bot.engine.dice import Check
from bot.engine.state import Answer
from bot.rules.drones.sheet import Drone


@dataclass(slots=True)
class NoInitiative:
    pass


@dataclass(slots=True)
class Chose:
    who: Drone
    answer: Answer
    target: Drone | None


@dataclass(slots=True)
class Squared:
    """One fighter's roll in an exchange."""

    who: Drone
    check: Check
    against: Drone
    first: bool


@dataclass(slots=True)
class Tied:
    total: int


@dataclass(slots=True)
class Evaded:
    who: Drone
    pursuer: Drone


@dataclass(slots=True)
class Landed:
    winner: Drone
    loser: Drone
    weapon: str
    factor: Fraction
    difference: int
    damage: int


@dataclass(slots=True)
class Hurt:
    who: Drone
    vim: int
    appearance: int
    turned_serious: bool
    out: bool


@dataclass(slots=True)
class Ran:
    who: Drone
    away: bool


Event = NoInitiative | Chose | Squared | Tied | Evaded | Landed | Hurt | Ran
