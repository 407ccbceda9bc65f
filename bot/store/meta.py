"""What the process remembers about itself."""

from bot.store.rows import Db


def get(db: Db, key: str) -> str | None:
    return next((value for (value,) in db.execute("SELECT value FROM meta WHERE key = ?", [key])), None)


def under(db: Db, prefix: str) -> dict[str, str]:
    """The values whose keys begin with `prefix`, by the rest of each key."""
    found = db.execute("SELECT key, value FROM meta WHERE instr(key, ?) = 1", [prefix])
    return {key.removeprefix(prefix): value for key, value in found}


def put(db: Db, key: str, value: str | None) -> None:
    """Store a value. None deletes it."""
    if value is None:
        db.execute("DELETE FROM meta WHERE key = ?", [key])
    else:
        db.execute("REPLACE INTO meta VALUES (?, ?)", [key, value])
