"""Removing every trace of a server or a user."""

import json
from typing import Any

from bot.store import formats
from bot.store.rows import Db

KEYED = "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE c.name = 'guild_id'"
KNOWN_IN = """SELECT guild_id FROM characters WHERE owner_id = :user
    UNION SELECT guild_id FROM players WHERE user_id = :user
    UNION SELECT guild_id FROM log WHERE user_id = :user
    UNION SELECT guild_id FROM tables WHERE instr(gms, :user)"""


def server(db: Db, guild: int) -> None:
    for (table,) in db.execute(KEYED).fetchall():
        db.execute(f"DELETE FROM {table} WHERE guild_id = ?", [guild])


def servers_of(db: Db, user: int) -> set[int]:
    return {guild for (guild,) in db.execute(KNOWN_IN, {"user": user})}


def user(db: Db, user: int, guilds: set[int]) -> None:
    for query in (
        "DELETE FROM characters WHERE owner_id = :user",
        "DELETE FROM players WHERE user_id = :user",
        "UPDATE log SET user_id = NULL WHERE user_id = :user",
        "UPDATE fights SET gm_id = NULL WHERE gm_id = :user",
        """UPDATE tables SET gms = (SELECT json_group_array(value) FROM json_each(gms) WHERE value != :user)
        WHERE instr(gms, :user)""",
        "DELETE FROM outbox WHERE lane = :user",
        # Others still need what is owed to a channel, so only the mention goes.
        "UPDATE outbox SET post = replace(post, :user, '0') WHERE instr(post, :user)",
    ):
        db.execute(query, {"user": user})
    mentions(db, user, guilds)


def mentions(db: Db, user: int, guilds: set[int]) -> None:
    """An @name typed into a title or a reason arrives as an id. Unpacking every server's fights would stall play."""
    there, listed = "guild_id IN (SELECT value FROM json_each(?))", json.dumps([*guilds])
    columns = f"SELECT t.name, c.name FROM ({KEYED}) t, pragma_table_info(t.name) c WHERE c.type IN ('TEXT', 'BLOB')"
    for table, column in db.execute(columns).fetchall():
        found = db.execute(f"SELECT {column} FROM {table} WHERE {there}", [listed])
        changes = [(new, old, listed) for (old,) in found if (new := without(old, str(user))) != old]
        db.executemany(f"UPDATE OR REPLACE {table} SET {column} = ? WHERE {column} = ? AND {there}", changes)


def without(value: Any, user: str) -> Any:
    if not isinstance(value, bytes):
        return value and value.replace(user, "0")
    try:
        text = formats.decompress(value)
    except formats.Damaged:  # which must not stand in the way
        return value
    return formats.compress(text.replace(user, "0")) if user in text else value
