"""The journal that undo walks back."""

from dataclasses import dataclass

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


def latest(db: Db, channel: int, most: int) -> list[StepRow]:
    return StepRow.select(db, "channel_id = ? ORDER BY id DESC LIMIT ?", channel, most)


def last_in_fight(db: Db, channel: int) -> StepRow | None:
    return StepRow.first(db, "channel_id = ? AND snapshot IS NOT NULL ORDER BY id DESC", channel)


def outside_fights(db: Db, table: int, most: int) -> list[StepRow]:
    where = "table_id = ? AND snapshot IS NULL AND characters IS NOT NULL"
    return StepRow.select(db, f"{where} ORDER BY id DESC LIMIT ?", table, most)


def trim(db: Db, channel: int, keep: int) -> None:
    newest_to_go = "SELECT id FROM steps WHERE channel_id = :channel ORDER BY id DESC LIMIT 1 OFFSET :keep"
    query = f"DELETE FROM steps WHERE channel_id = :channel AND id <= ({newest_to_go})"
    db.execute(query, {"channel": channel, "keep": keep})


def delete(db: Db, step: int) -> None:
    db.execute("DELETE FROM steps WHERE id = ?", [step])
