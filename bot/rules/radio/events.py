"""What can happen in a fight. wording.py puts it into words."""

from dataclasses import dataclass

from bot.engine.dice import Check, Roll, Term
from bot.engine.markup import bold
from bot.engine.pieces import Piece
from bot.engine.sentences import Feat, Line
from bot.rules.radio.pieces import Obstacle, Slot, Squad, Vehicle
from bot.rules.radio.sheet import Person
from bot.rules.radio.tables import TARGET
from bot.rules.radio.weapons import Weapon


@dataclass(slots=True)
class Initiative:
    rolls: list[tuple[Slot, list[Roll]]]  # in order, each with its tie-breaks


@dataclass(slots=True)
class DrivingChosen:
    who: Piece
    driving: str
    medium: str  # "foot" for a runner


@dataclass(slots=True)
class RoadAhead:
    roll: Roll | None
    obstacle: Obstacle | None


@dataclass(slots=True)
class Manoeuvred:
    who: Piece
    medium: str
    check: Check
    mishap: Roll | None  # rolled on a failure
    stunt: Check | None = None


@dataclass(slots=True)
class Positioned:
    who: Piece
    check: Check | None  # None after a failed manoeuvre


@dataclass(slots=True)
class GapMeasured:
    gap: int  # the least of those of the quarry that is left


@dataclass(slots=True)
class Blow:
    doubling: Roll
    bonuses: list[Term]
    total: int
    felt: int  # as much of that as the target had left to lose


@dataclass(slots=True)
class Attacked:
    who: Person
    seen_as: Piece  # a henchman is known by his vehicle
    squad: Squad | None
    weapon: Weapon
    target: Person | Vehicle
    check: Check
    blow: Blow | None


@dataclass(slots=True)
class Recoiled:
    vehicle: Vehicle


@dataclass(slots=True)
class Wounded:
    who: Person | Squad
    lost: int
    left: int
    dot: bool
    told: bool  # the attack or the GM has already said how much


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
    captured: bool

    @property
    def feat(self) -> Feat | None:
        return Feat(self.who, f"captured {bold(self.vehicle.name)}") if self.captured else None


@dataclass(slots=True)
class TriedToBail:
    who: Person
    check: Check | None  # None for one who could not try
    medium: str = "air"

    @property
    def passed(self) -> bool:
        return self.check is not None and self.check.total >= TARGET

    @property
    def feat(self) -> Feat | None:
        return Feat(self.who, "bailed out in time") if self.passed else None


@dataclass(slots=True)
class TriedToEscape:
    who: Piece
    roll: Roll | None  # None with a boarder aboard


@dataclass(slots=True)
class Outran:
    movers: list[Piece]


@dataclass(slots=True)
class LeftBehind:
    runners: list[Person]


@dataclass(slots=True)
class Caught:
    quarry: str


@dataclass(slots=True)
class Leapt:
    who: Person
    vehicle: Vehicle
    check: Check
    slip: Roll | None  # rolled on a failure

    @property
    def fell(self) -> bool:
        return self.slip is not None and self.slip.total == 6

    @property
    def feat(self) -> Feat | None:
        if self.fell:
            return Feat(self.who, f"leapt for {bold(self.vehicle.name)}, and fell")
        return None if self.slip else Feat(self.who, f"leapt aboard {bold(self.vehicle.name)}")


@dataclass(slots=True)
class Aided:
    who: Person
    patient: Person
    check: Check
    healed: int
    woke: bool


@dataclass(slots=True)
class Improvised:
    who: Person
    words: str
    passed: bool
    dice: list[Line]

    @property
    def feat(self) -> Feat | None:
        return Feat(self.who, f"pulled off “{self.words}”") if self.passed and self.words else None


@dataclass(slots=True)
class TookCover:
    who: Person


@dataclass(slots=True)
class Fled:
    who: Person


@dataclass(slots=True)
class Passed:
    who: Person


Driving = DrivingChosen | RoadAhead | Manoeuvred | Positioned | GapMeasured | Outran | Caught
