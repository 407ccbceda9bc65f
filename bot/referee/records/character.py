"""How a player's character is stored, with the timer that tells its owner of each point healed."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any, Self

from bot.engine import limits, typed
from bot.engine.refusal import Refusal, Runaway
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter, State
from bot.referee.call import Call
from bot.referee.records.placed import Placed
from bot.referee.records.rulesets import ruleset_named
from bot.referee.records.subject import Subject
from bot.store import characters, formats
from bot.store.characters import CharacterRow

log = logging.getLogger(__name__)

RESTORED = ("record", "table_id", "channel_id", "fight_id", "revision", "hurt", "rested", "last_point", "aftermath")
AFTERMATH_LEFT = "left"  # stored format: in a before-image, if its step changed only wounds
MOST_AT_A_TABLE = 250


class Character(Subject):
    row: CharacterRow
    piece: Fighter

    def __init__(self, call: Call, row: CharacterRow) -> None:
        self.call = call
        self.row = row
        self.name = row.name
        self.ruleset = ruleset_named(call.db, row.ruleset)
        self.piece = formats.load(self.ruleset.fighter, row.record)
        self.piece.name = row.name
        self.piece.character = row.id
        if self.is_due():
            self.save()

    @classmethod
    def create(cls, call: Call, ruleset: AnyRuleset, fighter: Fighter) -> Self:
        """Store a new character for the caller, at this table."""
        caller = call.caller
        owned = characters.owned(call.db, caller.guild, caller.user)
        require_new_name(fighter.name, owned)
        if len(owned) >= limits.CHARACTERS:
            raise Refusal(f"You have {limits.CHARACTERS} characters here, the limit. Make room with /character delete.")
        require_room(call)
        row = CharacterRow(
            guild_id=caller.guild,
            owner_id=caller.user,
            name=fighter.name,
            ruleset=ruleset.name,
            record=record(fighter),
            table_id=call.table.id,
            channel_id=caller.channel,
            hurt=call.table.game_time(call.now),
        )
        row.id = row.put(call.db)
        character = cls(call, row)
        character.save()
        return character

    @property
    def fighter(self) -> Fighter:
        return self.piece

    @property
    def now(self) -> int:
        return self.table.game_time(self.call.now)

    def real_time(self, time: int) -> int | None:
        return self.table.real_time(time)

    def is_due(self) -> bool:
        """Whether a point of healing waits to be applied. A timer that was set aside has no `due_at`."""
        if self.row.due_at is not None:
            return self.row.due_at <= self.call.now
        return self.row.due is not None and self.row.due <= self.now

    def scene(self) -> State[Any]:
        self.piece.id = 1
        scene: State[Any] = self.ruleset.state(rules=self.rules, fighters={1: self.piece}, last_id=1)
        return scene

    def is_played_by(self, placed: Placed) -> bool:
        return placed.character == self.row.id

    def take(self, placed: Placed) -> bool:
        copy = placed.piece
        assert isinstance(copy, Fighter)
        sheet = self.piece.sheet
        self.piece = copy.model_copy(deep=True)
        self.piece.refit(sheet)
        # A sheet that was edited in the middle of a fight must not shed its wounds, or decide a death.
        fits = self.piece.harm >= copy.harm and self.piece.dead == copy.dead
        if not fits:
            self.piece = copy.model_copy(deep=True)
        self.piece.name = self.name
        return fits

    def rename(self, name: str) -> None:
        row = self.row
        owned = characters.owned(self.call.db, row.guild_id, row.owner_id)
        require_new_name(name, (other for other in owned if other.id != row.id))
        remember(self.call, row).setdefault("name", row.name)
        row.name = self.name = self.piece.name = name

    def remember(self) -> None:
        self.row.revision = remember(self.call, self.row)["revision"] + 1

    def note_wounds_only(self) -> None:
        remember(self.call, self.row)[AFTERMATH_LEFT] = self.row.aftermath

    def restart_wait(self) -> None:
        super().restart_wait()
        self.row.untold = False

    def enlist(self, fight: int) -> None:
        """Go into a fight, and move to its table with the time already waited."""
        self.remember()
        waited = self.now - self.row.hurt
        if self.row.table_id != self.call.table.id:
            require_room(self.call)
            self.row.table_id = self.call.table.id
            self.row.hurt = self.now - waited
        self.row.channel_id = self.call.caller.channel
        self.row.untold = False
        super().enlist(fight)

    def save(self) -> None:
        """Apply the points that are due, and save them with the next due time and the reminder that is owed."""
        row = self.row
        point = self.next_point()
        if point and point.at <= self.seconds_waited:
            self.heal_until(self.seconds_waited)
            row.untold = True
            point = self.next_point()
            if point and point.at <= self.seconds_waited:
                raise Runaway(f"healing by the {row.ruleset} rules does not move on")
        row.due = row.hurt + point.at * 1000 if point else None
        row.due_at = None if row.due is None else self.real_time(row.due)
        row.record = record(self.piece)
        row.put(self.call.db)


def remember(call: Call, row: CharacterRow) -> dict[str, Any]:
    """Note a character as it was before this call, for undo. Whoever calls this raises its revision by one."""
    return call.before.setdefault(row.id, {field: getattr(row, field) for field in RESTORED})


def require_new_name(name: str, owned: Iterable[CharacterRow]) -> None:
    if taken := next((row.name for row in owned if typed.key(row.name) == typed.key(name)), None):
        raise Refusal(
            f"You already have a character called {taken}, and I will not overwrite them. "
            "Use another name, or /character delete the old one first."
        )


def require_room(call: Call) -> None:
    if characters.count_at_table(call.db, call.table.id) >= MOST_AT_A_TABLE:
        raise Refusal(
            f"This table has {MOST_AT_A_TABLE} characters, the limit. "
            "Make room with /character delete, or play in another channel."
        )


def readable(call: Call, rows: Iterable[CharacterRow]) -> Iterator[Character]:
    """Load each that can be read, so that one damaged record stops no one else."""
    for row in rows:
        try:
            yield Character(call, row)
        except (formats.Damaged, Refusal) as error:
            log.warning("Character %s cannot be read (%s), and is left out", row.id, error)


def record(fighter: Fighter) -> str:
    return formats.dump(fighter, {"sheet", "condition", *fighter.BELONGINGS})
