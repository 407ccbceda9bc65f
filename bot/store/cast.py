"""Each table's cast, and the clock that it heals on."""

from dataclasses import dataclass

from bot.store.fights import FightRow
from bot.store.rows import Db, Row


@dataclass(kw_only=True)
class CastRow(Row):
    TABLE = "cast_members"
    id: int = 0
    guild_id: int
    table_id: int
    name: str
    side: str
    ruleset: str
    fight_id: int | None = None
    crew: str = "[]"
    hurt: int = 0
    rested: int = 0
    last_point: int = 0
    stowed: int = 0
    snapshot: bytes = b""
    aftermath: str | None = None


@dataclass(kw_only=True)
class ClockRow(Row):
    TABLE = "cast_clocks"
    table_id: int
    guild_id: int
    skipped: int = 0
    reset: int | None = None


def get(db: Db, member: int) -> CastRow | None:
    return CastRow.first(db, "id = ?", member)


def names(db: Db, table: int) -> dict[int, str]:
    return dict(db.execute("SELECT id, name FROM cast_members WHERE table_id = ?", [table]))


def at_table(db: Db, table: int) -> list[CastRow]:
    return CastRow.select(db, "table_id = ? ORDER BY name", table)


def in_fight(db: Db, fight: int) -> list[CastRow]:
    return CastRow.select(db, "fight_id = ?", fight)


def drafts_holding_any(db: Db) -> list[FightRow]:
    return FightRow.select(db, "draft AND id IN (SELECT fight_id FROM cast_members)")


def carrying(db: Db, table: int, rider: str) -> list[CastRow]:
    """The vehicles that remember a rider, who is given as stored."""
    return CastRow.select(db, "table_id = ? AND instr(crew, ?)", table, rider)


def delete(db: Db, member: int) -> None:
    db.execute("DELETE FROM cast_members WHERE id = ?", [member])


def free(db: Db, fight: int) -> None:
    db.execute("UPDATE cast_members SET fight_id = NULL WHERE fight_id = ?", [fight])


def disband(db: Db, table: int) -> None:
    db.execute("DELETE FROM cast_members WHERE table_id = ?", [table])
    db.execute("DELETE FROM cast_clocks WHERE table_id = ?", [table])


def clock(db: Db, guild: int, table: int) -> ClockRow:
    return ClockRow.first(db, "table_id = ?", table) or ClockRow(table_id=table, guild_id=guild)
