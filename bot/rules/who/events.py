"""What can happen in a fight. wording.py puts each into words."""

from dataclasses import dataclass

from bot.engine.dice import Check, Roll
from bot.engine.markup import bold
from bot.engine.sentences import Feat
from bot.engine.skills import Verdict
from bot.rules.who.levels import Test
from bot.rules.who.sheet import Character, Weapon


@dataclass(slots=True)
class Wound:
    """What came of some damage, from the armour onwards."""

    who: Character
    stopped: list[Check]  # each has one term, which names what was worn
    real: int = 0
    temporary: int = 0
    hurt: bool = False
    save: Test | None = None
    fell: str = ""


@dataclass(slots=True)
class Blow:
    critical: bool
    shield: Test | None
    table_a: Roll | None
    damage: Check
    wound: Wound


@dataclass(slots=True)
class Initiative:
    order: list[Character]


@dataclass(slots=True)
class Attacked:
    who: Character
    weapon: Weapon
    target: Character
    aim: Test | None = None  # none for a hit that the table rolled
    dodge: Test | None = None
    blow: Blow | None = None

    @property
    def feat(self) -> Feat | None:
        if self.blow and self.blow.critical and self.blow.wound.hurt:
            return Feat(self.who, f"landed a critical hit on {bold(self.target.name)}")
        return None


@dataclass(slots=True)
class Moved:
    who: Character
    closer: bool
    target: Character
    distance: int
    fled: bool


@dataclass(slots=True)
class TookCover:
    who: Character


@dataclass(slots=True)
class Aided:
    who: Character
    patient: Character
    test: Test
    roll: Roll | None = None
    regained: int = 0  # CURR
    real: int = 0  # MAX
    saved: bool = False
    woke: bool = False


@dataclass(slots=True)
class Improvised:
    who: Character
    words: str
    verdict: Verdict

    @property
    def feat(self) -> Feat | None:
        return Feat(self.who, f"pulled off “{self.words}”") if self.verdict.passed and self.words else None


@dataclass(slots=True)
class Waited:
    who: Character
    searching: bool


Event = Wound | Initiative | Attacked | Moved | TookCover | Aided | Improvised | Waited
