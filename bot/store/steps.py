"""The journal that undo walks back."""

import json
import sqlite3
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from bot.store import formats, rows
from bot.store.rows import Db, Row


@dataclass(kw_only=True)
class StepRow(Row):
    TABLE = "steps"
    id: int = 0
    guild_id: int
    channel_id: int
    table_id: int
    label: str
    undo_reason: str | None = None
    secret_round: int | None = None
    entry: int | None = None
    dice: str | None = None
    characters: str | None = None
    snapshot: bytes | None = None
    told: str | None = None
    images: bytes | None = None
    speed: int | None = None
    plans: str | None = None
    expires_at: int | None = None


@dataclass(kw_only=True)
class PartyRow(Row):
    TABLE = "parties"
    table_id: int
    guild_id: int
    characters: str


def latest(db: Db, channel: int, most: int) -> list[StepRow]:
    return StepRow.select(db, "channel_id = ? ORDER BY id DESC LIMIT ?", channel, most)


def last_in_fight(db: Db, channel: int) -> StepRow | None:
    return StepRow.first(db, "channel_id = ? AND snapshot IS NOT NULL ORDER BY id DESC", channel)


def outside_fights(db: Db, table: int, but: int, most: int) -> list[StepRow]:
    """A table's newest steps that changed no fight, from all of its channels but one."""
    where = "table_id = ? AND channel_id != ? AND snapshot IS NULL AND coalesce(characters, images, speed) IS NOT NULL"
    return StepRow.select(db, f"{where} ORDER BY id DESC LIMIT ?", table, but, most)


def since(db: Db, step: StepRow, table: int, most: int) -> list[StepRow]:
    """A table's later steps that changed a character or any other row."""
    where = "table_id = ? AND id > ? AND coalesce(characters, images) IS NOT NULL LIMIT ?"
    return StepRow.select(db, where, table, step.id, most)


def trim(db: Db, channel: int, keep: int) -> None:
    newest_to_go = "SELECT id FROM steps WHERE channel_id = :channel ORDER BY id DESC LIMIT 1 OFFSET :keep"
    query = f"DELETE FROM steps WHERE channel_id = :channel AND id <= ({newest_to_go})"
    db.execute(query, {"channel": channel, "keep": keep})


def forget_characters_of(db: Db, guild: int, owner: int) -> None:
    """Drop each step whose snapshot may hold a user's words: in each channel, all until their last character left."""
    query = """SELECT channel_id, max(steps.id) FROM fights JOIN steps USING (channel_id), json_each(steps.characters)
    WHERE fights.guild_id = :guild AND steps.snapshot IS NOT NULL
    AND CAST(key AS INTEGER) IN (SELECT id FROM characters WHERE guild_id = :guild AND owner_id = :owner)
    GROUP BY channel_id"""
    for channel, last in db.execute(query, {"guild": guild, "owner": owner}).fetchall():
        db.execute("DELETE FROM steps WHERE channel_id = ? AND id <= ?", [channel, last])


def delete(db: Db, step: int) -> None:
    db.execute("DELETE FROM steps WHERE id = ?", [step])


def expired(db: Db, now: int, most: int) -> list[StepRow]:
    return StepRow.select(db, "expires_at <= ? LIMIT ?", now, most)


def expire(db: Db, end: StepRow) -> None:
    """Drops a fight's end and all that led to it, unless the fight has been taken up again."""
    if last_in_fight(db, end.channel_id) == end:
        db.execute("DELETE FROM steps WHERE channel_id = ? AND id <= ?", [end.channel_id, end.id])
    else:
        db.execute("UPDATE steps SET expires_at = NULL WHERE id = ?", [end.id])


def last_party(db: Db, table: int) -> list[int]:
    row = PartyRow.first(db, "table_id = ?", table)
    return json.loads(row.characters) if row else []


class Image(BaseModel):
    """Stored format: a row of any table, before a step and after it. None is no such row."""

    table: str
    key: dict[str, Any]
    before: dict[str, Any] | None = None
    after: dict[str, Any] | None = None


class Images(BaseModel):
    rows: list[Image]


def image_of(db: Db, table: str, key: dict[str, Any]) -> dict[str, Any] | None:
    """Read a row for an `Image`. What is packed is kept as text, where erasing a user can find their id."""
    row = rows.columns(db, table, key)
    return row and {name: unpacked(value) if isinstance(value, bytes) else value for name, value in row.items()}


def unpacked(blob: bytes) -> dict[str, str]:
    try:
        return {"packed": formats.decompress(blob)}
    except formats.Damaged:  # which must not keep the row from being deleted
        return {"packed": ""}


def pack_changes(db: Db, watched: list[Image]) -> bytes | None:
    for image in watched:
        image.after = image_of(db, image.table, image.key)
    changed = [image for image in watched if image.after != image.before]
    return formats.pack(Images(rows=changed)) if changed else None


def add_changes(db: Db, step: StepRow, watched: list[Image]) -> None:
    """Make later changes to some rows part of a step, so that undoing it takes them back too."""
    images = images_of(step)
    for image in watched:
        same = next((each for each in images if (each.table, each.key) == (image.table, image.key)), None)
        if not same:
            images.append(image)
        (same or image).after = image_of(db, image.table, image.key)
    step.images = formats.pack(Images(rows=images))
    step.put(db)


def images_of(step: StepRow) -> list[Image]:
    return formats.unpack(Images, step.images).rows if step.images else []


def changed(step: StepRow, table: str) -> bool:
    """Whether a step changed a row of that table."""
    return any(image.table == table for image in images_of(step))


def is_as_left(now: dict[str, Any] | None, then: dict[str, Any] | None) -> bool:
    """Whether a row is as a step left it. A column that has been added since does not count."""
    if now is None or then is None:
        return now is then
    return all(now.get(column) == value for column, value in then.items())


def put_back(db: Db, step: StepRow) -> bool:
    """Restore a step's rows. False, with the work half done, if any has changed since or lost its name to another."""
    images = images_of(step)
    for image in images:
        if not is_as_left(image_of(db, image.table, image.key), image.after):
            return False
        rows.delete(db, image.table, image.key)
    try:
        for image in images:
            if image.before:
                rows.insert(db, image.table, {name: repacked(value) for name, value in image.before.items()})
    except sqlite3.IntegrityError:
        return False
    return True


def repacked(value: object) -> object:
    return formats.compress(value["packed"]) if isinstance(value, dict) else value
