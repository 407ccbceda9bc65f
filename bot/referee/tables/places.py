"""Channels that are deleted, and servers that the bot leaves and comes back to."""

from contextlib import suppress

from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.play.releasing import abandon
from bot.referee.records.fight import Fight
from bot.store import cast, characters, episodes, fights, outbox, tables
from bot.store.fights import FightRow
from bot.store.tables import REAL_TIME


def channels_in_use(call: Call) -> list[int]:
    return tables.channels_in_use(call.db, call.caller.guild)


def channel_gone(call: Call, channel: int) -> None:
    """Clear away a deleted channel's fights, logs, cast and threads. Its characters go on healing at speed 1."""
    db = call.db
    guild = call.caller.guild
    for row in fights.at_table(db, guild, channel):
        abandon(call, row)
        outbox.clear(db, row.channel_id)
    for episode in [*episodes.in_channel(db, channel), *episodes.at_table(db, channel)]:
        if not fights.get(db, episode.id):  # one whose ruleset is not installed is left untouched
            episodes.discard(db, guild, episode.id)
    for table in tables.of_guild(db, guild):
        if table.id == channel:
            call.table_of(guild, channel).set_speed(REAL_TIME, call.now)
            call.table_of(guild, channel).set_gms([])
        elif table.parent_id == channel:
            channel_gone(call, table.id)
    cast.disband(db, channel)
    characters.unhouse(db, guild, channel)
    tables.forget_party(db, channel)
    tables.enter_dice(db, guild, channel, [])
    tables.forget_steps(db, channel)
    outbox.clear(db, channel)


def no_messages(call: Call, forum: int) -> None:
    """Stop sending reminders to a forum, which may be a table but takes no messages."""
    tables.silence(call.db, call.caller.guild, forum)


def server_gone(call: Call) -> None:
    """Note the bot's removal. All is kept, since managers invite a bot again just to mend its permissions."""
    tables.note_removal(call.db, call.caller.guild, call.now)


def server_back(call: Call) -> None:
    resume(call, call.caller.guild)


def servers_present(call: Call, guilds: set[int]) -> None:
    """Note the removals and returns that happened while the bot was down. An outage counts as present."""
    removed = tables.removals(call.db).keys()
    for guild in tables.known_servers(call.db) - guilds - removed:
        tables.note_removal(call.db, guild, call.now)
    for guild in removed & guilds:
        resume(call, guild)


def resume(call: Call, guild: int) -> None:
    """Restart a server's deadlines, each with the time left that it had at the removal."""
    tables.note_return(call.db, guild)
    for row in FightRow.select(call.db, "guild_id = ? AND running AND paused_at", guild):
        with suppress(Refusal):  # a damaged fight
            Fight(call.at(row), row).save()
