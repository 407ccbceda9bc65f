"""A subject: someone or something that outlasts a fight. It is a player's character, or one of a table's cast.

Both heal, change, and go into and out of a fight in the one way that is written here. Only their storage differs.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from pydantic import BaseModel

from bot.engine.lines import OPEN
from bot.engine.markup import bold, capital, channel_link, small
from bot.engine.pieces import Fighter, Piece
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset, Point
from bot.engine.state import State
from bot.referee.call import Call
from bot.referee.durations import game_wait
from bot.referee.records.cast_clock import CastClock
from bot.referee.records.placed import Placed, everything
from bot.referee.records.table import Table
from bot.store import episodes, fights, formats
from bot.store.cast import CastRow
from bot.store.characters import CharacterRow


class Busy(Refusal):
    """Someone is in another channel's fight. That channel may have been deleted while the bot was down."""

    def __init__(self, name: str, channel: int, fix: str = "Use /fight leave there first.") -> None:
        super().__init__(f"{name} is already in a fight, in {channel_link(channel)}. {fix}")
        self.channel = channel


def require_free(call: Call, row: CharacterRow | CastRow, fix: str = "") -> None:
    """Refuse one who is in a running fight. `fix` says what to do if that is in another channel."""
    channel = episodes.running_in(call.db, row.fight_id) if row.fight_id else None
    if channel is None:
        return
    is_own = isinstance(row, CharacterRow) and row.owner_id == call.caller.user
    command = "/fight leave" if is_own else "/gm remove"
    if channel == call.caller.channel:
        raise Refusal(f"{row.name} is already in this fight. {command} takes them out of it.")
    raise Busy(row.name, channel, fix or f"Wait for that fight to end, or use {command} there first.")


class Aftermath(BaseModel):
    """Someone's wounds as the last fight or override left them, before time healed any. Stored format."""

    record: str  # the sheet and the wounds
    last_point: int
    waited: int  # milliseconds since the last wound
    at: int  # on the cast's clock
    skipped: int  # all that the GM had advanced that clock by then


def aftermath_of(piece: Piece, clock: CastClock, at: int, last_point: int = 0, waited: int = 0) -> str | None:
    """Write a piece's aftermath as it is stored. Only people heal with time, so nothing else has one."""
    if not isinstance(piece, Fighter):
        return None
    record = formats.dump(piece, {"sheet", "condition"})
    aftermath = Aftermath(record=record, last_point=last_point, waited=waited, at=at, skipped=clock.row.skipped)
    return aftermath.model_dump_json()


class Subject(ABC):
    """Loading one catches its healing up, so whoever reads or changes it sees the present."""

    call: Call
    row: CharacterRow | CastRow
    ruleset: AnyRuleset
    name: str
    piece: Piece

    # Storage

    @property
    @abstractmethod
    def now(self) -> int:
        """The time on the clock that it heals by."""

    @abstractmethod
    def real_time(self, time: int) -> int | None:
        """When that clock will show this time."""

    @abstractmethod
    def scene(self) -> State[Any]:
        """A fight that holds its piece alone."""

    @abstractmethod
    def is_played_by(self, placed: Placed) -> bool: ...

    @abstractmethod
    def take(self, placed: Placed) -> bool:
        """Take on the wounds of a fight's copy. False if a sheet that was edited meanwhile had to be dropped."""

    @abstractmethod
    def rename(self, name: str) -> None: ...

    @abstractmethod
    def remember(self) -> None:
        """Note the row as it stands, so that this call can be undone."""

    @abstractmethod
    def save(self) -> None: ...

    @property
    def key(self) -> tuple[str, int]:
        return self.row.TABLE, self.row.id

    @property
    def table(self) -> Table:
        return self.call.table_of(self.row.guild_id, self.row.table_id)

    @cached_property
    def rules(self) -> Any:
        return self.table.house_rules(self.ruleset)

    # Healing. `row.hurt` is when the wait began, and `row.last_point` how far into it healing has been applied.

    def next_point(self) -> Point | None:
        if self.row.fight_id or not isinstance(self.piece, Fighter):
            return None
        return self.ruleset.next_point(self.piece, self.row.last_point, self.rules)

    def latest_point(self, until: int | None = None) -> Point | None:
        """The last point within that many seconds of the last wound, or else the one that makes them whole."""
        if self.row.fight_id or not isinstance(self.piece, Fighter):
            return None
        return self.ruleset.latest_point(self.piece, self.row.last_point, until, self.rules)

    @property
    def seconds_waited(self) -> int:
        return (self.now - self.row.hurt) // 1000

    def heal_until(self, seconds: int | None) -> bool:
        """Apply the points that fall within that much of the wait, or all of them. Says if there were any."""
        if not isinstance(self.piece, Fighter) or not (point := self.latest_point(seconds)):
            return False
        self.row.last_point = point.at
        self.piece.condition = point.condition
        return True

    def wait_on(self, *, was_healing: bool) -> None:
        """Set the wait after a change. A new wound restarts it; otherwise it goes on, but pays out no backlog."""
        newly_wounded = isinstance(self.piece, Fighter) and self.piece.wounded
        if newly_wounded or not was_healing:
            self.restart_wait()
        elif point := self.next_point():
            self.row.hurt = max(self.row.hurt, self.now - point.at * 1000)

    def restart_wait(self) -> None:
        self.row.hurt = self.now
        self.row.last_point = 0
        if isinstance(self.piece, Fighter):
            self.piece.wounded = False

    def note_aftermath(self) -> None:
        clock = CastClock(self.call, self.table)
        waited = self.now - self.row.hurt
        self.row.aftermath = aftermath_of(self.piece, clock, clock.now, self.row.last_point, waited)

    def take_back_time(self) -> None:
        """Undo what time alone has healed since the last fight or override. What the GM has advanced stands."""
        if not (self.row.aftermath and isinstance(self.piece, Fighter)):
            return
        aftermath = Aftermath.model_validate_json(self.row.aftermath)
        clock = CastClock(self.call, self.table)
        if clock.reset_since(aftermath.at) or not self.restore_wounds(aftermath.record):
            return
        advanced = max(clock.row.skipped - aftermath.skipped, 0)
        self.row.hurt = self.now - aftermath.waited - advanced
        self.row.last_point = aftermath.last_point
        self.heal_until(self.seconds_waited)

    def without_time(self) -> Self | None:
        """A twin as a follow-on fight would find it, which is never saved. None if time has healed nothing."""
        if self.row.fight_id or not isinstance(self.piece, Fighter):
            return None
        twin = copy(self)
        twin.row = replace(self.row)
        twin.piece = fighter = self.piece.model_copy(deep=True)
        twin.take_back_time()
        return twin if fighter.condition != self.piece.condition else None

    def restore_wounds(self, record: str) -> bool:
        """Put an earlier record's wounds on today's sheet. False, with nothing changed, if they do not fit it."""
        assert isinstance(self.piece, Fighter)
        try:
            earlier = formats.load(self.ruleset.fighter, record)
            earlier.refit(self.piece.sheet)
            self.ruleset.check(earlier)
        except (formats.Damaged, Refusal):
            return False
        self.piece.condition = earlier.condition
        return True

    # Changing, and going into and out of a fight

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Wrap any change but healing, so that it can be undone, keeps the wait right, and is saved."""
        self.remember()
        before = self.piece.model_copy(deep=True)
        was_healing = bool(self.next_point())
        yield
        is_otherwise_the_same = name_and_sheet(before) == name_and_sheet(self.piece)
        if self.piece.name != self.name:
            self.rename(self.piece.name)
        if not self.row.fight_id:
            self.wait_on(was_healing=was_healing)
            if self.key in self.call.aftermaths:
                self.row.aftermath = self.call.aftermaths[self.key]
            elif wounds_differ(before, self.piece):
                self.note_aftermath()
            if is_otherwise_the_same:
                self.note_wounds_only()
        self.save()

    def note_wounds_only(self) -> None:  # noqa: B027
        """Note for undo that this call changed its wounds and nothing else."""

    def enlist(self, fight: int) -> None:
        """Go into a fight, where the wait stands still."""
        self.remember()
        self.row.rested = self.now - self.row.hurt
        self.row.fight_id = fight
        self.save()

    def release(self, placed: Placed | None) -> None:
        """Come out of a fight as its copy is. With no copy, come out as it went in."""
        self.remember()
        self.row.fight_id = None
        self.row.hurt = self.now - self.row.rested
        was_healing = bool(self.next_point())
        if placed and not self.take(placed):
            self.call.announce(f"📝 {self.name} keeps the old sheet: the new one does not fit this fight's wounds.")
        self.wait_on(was_healing=was_healing)
        self.note_aftermath()
        self.save()

    def as_it_stands(self) -> Self:
        """Take on the figures that it has in its fight, if it is in one. It is then for reading only."""
        if self.row.fight_id:
            copies = pieces_of_fight(self.call, self.ruleset, self.row.fight_id)
            if placed := next(filter(self.is_played_by, copies), None):
                self.take(placed)
        return self

    # In words

    def board_lines(self) -> list[str]:
        """Its name and wounds, as a board would show them."""
        if isinstance(self.piece, Fighter):
            return OPEN.row(self.ruleset.row(self.piece, self.rules))
        rows = [row for row in self.ruleset.board(self.scene()).rows if row.piece.id == self.piece.id]
        return OPEN.row(rows[0]) if rows else [bold(self.name)]

    def outlook(self, *, next_point: bool = False) -> str:
        """Say when it will be whole, and with `next_point` when it will next be better."""
        if self.row.fight_id:
            return "in a fight, where no one heals"
        if not isinstance(self.piece, Fighter):
            gauges = (gauge for row in self.ruleset.board(self.scene()).rows for gauge in row.gauges)
            is_dented = any(gauge.share < 1 for gauge in gauges)
            return "its dents wait for /gm heal or /recovery reset" if is_dented else "whole"
        if self.piece.dead:
            return f"{self.piece.fallen(self.rules)}: only the GM can bring them back"
        if not (last := self.latest_point()):
            return "will not heal without the GM" if self.piece.harm else "whole"
        whole = f"whole {self.moment(last)}"
        if next_point and (first := self.next_point()) and first.at < last.at:
            return f"next point {self.moment(first)}\n{small(capital(whole))}"
        return whole

    def report(self) -> list[str]:
        """Its name and wounds, with its outlook underneath."""
        return [*self.board_lines(), small(capital(self.outlook()))]

    def moment(self, point: Point) -> str:
        time = self.row.hurt + point.at * 1000
        return game_wait(time - self.now, self.real_time(time))

    def time_to_heal(self) -> int | None:
        """How long until it is whole, in seconds of game time."""
        last = self.latest_point()
        return last.at - self.seconds_waited if last else None


def name_and_sheet(piece: Piece) -> dict[str, Any]:
    return piece.model_dump(include={"name", "sheet"})


def wounds_differ(before: Piece, after: Piece) -> bool:
    """Whether they differ by more than a new sheet would explain. `before` is given that sheet."""
    if not (isinstance(before, Fighter) and isinstance(after, Fighter)):
        return False
    before.refit(after.sheet)
    return bool(before.condition != after.condition)


def pieces_of_fight(call: Call, ruleset: AnyRuleset, fight: int) -> list[Placed]:
    """Read a fight's pieces as last saved, once for all who are in it. A damaged fight has none."""
    if not (row := fights.get(call.db, fight)):
        return []
    if row.snapshot not in call.read_fights:
        call.read_fights[row.snapshot] = []
        with suppress(formats.Damaged):
            call.read_fights[row.snapshot] = everything(ruleset, formats.unpack(ruleset.state, row.snapshot))
    return call.read_fights[row.snapshot]
