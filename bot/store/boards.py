"""Which messages hold each channel's board, and which still show an old one."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from bot.store import formats
from bot.store.rows import Db

COLUMNS = "message_id, story, files, attachments"


class Posted(NamedTuple):
    """A message with a board, and what stays of it when the board goes."""

    id: int
    story: str  # as Markdown
    files: dict[str, str]  # each name, with its alt text if it is a picture
    attachments: dict[str, int]  # each name, with Discord's id where that is known


class Address(NamedTuple):
    guild: int
    channel: int
    message: int


def select(db: Db, where: str, *values: int) -> list[Posted]:
    found = []
    for message, story, files, attachments in db.execute(f"SELECT {COLUMNS} FROM boards WHERE {where}", values):
        with suppress(formats.Damaged, ValueError):  # an old board left standing is better than no new one
            found.append(Posted(message, as_text(story), json.loads(files), json.loads(attachments)))
    return found


def as_text(story: str | bytes) -> str:
    """Release 0.2.0 stored a board's story compressed."""
    return story if isinstance(story, str) else formats.decompress(story)


def insert(db: Db, guild: int, channel: int, message: Posted, *, replaced: bool) -> None:
    files = json.dumps(message.files)
    attachments = json.dumps(message.attachments)
    values = [guild, channel, replaced, message.id, message.story, files, attachments]
    db.execute(f"REPLACE INTO boards (guild_id, channel_id, replaced, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", values)


def live(db: Db, channel: int) -> list[Posted]:
    """The messages of the channel's board, oldest first."""
    return select(db, "channel_id = ? AND NOT replaced ORDER BY message_id", channel)


def put(db: Db, guild: int, channel: int, messages: list[Posted]) -> None:
    """Make these the channel's board. The last one is kept, as replaced, until it is struck off."""
    db.execute("UPDATE boards SET replaced = 1 WHERE channel_id = ? AND NOT replaced", [channel])
    for message in messages:
        insert(db, guild, channel, message, replaced=False)


def empty(db: Db, channel: int) -> None:
    """Leave nothing to stay of the channel's board, so that retiring it deletes it."""
    db.execute("UPDATE boards SET story = '', files = '{}' WHERE channel_id = ? AND NOT replaced", [channel])


def note_files(db: Db, channel: int, message: Posted) -> None:
    query = "UPDATE boards SET files = ?, attachments = ? WHERE channel_id = ? AND message_id = ?"
    db.execute(query, [json.dumps(message.files), json.dumps(message.attachments), channel, message.id])


def is_current(db: Db, channel: int, message: int) -> bool:
    """Whether no newer board has been posted or is owed."""
    query = """SELECT 1 FROM boards WHERE channel_id = :channel AND message_id > :message
        UNION ALL SELECT 1 FROM outbox WHERE lane = :channel AND live"""
    return not db.execute(query, {"channel": channel, "message": message}).fetchone()


def all_replaced(db: Db) -> list[Address]:
    return [Address(*row) for row in db.execute("SELECT guild_id, channel_id, message_id FROM boards WHERE replaced")]


def replaced_at(db: Db, address: Address) -> Posted | None:
    found = select(db, "channel_id = ? AND message_id = ? AND replaced", address.channel, address.message)
    return found[0] if found else None


def strike_off(db: Db, retired: Iterable[Address]) -> None:
    for address in retired:
        query = "DELETE FROM boards WHERE channel_id = ? AND message_id = ? AND replaced"
        db.execute(query, [address.channel, address.message])


def forget(db: Db, channel: int) -> None:
    db.execute("DELETE FROM boards WHERE channel_id = ?", [channel])
