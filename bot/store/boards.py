"""Which message holds each channel's board."""

import json
from contextlib import suppress
from typing import NamedTuple

from bot.store import formats
from bot.store.rows import Db


class Posted(NamedTuple):
    """A message with a board, and what stays of it when the board goes."""

    id: int
    story: str  # as Markdown
    files: dict[str, str]  # each name, with its alt text if it is a picture


def live(db: Db, channel: int) -> list[Posted]:
    found = []
    query = "SELECT message_id, story, files FROM boards WHERE channel_id = ? ORDER BY message_id"
    for message, story, files in db.execute(query, [channel]):
        with suppress(formats.Damaged, ValueError):  # an old board left standing is better than no new one
            found.append(Posted(message, formats.decompress(story), json.loads(files)))
    return found


def put(db: Db, guild: int, channel: int, messages: list[Posted]) -> None:
    forget(db, channel)
    for each in messages:
        values = [channel, each.id, guild, formats.compress(each.story), json.dumps(each.files)]
        db.execute("REPLACE INTO boards VALUES (?, ?, ?, ?, ?)", values)


def note_files(db: Db, channel: int, message: Posted) -> None:
    query = "UPDATE boards SET files = ? WHERE channel_id = ? AND message_id = ?"
    db.execute(query, [json.dumps(message.files), channel, message.id])


def forget(db: Db, channel: int) -> None:
    db.execute("DELETE FROM boards WHERE channel_id = ?", [channel])


def is_current(db: Db, channel: int, message: int) -> bool:
    """Whether no newer board has been posted or is owed."""
    query = """SELECT 1 FROM boards WHERE channel_id = :channel AND message_id > :message
        UNION ALL SELECT 1 FROM outbox WHERE lane = :channel AND live"""
    return not db.execute(query, {"channel": channel, "message": message}).fetchone()
