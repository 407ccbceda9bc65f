"""Small fights in which Ann plays Jake and Bob plays Bert, and ways to look at them."""

import json
import sqlite3
from contextlib import closing

import discord

from bot.referee.records.entries import Entry
from bot.rules import RULESETS
from bot.store import formats
from tests.club import parts

HOUR, DAY = 3600, 86400


async def radio(club, *, medium="land", **start):
    """Each drives a car. Boss drives a lorry."""
    await club.gm.does("radio start", **start)
    for player, name, car in ((club.ann, "Jake", "Car"), (club.bob, "Bert", "Van")):
        await player.does("radio character", name=name, weapons="pistol +3")
        await player.does("radio vehicle", name=car, medium=medium, **{"class": "medium"})
        await player.does("radio join", character=name, vehicle=car)
    await club.gm.does("radio vehicle", name="Lorry", side="villains", **{"class": "heavy"})
    await club.gm.does("radio npc", name="Boss", vehicle="Lorry")


async def drones(club, **start):
    await club.gm.does("drones start", **start)
    for player, name in ((club.ann, "Jake"), (club.bob, "Bert")):
        await player.does("drones character", name=name)
        await player.does("drones join", character=name)
    await club.gm.does("drones npc", name="Boss")


async def who(club, **start):
    """The order needs no dice: Jake, Bert, Boss. Boss's armour leaves him no AP, so he never acts."""
    await club.gm.does("who start", **start)
    for player, name, dex in ((club.ann, "Jake", "20"), (club.bob, "Bert", "15")):
        await player.does("who character", name=name, dex=dex, weapons="dagger V")
        await player.does("who join", character=name)
    await club.gm.does("who npc", name="Boss", dex="I", end="30", armour="1d6 penalty 4")


async def any_game(club, **start):
    """The order needs no dice: Jake, Bert, Boss."""
    await club.gm.does("any start", **start)
    for player, name, initiative in ((club.ann, "Jake", "20"), (club.bob, "Bert", "15")):
        await player.does("any character", name=name, initiative=initiative, moves="Sword: d20+5 vs AC for 1")
        await player.does("any join", character=name)
    await club.gm.does("any npc", name="Boss", hp="99", initiative="1", stats="AC 12", moves="Slap: d100 <= 50 for 1")


SCENES = {"any": any_game, "radio": radio, "drones": drones, "who": who}


async def begun(club, scene, *dice, **start):
    await scene(club, **start)
    if dice:
        await club.dice(*dice)
    return await club.gm.click("Begin")


def manager(club):
    role = club.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    return club.person("manager", roles=[role])


def fight_id(club, channel=None):
    return club.sql("SELECT id FROM fights WHERE channel_id = ?", (channel or club.channel).id)[0][0]


def choices(club, name):
    """What the log says that they chose: the option, its target, and who answered."""
    entries = [formats.unpack(Entry, blob) for (blob,) in club.sql("SELECT entry FROM log WHERE NOT undone")]
    return [tuple(rest) for entry in entries for who_chose, *rest in entry.choices if who_chose == name]


def waiting(club, channel=None):
    """The names over the newest buttons."""
    headings = [part["content"] for part in parts(club.last(channel), 10) if "> · " in part["content"]]
    return [heading.split("**")[1] for heading in headings]


def world(club):
    """All that undo must put back: fights, characters with their timers, and entered dice."""
    rows = club.sql("SELECT ruleset, running, snapshot, due_at IS NULL FROM fights ORDER BY id")
    columns = "id, record, table_id, channel_id, fight_id, hurt, rested, last_point, due, due_at"
    return {
        "fights": [(on, formats.unpack(RULESETS[name].state, blob).model_dump(), due) for name, on, blob, due in rows],
        "characters": [
            (key, json.loads(record), *rest) for key, record, *rest in club.sql(f"SELECT {columns} FROM characters")
        ],
        "dice": club.dice_left(),
    }


def keep(club):
    """Returns a function that puts the database back as it is now."""
    with closing(sqlite3.connect(club.database)) as live:
        image = club.dump()
        names = {name: len(live.execute(f"SELECT * FROM {name}").description) for name in image}

    def restore():
        with closing(sqlite3.connect(club.database)) as live, live:
            live.execute("PRAGMA synchronous = OFF")
            for name, width in names.items():
                live.execute(f"DELETE FROM {name}")
                live.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * width)})", image[name])

    return restore
