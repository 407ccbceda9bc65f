"""What stands on the board, and the conditions that it can be in. Field names are stored format."""

from abc import abstractmethod
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict

from bot.engine.dice import Term

HEROES, VILLAINS = "heroes", "villains"
COVER, HIDDEN, STUNNED, SURRENDERED, SLIPPED_AWAY = "cover", "hidden", "stunned", "surrendered", "slipped away"

Fate = Literal["", "away", "surrendered"]


class Exact(BaseModel):
    """For what users import: a misspelt field is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid")


class Modifier(BaseModel):
    reason: str
    amount: int
    last_round: int
    turns: int = 0  # it outlasts its round until this many of its bearer's turns have ended


class Status(BaseModel):
    """What the table calls a condition. That word already names a fighter's wounds."""

    name: str
    turns: int = 0  # of its bearer's; with none, it ends by its own rule or not at all
    own: int = 0  # for their rolls
    against: int = 0  # for attacks at them
    fresh: bool = False  # came after they had acted, so this turn does not count


class Piece(BaseModel):
    """Anything on the board that the GM can name."""

    id: int = 0
    name: str = ""
    side: str = HEROES
    statuses: tuple[Status, ...] = ()
    kept: int = 0  # its place in the table's cast

    @property
    def fate(self) -> Fate:
        """How it has left the fight, other than by falling."""
        if not self.statuses:
            return ""
        return "surrendered" if self.has(SURRENDERED) else "away" if self.has(SLIPPED_AWAY) else ""

    @property
    def left_by(self) -> str:
        """Its fate, as the board says it."""
        return SLIPPED_AWAY if self.fate == "away" else self.fate

    @property
    def sways_attacks(self) -> bool:
        """Whether the GM has given it a number for attacks at it, which a hidden fight must keep."""
        return bool(self.statuses) and any(status.against for status in self.statuses)

    def has(self, status: str) -> bool:
        return bool(self.statuses) and any(each.name == status for each in self.statuses)

    def gain(self, status: Status) -> None:
        self.lose(status.name)
        if status.name == STUNNED:
            status.turns = status.turns or 1
        self.statuses += (status,)

    def lose(self, status: str) -> None:
        self.statuses = tuple(each for each in self.statuses if each.name != status)

    def lapse(self, status: str) -> None:
        """It ends by its own rule, unless the GM gave it a length instead."""
        if self.statuses:
            self.statuses = tuple(each for each in self.statuses if each.name != status or each.turns)

    def count_turn(self) -> list[str]:
        """Returns the conditions that have run out."""
        ended = [each.name for each in self.statuses if each.turns == 1 and not each.fresh]
        self.statuses = tuple(
            each.model_copy(update={"turns": each.turns if each.fresh else max(each.turns - 1, 0), "fresh": False})
            for each in self.statuses
            if each.name not in ended
        )
        return ended


class Fighter(Piece):
    """Someone who makes choices. A character outside a fight is one too, with no id."""

    BELONGINGS: ClassVar[tuple[str, ...]] = ()  # fields that go with an NPC from one fight to the next

    sheet: Any
    condition: Any
    character: int = 0  # 0 for an NPC. Users' ids never enter a snapshot.
    understudy: bool = False  # a ready-made character that no player has taken
    autopilot: bool | None = None  # None follows the fight's setting
    away: bool = False  # missed a deadline
    from_round: int = 0
    wounded: bool = False  # since joining, which restarts the wait to heal
    modifiers: tuple[Modifier, ...] = ()
    acted: bool = False  # in a turn that has not ended yet
    aided: bool = False  # has had first aid in this fight

    @property
    @abstractmethod
    def harm(self) -> int:
        """How far from whole: 0 when unhurt, and larger after any wound."""

    @property
    def dead(self) -> bool:
        return False

    @abstractmethod
    def fallen(self, rules: Any) -> str:
        """Why this one cannot fight, in a word or two. Empty for one who can."""

    def refit(self, sheet: Any) -> None:
        """Takes a new sheet and keeps the wounds."""
        self.sheet = sheet

    def gain(self, status: Status) -> None:
        super().gain(status.model_copy(update={"fresh": self.acted}))

    def gain_modifier(self, reason: str, amount: int, last_round: int) -> None:
        """It lasts through their next turn at the least."""
        self.modifiers += (Modifier(reason=reason, amount=amount, last_round=last_round, turns=2 if self.acted else 1),)

    def gm_terms(self) -> list[Term]:
        """What the GM's modifiers and conditions add to their rolls."""
        terms = [(modifier.reason, modifier.amount) for modifier in self.modifiers]
        if self.statuses:
            terms += [(status.name, status.own) for status in self.statuses if status.own]
        return terms
