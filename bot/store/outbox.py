"""Messages owed. They are saved with the change that caused them, and deleted once Discord has them."""

from dataclasses import dataclass

from bot.store import boards
from bot.store.rows import Db, Row

# Steps from lane to lane through the index, so that a long queue in one costs nothing.
LANES = """WITH RECURSIVE lanes(lane) AS (
        SELECT min(lane) FROM outbox
        UNION ALL SELECT (SELECT min(lane) FROM outbox WHERE lane > lanes.lane) FROM lanes WHERE lane IS NOT NULL
    )
    SELECT outbox.lane, guild_id FROM lanes JOIN outbox ON id = (SELECT min(id) FROM outbox WHERE lane = lanes.lane)
    ORDER BY id"""


@dataclass(kw_only=True)
class OutboxRow(Row):
    TABLE = "outbox"
    id: int = 0
    guild_id: int
    lane: int  # the channel, or for a DM the user
    channel_id: int | None  # where a DM goes if it is refused
    nonce: str
    made_at: int
    post: str
    live: bool = False  # it carries a board


def lanes(db: Db) -> dict[int, int]:
    """The lanes that are owed a message, each with its server, the longest waiting first."""
    return dict(db.execute(LANES))


def oldest(db: Db, lane: int) -> OutboxRow | None:
    return OutboxRow.first(db, "lane = ? ORDER BY id", lane)


def newest(db: Db, lane: int, count: int) -> list[OutboxRow]:
    return OutboxRow.select(db, "lane = ? ORDER BY id DESC LIMIT ?", lane, count)[::-1]


def newest_board(db: Db, lane: int) -> OutboxRow | None:
    return OutboxRow.first(db, "lane = ? AND live ORDER BY id DESC", lane)


def unsent_board(db: Db, lane: int) -> OutboxRow | None:
    """The newest board that is certainly not on Discord yet. Only a lane's oldest message is ever tried."""
    where = "lane = ? AND live AND id > (SELECT min(id) FROM outbox WHERE lane = ?) ORDER BY id DESC"
    return OutboxRow.first(db, where, lane, lane)


def delete(db: Db, row: OutboxRow) -> bool:
    """Delete it, and say whether it was still there. SQLite reuses ids, so the nonce must match too."""
    return bool(db.execute("DELETE FROM outbox WHERE id = ? AND nonce = ?", [row.id, row.nonce]).rowcount)


def expire(db: Db, lane: int, before: int) -> None:
    """Give up on the lane's messages that were made before that time, a thousand at most."""
    query = (
        "DELETE FROM outbox WHERE id IN (SELECT id FROM outbox WHERE lane = ? ORDER BY id LIMIT 1000) AND made_at < ?"
    )
    db.execute(query, [lane, before])


def clear(db: Db, lane: int) -> None:
    """Forget the messages and the boards of a channel that is gone."""
    db.execute("DELETE FROM outbox WHERE lane = ?", [lane])
    boards.forget(db, lane)
