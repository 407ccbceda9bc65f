"""What happens in a fight, for `wording` to tell."""

from dataclasses import dataclass, field

from bot.engine.lines import Line
from bot.engine.markup import bold
from bot.engine.sentences import Feat
from bot.engine.skills import Verdict
from bot.rules.any.moves import Condition, Move
from bot.rules.any.sheet import Character
from bot.rules.any.state import Shot


@dataclass(slots=True)
class Swept:
    """A move is used on several. An `Effect` follows for each."""

    who: Character
    move: Move
    targets: list[Character]
    dice: str  # the damage or healing, rolled once for all


@dataclass(slots=True)
class Effect:
    """What a move did to one target."""

    who: Character
    move: Move
    target: Character
    shot: Shot
    one_of_several: bool
    dice: list[Line] = field(default_factory=list)  # all but the test's
    saved: bool = False
    amount: int = 0  # of damage or healing
    conditions: list[Condition] = field(default_factory=list)
    turned: bool = False  # they fell, or got up again

    @property
    def feat(self) -> Feat | None:
        if self.shot.critical and self.shot.hit and not self.saved:
            return Feat(self.who, f"landed a critical hit on {bold(self.target.name)}")
        return None


@dataclass(slots=True)
class Undecided:
    """The target lacks the stat that the test is against."""

    who: Character
    move: Move
    target: Character
    shot: Shot


@dataclass(slots=True)
class Tried:
    who: Character
    words: str
    skill: str = ""
    verdict: Verdict | None = None

    @property
    def feat(self) -> Feat | None:
        passed = self.verdict and self.verdict.passed
        return Feat(self.who, f"pulled off “{self.words}”") if passed and self.words else None


@dataclass(slots=True)
class Delayed:
    who: Character


@dataclass(slots=True)
class Fell:
    who: Character
