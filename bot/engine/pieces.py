"""What stands on the board, and the conditions that it can be in. Field names are stored format."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from bot.engine import limits
from bot.engine.dice import Term

HEROES = "heroes"
VILLAINS = "villains"

# The conditions that have rules of their own
COVER = "cover"
HIDDEN = "hidden"
STUNNED = "stunned"
SURRENDERED = "surrendered"
SLIPPED_AWAY = "slipped away"

Fate = Literal["", "away", "surrendered"]


class Exact(BaseModel):
    """A model for what users import, in which a misspelt field is an error and not a silent default."""

    model_config = ConfigDict(extra="forbid")


class Status(BaseModel):
    """A condition such as stunned, or one of the GM's modifiers. (A fighter's `condition` is their wounds.)

    A modifier is one with a `last_round`. It stacks with others of its name, and never takes that name's rule.
    """

    name: str
    turns: int = 0  # how many of its bearer's turns are left. With none, a condition ends by its own rule or never
    own: int = 0  # added to their rolls
    against: int = 0  # added to attacks at them
    fresh: bool = False  # it came after they had acted, so this turn does not count
    untested: bool = False  # it bears on attacks at them, and no enemy has had a turn since it was given
    last_round: int | None = None  # a modifier lasts through this round, and through its `turns` too

    @property
    def is_modifier(self) -> bool:
        return self.last_round is not None

    @property
    def bears_on_attacks(self) -> bool:
        return bool(self.against) or any(map(self.is_condition, (COVER, HIDDEN, SURRENDERED)))

    def is_condition(self, name: str) -> bool:
        """Whether it is the condition of that name, and not a modifier that only shares the word."""
        return self.name == name and self.last_round is None

    def is_spent_modifier(self, round: int) -> bool:
        return self.last_round is not None and self.last_round < round and not self.turns

    def after_turn(self) -> "Status | None":
        """What is left of it once a turn of its bearer's has ended. None if it is a condition that has run out."""
        if self.fresh or self.untested:
            return self.model_copy(update={"fresh": False})
        if self.turns == 1 and not self.is_modifier:
            return None
        return self.model_copy(update={"turns": max(self.turns - 1, 0)})


class Modifier(BaseModel):
    """A modifier as earlier releases stored it, and as `Fighter.modifiers` still gives it."""

    reason: str
    amount: int
    last_round: int
    turns: int = 0

    @classmethod
    def of(cls, status: Status) -> Self:
        turns = status.turns + status.fresh
        return cls(reason=status.name, amount=status.own, last_round=status.last_round or 0, turns=turns)

    def as_status(self) -> Status:
        return Status(name=self.reason, own=self.amount, last_round=self.last_round, turns=self.turns)


class Piece(BaseModel):
    """Anything on the board that the GM can name."""

    id: int = 0
    name: str = ""
    side: str = HEROES
    statuses: tuple[Status, ...] = ()
    kept: int = 0  # its row in the table's cast, if it has one

    @property
    def fate(self) -> Fate:
        """How it has left the fight, other than by falling."""
        if not self.statuses:
            return ""
        if self.has(SURRENDERED):
            return "surrendered"
        return "away" if self.has(SLIPPED_AWAY) else ""

    @property
    def left_by(self) -> str:
        """Its fate, as the board says it."""
        return SLIPPED_AWAY if self.fate == "away" else self.fate

    @property
    def sways_attacks(self) -> bool:
        """Whether the GM has given it a number for attacks at it, which a hidden fight must keep secret."""
        return bool(self.statuses) and any(status.against for status in self.statuses)

    @property
    def has_plain_cover(self) -> bool:
        """Whether it is in cover that is worth what the rules say, the GM having given no number of their own."""
        return any(status.is_condition(COVER) and not status.against for status in self.statuses)

    def has(self, status: str) -> bool:
        return bool(self.statuses) and any(each.is_condition(status) for each in self.statuses)

    def has_room_for(self, status: Status) -> bool:
        """Whether it can take that within the limit. Anyone can always give up."""
        replaces_one = not status.is_modifier and self.has(status.name)
        return len(self.statuses) < limits.CONDITIONS or replaces_one or status.is_condition(SURRENDERED)

    def gain(self, status: Status) -> None:
        """Give it a modifier, or a condition in place of any of that name. At the limit it gains nothing."""
        if not self.has_room_for(status):
            return
        status = status.model_copy()
        if not status.is_modifier:
            self.lose(status.name)
        if status.is_condition(STUNNED):
            status.turns = status.turns or 1
        status.untested = bool(status.turns) and status.bears_on_attacks
        self.statuses += (status,)

    def lose(self, status: str) -> None:
        """End the condition of that name."""
        self.statuses = tuple(each for each in self.statuses if not each.is_condition(status))

    def lapse(self, status: str) -> None:
        """End a condition by its own rule, unless the GM gave it a length instead."""
        if self.statuses:
            self.statuses = tuple(each for each in self.statuses if each.turns or not each.is_condition(status))

    def lose_conditions(self) -> None:
        """End every condition. Modifiers go on counting their rounds."""
        self.statuses = tuple(each for each in self.statuses if each.is_modifier)

    def drop_spent_modifiers(self, round: int) -> None:
        self.statuses = tuple(each for each in self.statuses if not each.is_spent_modifier(round))

    def count_turn(self) -> list[str]:
        """Count one turn off all that it has, and return the names of the conditions that have run out."""
        ended = []
        left = []
        for status in self.statuses:
            if remainder := status.after_turn():
                left.append(remainder)
            else:
                ended.append(status.name)
        self.statuses = tuple(left)
        return ended


class Fighter(Piece):
    """Someone who makes choices. A character outside a fight is one too, with no id."""

    BELONGINGS: ClassVar[tuple[str, ...]] = ()  # fields that go with an NPC from one fight to the next

    sheet: Any
    condition: Any  # their wounds
    character: int = 0  # 0 for an NPC. Users' ids never enter a snapshot.
    understudy: bool = False  # a ready-made character that no player has taken
    autopilot: bool | None = None  # None follows the fight's setting
    away: bool = False  # missed a deadline
    from_round: int = 0
    wounded: bool = False  # since joining, which restarts the wait to heal
    acted: bool = False  # in a turn that has not ended yet
    aided: bool = False  # has had first aid in this fight
    stored_modifiers: tuple[Modifier, ...] = Field(default=(), validation_alias="modifiers", exclude=True, repr=False)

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
        """Take a new sheet and keep the wounds."""
        self.sheet = sheet

    def gain(self, status: Status) -> None:
        super().gain(status.model_copy(update={"fresh": self.acted}))

    def gain_modifier(self, reason: str, amount: int, last_round: int) -> None:
        """Add to their rolls until the end of that round, and through their next turn at the least."""
        self.gain(Status(name=reason, own=amount, last_round=last_round, turns=1))

    def gm_terms(self) -> list[Term]:
        """What modifiers and conditions add to their rolls."""
        return [(status.name, status.own) for status in self.statuses if status.own]

    # Earlier releases kept modifiers in a list of their own. These three keep that list's data and its name working.

    @model_validator(mode="after")
    def _take_in_stored_modifiers(self) -> Self:
        if self.stored_modifiers:
            self.modifiers = self.stored_modifiers
            self.stored_modifiers = ()
        return self

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return tuple(Modifier.of(status) for status in self.statuses if status.is_modifier)

    @modifiers.setter
    def modifiers(self, modifiers: Iterable[Modifier]) -> None:
        conditions = [status for status in self.statuses if not status.is_modifier]
        self.statuses = (*(modifier.as_status() for modifier in modifiers), *conditions)
