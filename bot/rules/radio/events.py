"""What can happen in a vehicle fight. wording.py puts each into words."""

from dataclasses import dataclass

from bot.engine.dice import Check, Roll, Term
from bot.engine.state import Piece
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Obstacle, Slot, Squad, Vehicle


@dataclass(slots=True)
class Initiative:
    rolls: list[tuple[Slot, list[Roll]]]  # in order, each with its tie-breaks


@dataclass(slots=True)
class DrivingChosen:
    choices: list[tuple[Piece, str]]


@dataclass(slots=True)
class RoadAhead:
    roll: Roll | None
    obstacle: Obstacle | None


@dataclass(slots=True)
class PhaseBegan:
    phase: int


@dataclass(slots=True)
class Manoeuvred:
    who: Piece
    check: Check
    mishap: Roll | None  # rolled on a failure


@dataclass(slots=True)
class Stunted:
    who: Piece
    check: Check


@dataclass(slots=True)
class Positioned:
    who: Piece
    check: Check | None


@dataclass(slots=True)
class Attacked:
    who: Person
    weapon: str
    target: Vehicle
    check: Check


@dataclass(slots=True)
class Dealt:
    target: Vehicle
    doubling: Roll
    weapon: Term
    extras: list[Term]
    total: int


@dataclass(slots=True)
class Improvised:
    who: Person
    words: str
    check: Check


@dataclass(slots=True)
class Passed:
    who: Person


@dataclass(slots=True)
class Dented:
    vehicle: Vehicle
    lost: int
    left: int
    by_own_ram: bool


@dataclass(slots=True)
class Wounded:
    who: Person | Squad
    lost: int
    left: int
    dot: bool


@dataclass(slots=True)
class Crashed:
    vehicle: Vehicle


@dataclass(slots=True)
class Stopped:
    vehicle: Vehicle


@dataclass(slots=True)
class TookWheel:
    who: Person
    vehicle: Vehicle


@dataclass(slots=True)
class TriedToBail:
    who: Person
    check: Check | None  # None for one who could not try


@dataclass(slots=True)
class TriedToEscape:
    who: Piece
    roll: Roll


Event = (
    Initiative
    | DrivingChosen
    | RoadAhead
    | PhaseBegan
    | Manoeuvred
    | Stunted
    | Positioned
    | Attacked
    | Dealt
    | Improvised
    | Passed
    | Dented
    | Wounded
    | Crashed
    | Stopped
    | TookWheel
    | TriedToBail
    | TriedToEscape
)
