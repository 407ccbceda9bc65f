"""Removing every trace of a server or a user."""

from bot.store.rows import Db


def server(db: Db, guild: int) -> None:
    keyed = "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE c.name = 'guild_id'"
    for (table,) in db.execute(keyed).fetchall():
        db.execute(f"DELETE FROM {table} WHERE guild_id = ?", [guild])


def user(db: Db, user: int) -> None:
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
