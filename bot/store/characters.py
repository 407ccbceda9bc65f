"""Characters with their healing timers, and their players' choice of reminders."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from bot.store.rows import OF_RULESETS, Db, Row
from bot.store.tables import TableRow


@dataclass(kw_only=True)
class CharacterRow(Row):
    TABLE = "characters"
    id: int = 0
    guild_id: int
    owner_id: int
    name: str
    ruleset: str
    record: str = ""
    table_id: int
    channel_id: int | None
    fight_id: int | None = None
    revision: int = 0
    hurt: int = 0
    rested: int = 0
    last_point: int = 0
    due: int | None = None
    due_at: int | None = None
    untold: int = False
    aftermath: str | None = None


@dataclass(kw_only=True)
class PlayerRow(Row):
    TABLE = "players"
    guild_id: int
    user_id: int
    reminders: str = "daily"
    by_dm: int = False
    reminded_at: int = 0


def get(db: Db, character: int) -> CharacterRow | None:
    return CharacterRow.first(db, "id = ?", character)


def owned(db: Db, guild: int, owner: int) -> list[CharacterRow]:
    return CharacterRow.select(db, "guild_id = ? AND owner_id = ? ORDER BY id", guild, owner)


def newest(db: Db, guild: int, most: int) -> list[CharacterRow]:
    return CharacterRow.select(db, "guild_id = ? ORDER BY id DESC LIMIT ?", guild, most)


def called(db: Db, guild: int, name: str, most: int) -> list[CharacterRow]:
    return CharacterRow.select(db, "guild_id = ? AND name = ? COLLATE NOCASE LIMIT ?", guild, name, most)


def count_at_table(db: Db, table: int) -> int:
    return int(db.execute("SELECT count(*) FROM characters WHERE table_id = ?", [table]).fetchone()[0])


def pass_time(db: Db, table: TableRow, milliseconds: int) -> None:
    """Move a table's timers back. The points are applied when each is next loaded, or by the timer."""
    db.execute(
        """UPDATE characters SET hurt = hurt - :span, due = due - :span, revision = revision + 1
        WHERE table_id = :id AND due IS NOT NULL""",
        {"span": milliseconds, "id": table.id},
    )
    reschedule(db, table)


def at_table(db: Db, table: int) -> list[CharacterRow]:
    return CharacterRow.select(db, "table_id = ? ORDER BY id", table)


def homeless(db: Db, guild: int, most: int) -> list[CharacterRow]:
    return CharacterRow.select(db, "guild_id = ? AND channel_id IS NULL ORDER BY id DESC LIMIT ?", guild, most)


def in_fight(db: Db, fight: int) -> list[CharacterRow]:
    return CharacterRow.select(db, "fight_id = ? ORDER BY id", fight)


def owners(db: Db, fight: int) -> dict[int, int]:
    return dict(db.execute("SELECT id, owner_id FROM characters WHERE fight_id = ?", [fight]))


def due(db: Db, now: int, most: int, rulesets: Iterable[str]) -> list[CharacterRow]:
    return CharacterRow.select(
        db, f"due_at <= ? AND {OF_RULESETS} ORDER BY due_at LIMIT ?", now, json.dumps([*rulesets]), most
    )


def set_aside(db: Db, character: int) -> None:
    db.execute("UPDATE characters SET due_at = NULL WHERE id = ?", [character])


def reschedule(db: Db, table: TableRow) -> None:
    """Work out when each of a table's timers falls due: `Table.real_time`, for all of them at once."""
    db.execute(
        """UPDATE characters SET due_at = CASE WHEN due <= :set_to THEN :set_at
        WHEN :speed THEN :set_at + ((due - :set_to) * 1000 + :speed - 1) / :speed END
        WHERE table_id = :id AND due IS NOT NULL""",
        vars(table),
    )


def channels_untold(db: Db, most: int, since: int) -> list[int | None]:
    """The channels with healing to tell. One still owed a message made since then waits, so that news gathers."""
    query = """SELECT DISTINCT channel_id FROM characters c WHERE untold
    AND NOT EXISTS (SELECT 1 FROM outbox o WHERE o.channel_id = c.channel_id AND made_at > ?) LIMIT ?"""
    return [channel for (channel,) in db.execute(query, [since, most])]


def untold(db: Db, channel: int | None, most: int) -> list[tuple[int, int, int, int]]:
    """A channel's characters with healing to tell: the id, server and owner of each, and whether it is whole."""
    query = "SELECT id, guild_id, owner_id, due IS NULL FROM characters WHERE untold AND channel_id IS ? LIMIT ?"
    return db.execute(query, [channel, most]).fetchall()


def mark_told(db: Db, channel: int | None, most: int = -1) -> None:
    found = "SELECT id FROM characters WHERE untold AND channel_id IS ? LIMIT ?"
    db.execute(f"UPDATE characters SET untold = 0 WHERE id IN ({found})", [channel, most])


def unhouse(db: Db, guild: int, channel: int) -> None:
    """Move a deleted thread's reminders to its table's channel. A deleted table's are left with no channel."""
    db.execute(
        "UPDATE characters SET channel_id = nullif(table_id, ?) WHERE guild_id = ? AND ? IN (channel_id, table_id)",
        [channel, guild, channel],
    )


def delete(db: Db, character: int) -> None:
    db.execute("DELETE FROM characters WHERE id = ?", [character])


def player(db: Db, guild: int, user: int) -> PlayerRow:
    return PlayerRow.first(db, "guild_id = ? AND user_id = ?", guild, user) or PlayerRow(guild_id=guild, user_id=user)
