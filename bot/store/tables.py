"""Servers, their tables, and the dice entered in each channel."""

import json
from dataclasses import dataclass

from bot.store.rows import Db, Row

REAL_TIME = 1000  # a clock's speed is in game milliseconds to a real second


@dataclass(kw_only=True)
class TableRow(Row):
    TABLE = "tables"
    id: int
    guild_id: int
    parent_id: int | None = None
    gms: str = "[]"
    rules: str = "{}"
    speed: int = REAL_TIME
    set_at: int = 0  # the real time of the clock's last change of speed
    set_to: int = 0  # and the game time then


def get(db: Db, table: int) -> TableRow | None:
    return TableRow.first(db, "id = ?", table)


def of_guild(db: Db, guild: int) -> list[TableRow]:
    return TableRow.select(db, "guild_id = ?", guild)


def gm_role(db: Db, guild: int) -> int | None:
    return next((role for (role,) in db.execute("SELECT gm_role FROM servers WHERE guild_id = ?", [guild])), None)


def set_gm_role(db: Db, guild: int, role: int | None) -> None:
    if role:
        db.execute("REPLACE INTO servers VALUES (?, ?)", [guild, role])
    else:
        db.execute("DELETE FROM servers WHERE guild_id = ?", [guild])


def entered_dice(db: Db, channel: int) -> list[int]:
    found = db.execute("SELECT results FROM entered_dice WHERE channel_id = ?", [channel]).fetchone()
    return json.loads(found[0]) if found else []


def enter_dice(db: Db, guild: int, channel: int, results: list[int]) -> None:
    if results:
        db.execute("REPLACE INTO entered_dice VALUES (?, ?, ?)", [channel, guild, json.dumps(results)])
    else:
        db.execute("DELETE FROM entered_dice WHERE channel_id = ?", [channel])


def channels_in_use(db: Db, guild: int) -> list[int]:
    query = """SELECT id FROM tables WHERE guild_id = :guild
        UNION SELECT channel_id FROM fights WHERE guild_id = :guild AND running
        UNION SELECT channel_id FROM characters WHERE guild_id = :guild AND channel_id IS NOT NULL"""
    return [channel for (channel,) in db.execute(query, {"guild": guild})]


def forget_party(db: Db, table: int) -> None:
    db.execute("DELETE FROM parties WHERE table_id = ?", [table])


def forget_steps(db: Db, channel: int) -> None:
    """Delete a channel's undo steps, and those made in its threads outside fights, which may hold its cast."""
    db.execute("DELETE FROM steps WHERE channel_id = ?", [channel])
    db.execute("DELETE FROM steps WHERE table_id = ? AND snapshot IS NULL", [channel])


def silence(db: Db, guild: int, channel: int) -> None:
    """Stop sending reminders to this channel."""
    db.execute("UPDATE characters SET channel_id = NULL WHERE guild_id = ? AND channel_id = ?", [guild, channel])


def known_servers(db: Db) -> set[int]:
    holders = ("tables", "characters", "players", "scenarios", "servers")
    query = " UNION ".join(f"SELECT DISTINCT guild_id FROM {table}" for table in holders)
    return {guild for (guild,) in db.execute(query)}


def removals(db: Db) -> dict[int, int]:
    """The servers that the bot is out of, and when each removal was first noticed."""
    return dict(db.execute("SELECT guild_id, noticed_at FROM removals"))


def note_removal(db: Db, guild: int, now: int) -> None:
    """Record that the bot is out of a server, and pause its deadlines, since no one there can press a button."""
    db.execute("INSERT OR IGNORE INTO removals VALUES (?, ?)", [guild, now])
    db.execute("UPDATE fights SET due_at = NULL, paused_at = ? WHERE guild_id = ? AND due_at", [now, guild])


def note_return(db: Db, guild: int) -> None:
    db.execute("DELETE FROM removals WHERE guild_id = ?", [guild])


def removed_before(db: Db, moment: int) -> int | None:
    """One of the servers whose removal was noticed by then, if there is any."""
    found = db.execute("SELECT guild_id FROM removals WHERE noticed_at <= ? LIMIT 1", [moment]).fetchone()
    return found[0] if found else None
