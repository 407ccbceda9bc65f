"""Rows as dataclasses whose fields are the columns."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import ClassVar, Self

Db = sqlite3.Connection
OF_RULESETS = "ruleset IN (SELECT value FROM json_each(?))"


@dataclass(kw_only=True)
class Row:
    TABLE: ClassVar[str]

    @classmethod
    def select(cls, db: Db, where: str, *values: object) -> list[Self]:
        names = [field.name for field in fields(cls)]
        found = db.execute(f"SELECT {', '.join(names)} FROM {cls.TABLE} WHERE {where}", values)
        return [cls(**dict(zip(names, row, strict=True))) for row in found]

    @classmethod
    def first(cls, db: Db, where: str, *values: object) -> Self | None:
        return next(iter(cls.select(db, f"{where} LIMIT 1", *values)), None)

    def put(self, db: Db) -> int:
        """Inserts or replaces. An id of 0 is left for SQLite to choose."""
        values = {name: value for name, value in vars(self).items() if name != "id" or value}
        query = f"REPLACE INTO {self.TABLE} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        return db.execute(query, [*values.values()]).lastrowid or 0


@contextmanager
def savepoint(db: Db) -> Iterator[None]:
    """An exception undoes what was done inside, and nothing else."""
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
