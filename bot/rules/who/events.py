"""What can happen in a fight. wording.py puts each into words."""

from dataclasses import dataclass

from bot.engine.dice import Roll, Term
from bot.rules.who.levels import Test
from bot.rules.who.sheet import Character


@dataclass(slots=True)
class Initiative:
    order: list[Character]


@dataclass(slots=True)
class Attacked:
    who: Character
    weapon: str
    target: Character
    test: Test


@dataclass(slots=True)
class Defended:
    who: Character
    how: str  # "dodge" or "shield save"
    attacker: Character
    test: Test


@dataclass(slots=True)
class Dealt:
    who: Character
    target: Character
    table_a: Roll | None
    roll: Roll
    critical: bool
    adds: list[Term]
    total: int


@dataclass(slots=True)
class Stopped:
    who: Character
    worn: str
    roll: Roll
    add: int
    left: int


@dataclass(slots=True)
class Wounded:
    who: Character
    real: int
    temporary: int
    max_op_end: int
    curr_op_end: int


@dataclass(slots=True)
class Saved:
    who: Character
    test: Test


@dataclass(slots=True)
class Fell:
    who: Character
    how: str


@dataclass(slots=True)
class Moved:
    who: Character
    closer: bool
    target: Character
    distance: int
    fled: bool


@dataclass(slots=True)
class Improvised:
    who: Character
    words: str
    test: Test


@dataclass(slots=True)
class EndedTurn:
    who: Character
    ap: int


Event = Initiative | Attacked | Defended | Dealt | Stopped | Wounded | Saved | Fell | Moved | Improvised | EndedTurn
