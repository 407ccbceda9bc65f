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


def running_in(db: Db, fight: int) -> int | None:
    """The channel that a fight is running in, if it is."""
    found = db.execute("SELECT channel_id FROM fights WHERE id = ? AND running", [fight]).fetchone()
    return found[0] if found else None


def keep_snapshot(db: Db, channel: int, fight: int, snapshot: bytes) -> None:
    """Keep how a fight ended, in place of the last one kept for its channel."""
    db.execute("UPDATE episodes SET snapshot = NULL WHERE channel_id = ? AND snapshot IS NOT NULL", [channel])
    db.execute("UPDATE episodes SET snapshot = ? WHERE id = ?", [snapshot, fight])


def kept_snapshot(db: Db, channel: int) -> tuple[int, bytes] | None:
    """The id and the snapshot of the fight that came before a channel's present one."""
    query = "SELECT id, snapshot FROM episodes WHERE channel_id = ? AND snapshot IS NOT NULL"
    found = db.execute(query, [channel]).fetchone()
    return (found[0], found[1]) if found else None


def entries_since(db: Db, episode: int, time: int, most: int) -> int:
    """Count, up to `most`, the newest entries of its log that were made at that time or later."""
    newest = "SELECT made_at FROM log WHERE fight_id = ? ORDER BY number DESC LIMIT ?"
    return int(db.execute(f"SELECT count(*) FROM ({newest}) WHERE made_at >= ?", [episode, most, time]).fetchone()[0])


def keep_only_log(db: Db, fight: int) -> None:
    """Delete the fight's own row. Its episode and its log stay."""
    db.execute("DELETE FROM fights WHERE id = ?", [fight])


def discard(db: Db, guild: int, fight: int) -> None:
    keep_only_log(db, fight)
    db.execute("DELETE FROM episodes WHERE id = ?", [fight])
    erasing.discard_log(db, guild, fight)


def last_entry(db: Db, episode: int) -> int:
    return int(db.execute("SELECT coalesce(max(number), 0) FROM log WHERE fight_id = ?", [episode]).fetchone()[0])
