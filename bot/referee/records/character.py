"""A stored character, and the clock that heals it."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from bot.engine import limits, typed
from bot.engine.lines import OPEN
from bot.engine.markup import capital, small
from bot.engine.refusal import Refusal, Runaway
from bot.engine.ruleset import AnyRuleset, Point
from bot.engine.state import Fighter
from bot.referee.call import Call
from bot.referee.durations import game_wait
from bot.referee.records.rulesets import ruleset_named
from bot.referee.records.table import Table
from bot.store import characters, formats
from bot.store.characters import CharacterRow

log = logging.getLogger(__name__)

RESTORED = ("record", "table_id", "channel_id", "fight_id", "revision", "hurt", "rested", "last_point")
MOST_AT_A_TABLE = 250


class Character:
    """Loading one catches its healing up, so whoever reads or changes it sees the present."""

    def __init__(self, call: Call, row: CharacterRow) -> None:
        self.call, self.row, self.name = call, row, row.name
        self.ruleset = ruleset_named(call.db, row.ruleset)
        self.fighter: Fighter = formats.load(self.ruleset.fighter, row.record)
        self.fighter.name, self.fighter.character = row.name, row.id
        set_aside = row.due_at is None and row.due is not None and row.due <= self.game_now
        if set_aside or (row.due_at is not None and row.due_at <= call.now):
            self.save()

    @classmethod
    def create(cls, call: Call, ruleset: AnyRuleset, fighter: Fighter) -> Self:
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
    def table(self) -> Table:
        return self.call.table_of(self.row.guild_id, self.row.table_id)

    @property
    def rules(self) -> Any:
        return self.table.house_rules(self.ruleset)

    @property
    def game_now(self) -> int:
        return self.table.game_time(self.call.now)

    def next_point(self) -> Point | None:
        return None if self.row.fight_id else self.ruleset.next_point(self.fighter, self.row.last_point, self.rules)

    def latest_point(self, until: int | None = None) -> Point | None:
        """Up to that many seconds after the last wound, or else the one at which they are whole."""
        if self.row.fight_id:
            return None
        return self.ruleset.latest_point(self.fighter, self.row.last_point, until, self.rules)

    def save(self) -> None:
        """Applies the points that are due, and saves them with the next due time and the reminder that is owed."""
        row, waited, point = self.row, (self.game_now - self.row.hurt) // 1000, self.next_point()
        if point and point.at <= waited:
            row.last_point, self.fighter.condition = self.latest_point(waited) or point
            row.untold, point = True, self.next_point()
            if point and point.at <= waited:
                raise Runaway(f"healing by the {row.ruleset} rules does not move on")
        row.due = row.hurt + point.at * 1000 if point else None
        row.due_at = None if row.due is None else self.table.real_time(row.due)
        row.record = record(self.fighter)
        row.put(self.call.db)

    @contextmanager
    def changing(self) -> Iterator[Fighter]:
        """For any change but healing: it can be undone, keeps the timers right, and is saved."""
        self.touch()
        yield self.fighter
        self.changed()

    def rename(self, name: str) -> None:
        row = self.row
        require_new_name(
            name, (e for e in characters.owned(self.call.db, row.guild_id, row.owner_id) if e.id != row.id)
        )
        remember(self.call, row).setdefault("name", row.name)
        row.name = self.name = self.fighter.name = name

    def touch(self) -> None:
        self.row.revision = remember(self.call, self.row)["revision"] + 1

    def changed(self) -> None:
        """One who was not healing, such as the dead, has served none of the wait."""
        self.wait_on(afresh=self.row.due is None and not self.row.fight_id)

    def wait_on(self, *, afresh: bool = False) -> None:
        """A new wound restarts the wait. After any other change it goes on, but never pays out a backlog."""
        row = self.row
        if afresh or self.fighter.wounded:
            row.hurt, row.last_point, row.untold, self.fighter.wounded = self.game_now, 0, False, False
        elif point := self.next_point():
            row.hurt = max(row.hurt, self.game_now - point.at * 1000)
        self.save()

    def enlist(self, fight: int) -> None:
        self.touch()
        row, call = self.row, self.call
        if row.table_id != call.table.id:
            require_room(call)
        row.rested, row.untold = self.game_now - row.hurt, False
        row.fight_id, row.table_id, row.channel_id = fight, call.table.id, call.caller.channel
        self.save()

    def release(self, fighter: Fighter | None) -> None:
        """Takes back the wounds of the fight's copy."""
        self.touch()
        if fighter and not self.take_wounds(fighter):
            self.call.announce(f"📝 {self.name} keeps the old sheet: the new one does not fit this fight's wounds.")
        self.row.fight_id, self.row.hurt = None, self.game_now - self.row.rested
        self.wait_on()

    def take_wounds(self, fighter: Fighter) -> bool:
        """Whether the sheet could be kept: one edited mid-fight must not shed wounds, or decide a death."""
        sheet, self.fighter = self.fighter.sheet, fighter.model_copy(deep=True)
        self.fighter.refit(sheet)
        if not (fits := self.fighter.harm >= fighter.harm and self.fighter.dead == fighter.dead):
            self.fighter = fighter.model_copy(deep=True)
        return fits

    def condition(self) -> list[str]:
        return OPEN.row(self.ruleset.row(self.fighter, self.rules))

    def outlook(self, *, next_point: bool = False) -> str:
        if self.row.fight_id:
            return "in a fight, where no one heals"
        if self.fighter.dead:
            return f"{self.fighter.fallen(self.rules)}: only the GM can bring them back"
        if not (last := self.latest_point()):
            return "will not heal without the GM" if self.fighter.harm else "whole"
        whole = f"whole {self.moment(last.at)}"
        if next_point and (first := self.next_point()) and first.at < last.at:
            return f"next point {self.moment(first.at)}\n{small(capital(whole))}"
        return whole

    def time_to_heal(self) -> int | None:
        """In seconds of game time."""
        last = self.latest_point()
        return last.at - (self.game_now - self.row.hurt) // 1000 if last else None

    def moment(self, point: int) -> str:
        game = self.row.hurt + point * 1000
        return game_wait(game - self.game_now, self.table.real_time(game))


def remember(call: Call, row: CharacterRow) -> dict[str, Any]:
    """Undo needs a character as it was. Whoever calls this raises its revision by one."""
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
    """For work on several at once, where one damaged record must stop no one else."""
    for row in rows:
        try:
            yield Character(call, row)
        except (formats.Damaged, Refusal) as error:
            log.warning("Character %s cannot be read (%s), and is left out", row.id, error)


def record(fighter: Fighter) -> str:
    return formats.dump(fighter, {"sheet", "condition"})
