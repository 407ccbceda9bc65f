"""The fights whose logs a table keeps."""

from dataclasses import dataclass

from bot.store import erasing
from bot.store.rows import Db, Row

RUNNING = "EXISTS (SELECT 1 FROM fights WHERE fights.id = episodes.id AND running)"
SHELVED = "NOT EXISTS (SELECT 1 FROM fights WHERE fights.id = episodes.id)"
NEWEST_FIRST = "ORDER BY ended_at DESC, id DESC"


@dataclass(kw_only=True)
class EpisodeRow(Row):
    TABLE = "episodes"
    id: int
    guild_id: int
    table_id: int
    channel_id: int
    private: int
    ruleset: str
    title: str
    ended_at: int
    ended: int | None = None


def get(db: Db, fight: int) -> EpisodeRow | None:
    return EpisodeRow.first(db, "id = ?", fight)


def in_channel(db: Db, channel: int) -> list[EpisodeRow]:
    return EpisodeRow.select(db, "channel_id = ? ORDER BY id DESC", channel)


def at_table(db: Db, table: int) -> list[EpisodeRow]:
    return EpisodeRow.select(db, "table_id = ?", table)


def running(db: Db, table: int, most: int) -> list[EpisodeRow]:
    return EpisodeRow.select(db, f"table_id = ? AND {RUNNING} ORDER BY id DESC LIMIT ?", table, most)


def finished(db: Db, table: int, most: int) -> list[EpisodeRow]:
    return EpisodeRow.select(db, f"table_id = ? AND NOT {RUNNING} {NEWEST_FIRST} LIMIT ?", table, most)


def shelved(db: Db, table: int) -> list[EpisodeRow]:
    return EpisodeRow.select(db, f"table_id = ? AND {SHELVED}", table)


def note_end(db: Db, fight: int, now: int, cast_time: int) -> None:
    db.execute("UPDATE episodes SET ended_at = ?, ended = ? WHERE id = ?", [now, cast_time, fight])


def shelve(db: Db, fight: int) -> None:
    db.execute("DELETE FROM fights WHERE id = ?", [fight])


def discard(db: Db, guild: int, fight: int) -> None:
    shelve(db, fight)
    db.execute("DELETE FROM episodes WHERE id = ?", [fight])
    erasing.discard_log(db, guild, fight)


def last_entry(db: Db, episode: int) -> int:
    return int(db.execute("SELECT coalesce(max(number), 0) FROM log WHERE fight_id = ?", [episode]).fetchone()[0])
