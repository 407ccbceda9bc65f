"""The clock that a table's cast heals on.

No timer runs for the cast: each member catches up when it is loaded. So moving them all on is a change to one row.
"""

from bot.referee.call import Call
from bot.referee.records import journal
from bot.referee.records.table import Table
from bot.store import cast
from bot.store.cast import ClockRow


class CastClock:
    def __init__(self, call: Call, table: Table) -> None:
        self.call = call
        self.table = table
        self.row = cast.clock(call.db, table.row.guild_id, table.id)

    @property
    def now(self) -> int:
        return self.table.game_time(self.call.now) + self.row.skipped

    def real_time(self, time: int) -> int | None:
        return self.table.real_time(time - self.row.skipped)

    def reset_since(self, time: int) -> bool:
        return self.row.reset is not None and time < self.row.reset

    def save(self) -> None:
        journal.watch(self.call, ClockRow, table_id=self.table.id)
        self.row.put(self.call.db)


def advance(call: Call, seconds: int) -> None:
    clock = CastClock(call, call.table)
    clock.row.skipped += seconds * 1000
    clock.save()


def reset(call: Call) -> bool:
    """Make all of the table's cast whole. Says if it has a cast."""
    clock = CastClock(call, call.table)
    clock.row.skipped += 1  # so that, even with the clock stopped, all that was saved before is older
    clock.row.reset = clock.now
    clock.save()
    return bool(cast.names(call.db, call.table.id))
