"""Each channel's running or last fight, its log, and the set-ups that GMs have saved."""

import json
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.store.rows import OF_RULESETS, Db, Row


@dataclass(kw_only=True)
class FightRow(Row):
    TABLE = "fights"
    id: int = 0
    guild_id: int
    channel_id: int
    table_id: int
    gm_id: int | None
    ruleset: str
    running: int = True
    snapshot: bytes = b""
    opening: bytes | None = None  # the snapshot as it was at Begin
    prompts: str = "{}"  # the tickets of those that are open
    last_prompt: int = 0
    last_entry: int = 0
    active_at: int = 0
    paused_at: int | None = None
    due_at: int | None = None
    draft: int = False


@dataclass(kw_only=True)
class LogRow(Row):
    TABLE = "log"
    fight_id: int
    number: int
    guild_id: int
    user_id: int | None
    made_at: int
    undone: int = False
    entry: bytes


@dataclass(kw_only=True)
class ScenarioRow(Row):
    TABLE = "scenarios"
    guild_id: int
    name: str
    ruleset: str
    snapshot: bytes
    table_id: int


def after(last: int) -> int:
    """The next id for a button. It leaps, or ids would be given out again once a backup is restored."""
    return last + 1 + secrets.randbelow(10**6)


def fresh_id(db: Db) -> int:
    last = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'fights'").fetchone()
    return after(last[0] if last else 0)


def get(db: Db, fight: int) -> FightRow | None:
    return FightRow.first(db, "id = ?", fight)


def in_channel(db: Db, channel: int) -> FightRow | None:
    return FightRow.first(db, "channel_id = ?", channel)


def at_table(db: Db, guild: int, table: int) -> list[FightRow]:
    return FightRow.select(db, "guild_id = ? AND ? IN (table_id, channel_id)", guild, table)


def due(db: Db, now: int, most: int, rulesets: Iterable[str]) -> list[FightRow]:
    """The fights of those rulesets whose deadline has passed, the longest overdue first."""
    return FightRow.select(
        db, f"due_at <= ? AND {OF_RULESETS} ORDER BY due_at LIMIT ?", now, json.dumps([*rulesets]), most
    )


def update(db: Db, row: FightRow) -> None:
    """Save the columns that change in play. Leaving out the rest spares every press their indexes."""
    db.execute(
        """UPDATE fights SET running = :running, snapshot = :snapshot, opening = :opening, prompts = :prompts,
        last_prompt = :last_prompt, last_entry = :last_entry, active_at = :active_at, paused_at = :paused_at,
        due_at = :due_at, draft = :draft WHERE id = :id""",
        vars(row),
    )


def set_aside(db: Db, fight: int) -> None:
    """Stop looking at a fight's deadline."""
    db.execute("UPDATE fights SET due_at = NULL WHERE id = ?", [fight])


def clear_log(db: Db, fight: int) -> None:
    db.execute("DELETE FROM log WHERE fight_id = ?", [fight])


def delete(db: Db, fight: int) -> None:
    clear_log(db, fight)
    db.execute("DELETE FROM fights WHERE id = ?", [fight])


def log(db: Db, fight: int) -> list[LogRow]:
    return LogRow.select(db, "fight_id = ? ORDER BY number", fight)


def latest_entries(db: Db, fight: int, most: int) -> list[LogRow]:
    """The last entries of a fight's log, oldest first."""
    return LogRow.select(db, "fight_id = ? ORDER BY number DESC LIMIT ?", fight, most)[::-1]


def log_backwards(db: Db, fight: int, most: int) -> Iterator[tuple[int, int, int | None, bool, bytes]]:
    """Each entry's number, time, user, whether it is undone, and itself, newest first. Each is read only if wanted."""
    query = "SELECT number, made_at, user_id, undone, entry FROM log WHERE fight_id = ? ORDER BY number DESC LIMIT ?"
    return db.execute(query, [fight, most])


def mark_undone(db: Db, channel: int, number: int) -> None:
    fight = "(SELECT id FROM fights WHERE channel_id = ?)"
    db.execute(f"UPDATE log SET undone = 1 WHERE fight_id = {fight} AND number = ?", [channel, number])


def scenarios(db: Db, guild: int) -> list[ScenarioRow]:
    return ScenarioRow.select(db, "guild_id = ? ORDER BY name", guild)


def delete_scenario(db: Db, row: ScenarioRow) -> None:
    db.execute("DELETE FROM scenarios WHERE guild_id = ? AND name = ?", [row.guild_id, row.name])
