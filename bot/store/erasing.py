"""Removing every trace of a server, a user or a log. What is bulky is queued, and `sweep` does it in pieces."""

import json
from dataclasses import dataclass
from typing import Any

from bot.store import formats
from bot.store.rows import Db, Row

KEYED = "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE c.name = 'guild_id'"
KNOWN_IN = """SELECT guild_id FROM characters WHERE owner_id = :user
    UNION SELECT guild_id FROM players WHERE user_id = :user
    UNION SELECT guild_id FROM tables WHERE instr(gms, :user)"""
NOBODY = 0
DELETED_AT_ONCE = 500
SKIMMED_AT_ONCE = 2000
READ_AT_ONCE = 100
BYTES_AT_ONCE = 25_000


@dataclass(kw_only=True)
class ErasureRow(Row):
    TABLE = "erasures"
    id: int = 0
    user_id: int  # NOBODY for a whole server
    guilds: str
    places: str
    after: str = "[]"


def keyed_tables(db: Db) -> list[str]:
    """The tables whose rows name a server, but for the log. That is too big, and goes in batches."""
    return [table for (table,) in db.execute(KEYED) if table not in ("log", "discarded_logs")]


def discard_log(db: Db, guild: int, fight: int) -> None:
    db.execute("REPLACE INTO discarded_logs VALUES (?, ?)", [fight, guild])


def server(db: Db, guild: int) -> None:
    """Queue a server's erasure. What has a timer goes first, so that nothing is written behind the sweep."""
    db.execute("DELETE FROM removals WHERE guild_id = ?", [guild])
    places = [*dict.fromkeys(["fights", "characters", *keyed_tables(db)])]
    ErasureRow(user_id=NOBODY, guilds=json.dumps([guild]), places=json.dumps(places)).put(db)


def under_way(db: Db, guild: int) -> bool:
    return bool(ErasureRow.first(db, "user_id = ? AND guilds = ?", NOBODY, json.dumps([guild])))


def servers_of(db: Db, user: int) -> set[int]:
    return {guild for (guild,) in db.execute(KNOWN_IN, {"user": user})}


def user(db: Db, user: int, guilds: set[int]) -> None:
    """Erase a user, and queue the search for their id. Characters in fights are nobody's until taken out."""
    for query in (
        "DELETE FROM characters WHERE owner_id = :user AND fight_id IS NULL",
        f"UPDATE characters SET owner_id = {NOBODY} WHERE owner_id = :user",
        "DELETE FROM players WHERE user_id = :user",
        "UPDATE fights SET gm_id = NULL WHERE gm_id = :user",
        """UPDATE tables SET gms = (SELECT json_group_array(value) FROM json_each(gms) WHERE value != :user)
        WHERE instr(gms, :user)""",
        "DELETE FROM outbox WHERE lane = :user",
        # Others still need what is owed to a channel, so only the mention goes.
        "UPDATE outbox SET post = replace(post, :user, '0') WHERE instr(post, :user)",
    ):
        db.execute(query, {"user": user})
    ErasureRow(user_id=user, guilds=json.dumps([*guilds]), places=json.dumps(["log", *keyed_tables(db)])).put(db)


def strays(db: Db) -> int | None:
    """A fight that still has a forgotten user's characters."""
    found = db.execute("SELECT coalesce(fight_id, 0) FROM characters WHERE owner_id = ?", [NOBODY]).fetchone()
    return found[0] if found else None


def drop_strays(db: Db, fight: int) -> None:
    db.execute("DELETE FROM characters WHERE owner_id = ? AND coalesce(fight_id, 0) = ?", [NOBODY, fight])


def sweep(db: Db) -> bool:
    """Do one piece of the erasing that is queued. Says if there was any."""
    if discarded := db.execute("SELECT fight_id FROM discarded_logs LIMIT 1").fetchone():
        shred(db, *discarded)
        return True
    if erasure := ErasureRow.first(db, "true ORDER BY id"):
        search(db, erasure)
        return True
    return False


def shred(db: Db, fight: int) -> None:
    some = f"SELECT number FROM log WHERE fight_id = :fight LIMIT {DELETED_AT_ONCE}"
    deleted = db.execute(f"DELETE FROM log WHERE fight_id = :fight AND number IN ({some})", {"fight": fight})
    if deleted.rowcount < DELETED_AT_ONCE:
        db.execute("DELETE FROM discarded_logs WHERE fight_id = ?", [fight])


def search(db: Db, erasure: ErasureRow) -> None:
    """Walks on through a table, deleting a server's rows or blanking out a user's id.

    An @name typed into a title or a reason arrives as an id. It is looked for wherever the user is known.
    """
    guilds = json.loads(erasure.guilds)
    after = json.loads(erasure.after)
    table, *later = json.loads(erasure.places)
    info = db.execute("SELECT name, type, pk FROM pragma_table_info(?) ORDER BY pk", [table]).fetchall()
    key = ", ".join(name for name, _, pk in info if pk) or "rowid"
    texts = [name for name, kind, _ in info if kind in ("TEXT", "BLOB")]
    author = "user_id" if table == "log" else "NULL"
    onward = f"({key}) > ({', '.join('?' * len(after))})" if after else "true"
    query = f"SELECT guild_id, {author}, {key} FROM {table} WHERE {onward} ORDER BY {key} LIMIT {SKIMMED_AT_ONCE}"
    rows = db.execute(query, after).fetchall() if texts or erasure.user_id == NOBODY else []
    read = size = 0
    for guild, written_by, *after in rows:
        if written_by == erasure.user_id and guild not in guilds:  # its earlier entries were passed over
            guilds = [*guilds, guild]
            after = []
            break
        if written_by == erasure.user_id:
            db.execute("UPDATE log SET user_id = NULL WHERE fight_id = ? AND number = ?", after)
        if guild in guilds and erasure.user_id == NOBODY:
            read += 1
            db.execute(f"DELETE FROM {table} WHERE {at(key, after)}", after)
            if table in ("fights", "episodes"):
                discard_log(db, guild, after[0])
        elif guild in guilds:
            read += 1
            size += blank_out(db, table, texts, key, after, erasure.user_id)
        if read >= READ_AT_ONCE or size >= BYTES_AT_ONCE:
            break
    else:
        if len(rows) < SKIMMED_AT_ONCE:
            erasure.places = json.dumps(later)
            after = []
    erasure.guilds = json.dumps(guilds)
    erasure.after = json.dumps(after)
    erasure.put(db)
    db.execute("DELETE FROM erasures WHERE places = '[]'")


def at(key: str, values: list[Any]) -> str:
    return f"({key}) = ({', '.join('?' * len(values))})"


def blank_out(db: Db, table: str, columns: list[str], key: str, values: list[Any], user: int) -> int:
    """Takes the id out of one row, and says how big the row was."""
    there = at(key, values)
    found = db.execute(f"SELECT {', '.join(columns)} FROM {table} WHERE {there}", values).fetchone() or []
    cleaned = [without(value, str(user)) for value in found]
    if cleaned != [*found]:
        changes = ", ".join(f"{column} = ?" for column in columns)
        db.execute(f"UPDATE OR REPLACE {table} SET {changes} WHERE {there}", [*cleaned, *values])
    return sum(len(value) for value in found if value)


def without(value: Any, user: str) -> Any:
    if not isinstance(value, bytes):
        return value and value.replace(user, "0")
    try:
        text = formats.decompress(value)
    except formats.Damaged:  # which must not stand in the way
        return value
    return formats.compress(text.replace(user, "0")) if user in text else value
