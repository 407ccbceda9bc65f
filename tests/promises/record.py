"""Records this release for every later one to open: uv run python -m tests.promises.record NAME"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

import simcord

from bot.chat.client import Fracas
from bot.rules import RULESETS, scenarios
from tests.club import Club
from tests.promises import names
from tests.promises.world import RELEASES, build, command_tree


async def wound_patients(club, ward):
    """Each is left one hour into its healing."""
    await ward.gm.does("table gm", user=ward.gm.member)
    await ward.gm.does("table rule", name="drones.out_at", value="-8")
    await ward.bob.does("recovery reminders", when="every")
    await ward.bob.does("radio character", name="Stabbed")
    await ward.bob.does("drones character", name="Biffed")
    await ward.bob.does("who character", name="Zapped", end="V")
    await ward.gm.does("gm damage", target="Stabbed", amount=2, kind="piercing")
    await ward.gm.does("gm damage", target="Biffed", amount=6)
    await ward.gm.does("gm damage", target="Zapped", amount=10)
    await club.wait(3600)


async def radio(table):
    """Jake has chosen Standard in secret, and the GM has yet to choose."""
    await table.gm.does("radio start")
    await table.ann.does("radio character", name="Jake", weapons="pistol +3")
    await table.ann.does("radio vehicle", name="Bike", **{"class": "light"})
    await table.ann.does("radio join", character="Jake")
    await table.gm.does("radio squad", name="Bikers", mounted="machine gun", **{"class": "light"})
    await table.gm.does("fight save", name="Ambush")
    await table.gm.does("gm dice", results="6 1  6  15 15 12 10  15 1")
    await table.gm.click("Begin")
    await table.ann.click("Standard", under="Jake")
    return table.gm.button("Standard", under="Bikers")[1]


async def drones(table):
    """The second round of the book's punch-up."""
    await table.gm.does("drones start")
    await table.ann.does("drones character", name="Fred")
    await table.ann.does("drones join", character="Fred")
    await table.gm.does("drones npc", name="Bill", skills="boxing +1")
    await table.gm.does("gm dice", results="7 5  3 8")
    await table.gm.click("Begin")
    await table.ann.click("Strike")
    return table.ann.button("Strike")[1]


async def who(table):
    """The savage has missed once, and has AP for another stab."""
    await table.gm.does("who start")
    await table.ann.does("who character", name="Savage", end="V", weapons="dagger V")
    await table.ann.does("who join", character="Savage")
    await table.gm.does("who npc", name="Artist", end="V")
    await table.gm.does("gm dice", results="12  7 12 12")
    await table.gm.click("Begin")
    await table.ann.click("Dagger")
    return table.ann.button("Dagger")[1]


async def campaign(table):
    """The Baron and his car are kept from a first episode, with 3 wounds and 4 dents. The second is still a draft."""
    await table.gm.does("radio start", title="Episode One")
    await table.gm.does("radio vehicle", name="Mercedes", side="villains", **{"class": "medium"})
    await table.gm.does("radio npc", name="Baron", vehicle="Mercedes")
    await table.gm.does("gm damage", target="Baron", amount=3)
    await table.gm.does("gm damage", target="Mercedes", amount=4)
    await table.gm.does("cast keep", who="Baron, Mercedes")
    await table.gm.does("fight end")
    await table.gm.does("radio start", title="Episode Two", draft=True)
    await table.gm.does("radio gang", name="Rats", count=3)
    await table.gm.does("gm reserve", who="Rats", round=2)


async def any_game(table):
    """Wren has a modifier, and is about to strike a kept Salamander. Two copies of it wait in reserve."""
    await table.gm.does("any start")
    await table.ann.does("any character", name="Wren", hp=12, initiative="20", moves="Dagger: d20+5 vs AC for 1d4+3")
    await table.ann.does("any join", character="Wren")
    await table.gm.does("any npc", name="Salamander", hp="20", initiative="10", stats="AC 13, armour 1")
    await table.gm.does("cast keep", who="Salamander")
    await table.gm.does("fight add", like="Salamander", name="Newt", count=2, round=3)
    await table.gm.does("fight save", name="Embers", story="Something stirs in the forge.")
    await table.gm.click("Begin")
    await table.gm.does("gm modifier", who="Wren", amount=2, reason="luck")
    await table.gm.does("gm dice", results="6 4")
    return table.ann.button("Dagger")[1]


async def scenario_files(club, gm):
    """One of each game, as /fight export gives it."""
    titles = ["Embers", *(next(iter(scenarios(game))) for game in RULESETS)]
    answers = [await gm.slash("fight export", scenario=title) for title in titles]
    return {name: text.decode() for answer in answers for name, text in club.files(answer).items()}


async def record(folder):
    folder.mkdir(parents=True)  # a recorded release is never recorded again
    with tempfile.TemporaryDirectory() as scratch:
        database = Path(scratch) / "fracas.db"
        async with simcord.run(Fracas(database, shard_count=1)) as env:
            try:
                club = Club(env, database)
                world = build(club)
                await wound_patients(club, world.ward)
                buttons = {play.__name__: await play(getattr(world, play.__name__)) for play in (radio, drones, who)}
                buttons["any"] = await any_game(world.any)
                await campaign(world.ward)
                exports = {name: await world.ward.bob.export(name) for name in ("Stabbed", "Biffed", "Zapped")}
                env.inject_error("POST", "/channels/*/messages", status=503)
                await world.who.gm.does("fight status")  # so that a message is still owed
                facts = {"buttons": buttons, "exports": exports, "commands": command_tree(env.bot)}
                facts["scenario files"] = await scenario_files(club, world.any.gm)
                club.sql("VACUUM INTO ?", str(folder / "fracas.sqlite3"))
            finally:
                await env.bot.close_store()
    (folder / "names.txt").write_text("".join(f"{line}\n" for line in names.todays()))
    (folder / "release.json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    asyncio.run(record(RELEASES / sys.argv[1]))
