"""What falls due. Each function does one small batch, so that presses get in between, and says if there was any."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.referee.call import Call
from bot.referee.characters import reminders
from bot.referee.fights import deadlines
from bot.referee.records.character import Character
from bot.rules import RULESETS
from bot.store import characters, fights
from bot.store.rows import Db, savepoint

log = logging.getLogger(__name__)
GATHERING = 60_000  # how long reminders wait behind one that has yet to go out


@contextmanager
def alone(db: Db, what: str, key: int, set_aside: Callable[[Db, int], None]) -> Iterator[None]:
    """Wrap the work on one row. If it fails, its timer is set aside and the loop goes on."""
    try:
        with savepoint(db):
            yield
    except sqlite3.OperationalError:
        raise
    except Exception:
        log.exception("%s %s cannot be read, and its timer is set aside", what, key)
        set_aside(db, key)


def heal(call: Call) -> bool:
    rows = characters.due(call.db, call.now, 25, RULESETS)
    for row in rows:
        with alone(call.db, "Character", row.id, characters.set_aside):
            Character(call, row)
    return bool(rows)


def remind(call: Call) -> bool:
    channels = characters.channels_untold(call.db, 2, call.now - GATHERING)
    for channel in channels:
        with alone(
            call.db, "The reminder for channel", channel or 0, lambda db, key: characters.mark_told(db, key or None)
        ):
            reminders.tell(call, channel)
    return bool(channels)


def enforce_deadlines(call: Call) -> bool:
    rows = fights.due(call.db, call.now, 5, RULESETS)
    for row in rows:
        with alone(call.db, "Fight", row.id, fights.set_aside):
            deadlines.fall_due(call.at(row), row)
    return bool(rows)
