"""What the process remembers about itself."""

from bot.store.rows import Db


def get(db: Db, key: str) -> str | None:
    return next((value for (value,) in db.execute("SELECT value FROM meta WHERE key = ?", [key])), None)


def put(db: Db, key: str, value: str) -> None:
    db.execute("REPLACE INTO meta VALUES (?, ?)", [key, value])
