"""Servers, their tables, and the dice entered in each channel."""

import json
from dataclasses import dataclass

from bot.store.rows import Db, Row

REAL_TIME = 1000


@dataclass(kw_only=True)
class TableRow(Row):
    TABLE = "tables"
    id: int
    guild_id: int
    parent_id: int | None = None
    gms: str = "[]"
    rules: str = "{}"
    speed: int = REAL_TIME
    set_at: int = 0
    set_to: int = 0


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
