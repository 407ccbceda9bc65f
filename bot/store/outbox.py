"""Messages owed. They are saved with the change that caused them, and deleted once Discord has them."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.store.rows import Db, Row


@dataclass(kw_only=True)
class OutboxRow(Row):
    TABLE = "outbox"
    id: int = 0
    guild_id: int
    lane: int
    channel_id: int | None
    nonce: str
    made_at: int
    post: str


def lanes(db: Db) -> list[int]:
    """The longest waiting first."""
    return [lane for (lane,) in db.execute("SELECT lane FROM outbox GROUP BY lane ORDER BY min(id)")]


def owed(db: Db, lane: int) -> list[OutboxRow]:
    return OutboxRow.select(db, "lane = ? ORDER BY id LIMIT 20", lane)


def delete(db: Db, lane: int, nonces: Iterable[str]) -> None:
    for nonce in nonces:
        db.execute("DELETE FROM outbox WHERE lane = ? AND nonce = ?", [lane, nonce])


def expire(db: Db, lane: int, before: int) -> None:
    db.execute("DELETE FROM outbox WHERE lane = ? AND made_at < ?", [lane, before])


def clear(db: Db, lane: int) -> None:
    db.execute("DELETE FROM outbox WHERE lane = ?", [lane])


def divert(db: Db, lane: int, nonce: str) -> None:
    """Sends a refused DM to its channel instead, if it still has one."""
    query = "UPDATE outbox SET lane = channel_id WHERE lane = ? AND nonce = ? AND channel_id IS NOT NULL"
    db.execute(query, [lane, nonce])
    delete(db, lane, [nonce])
