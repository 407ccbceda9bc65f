import json
import sqlite3
from contextlib import closing, contextmanager

import discord

from bot.referee.call import Call, Caller
from bot.store.files import migrations
from tests.club import text_of

MINUTE, HOUR, DAY = 60, 3600, 86400


async def claim(gm):
    await gm.does("table gm", user=gm.member)


async def clubbed(club, player, name, wounds):
    """A radio character with that many ordinary wounds, which heal one a day."""
    gm = club.gm.at(player.channel)
    await gm.slash("table gm", user=gm.member)
    await player.does("radio character", name=name, wounds=8)
    await gm.does("gm damage", target=name, amount=wounds)


async def wounds(player, name):
    return (await player.condition(name))["wounds_taken"]


async def scuffle(club, player, name, *, begin=True, **start):
    """A Drones fight of one player's character against a constable."""
    gm = club.gm.at(player.channel)
    await gm.does("drones start", **start)
    await player.slash("drones character", name=name)
    await player.does("drones join", character=name)
    await gm.does("drones npc", name="Oates")
    if begin:
        await gm.does("fight begin")


def elsewhere(club, *people):
    """The same people, in a channel of a new server."""
    channel = club.env.create_guild("Elsewhere").create_text_channel("there")
    return [type(each)(club, channel.guild.add_member(each.member.user), channel) for each in people]


def manager(club):
    role = club.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    return club.person("manager", roles=[role])


def dms(club, person):
    channel = club.env.backend.dm_channels.get(person.id)
    return [text_of(message) for message in club.env.backend.messages.get(channel, {}).values()]


def refuse_posts(club, channel, code=50013, status=403):
    club.env.inject_error("POST", f"/channels/{channel.id}/messages", status=status, code=code, times=None)


def as_file(data, name="character.json"):
    return name, data if isinstance(data, bytes) else json.dumps(data).encode()


@contextmanager
def bare_call():
    """For fuzzing, where a simulated server for each example would be too slow."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript(";".join(migrations()))
        yield Call(db, Caller(guild=1, channel=2, user=3), now=10**12)
