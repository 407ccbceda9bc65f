"""Rows as dataclasses whose fields are the columns."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar, Self

Db = sqlite3.Connection
OF_RULESETS = "ruleset IN (SELECT value FROM json_each(?))"


@dataclass(kw_only=True)
class Row:
    TABLE: ClassVar[str]

    @classmethod
    def select(cls, db: Db, where: str, *values: object) -> list[Self]:
        names, query = cls.selection()
        return [cls(**dict(zip(names, row, strict=True))) for row in db.execute(query + where, values)]

    @classmethod
    @cache
    def selection(cls) -> tuple[list[str], str]:
        """The columns' names, and a query for them that lacks only its condition."""
        names = [field.name for field in fields(cls)]
        return names, f"SELECT {', '.join(names)} FROM {cls.TABLE} WHERE "

    @classmethod
    def first(cls, db: Db, where: str, *values: object) -> Self | None:
        return next(iter(cls.select(db, f"{where} LIMIT 1", *values)), None)

    def put(self, db: Db) -> int:
        """Insert or replace the row, and return its id. An id of 0 is left for SQLite to choose."""
        values = {name: value for name, value in vars(self).items() if name != "id" or value}
        query = f"REPLACE INTO {self.TABLE} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        return db.execute(query, [*values.values()]).lastrowid or 0


def columns(db: Db, table: str, key: dict[str, Any]) -> dict[str, Any] | None:
    """The row with this key in any table, by column, as undo stores it."""
    found = db.execute(f"SELECT * FROM {table} WHERE {matching(key)}", key)
    row = found.fetchone()
    return dict(zip([column[0] for column in found.description], row, strict=True)) if row else None


def delete(db: Db, table: str, key: dict[str, Any]) -> None:
    db.execute(f"DELETE FROM {table} WHERE {matching(key)}", key)


def insert(db: Db, table: str, values: dict[str, Any]) -> None:
    """Insert a row. Unlike `put`, it never pushes out a row that has the same name."""
    db.execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES (:{', :'.join(values)})", values)


def matching(key: dict[str, Any]) -> str:
    return " AND ".join(f"{column} = :{column}" for column in key)


@contextmanager
def savepoint(db: Db) -> Iterator[None]:
    """Roll back what was done inside if it raises, and leave the rest of the transaction alone."""
    db.execute("SAVEPOINT part")
    try:
        yield
    except Exception:
        if db.in_transaction:
            db.execute("ROLLBACK TO part")
        raise
    finally:
        if db.in_transaction:
            db.execute("RELEASE part")
