import json

from bot.engine import reserves
from bot.rules import RULESETS
from bot.store import formats


def pieces(club, channel=None):
    return {piece.name: piece for piece in club.state(channel).pieces()}


def stored(club):
    """The cast as it was last saved, by name."""
    rows = club.sql("SELECT name, ruleset, snapshot FROM cast_members")
    return {name: reserves.main_piece(formats.unpack(RULESETS[game].state, blob)) for name, game, blob in rows}


def rows(club):
    return club.sql("SELECT * FROM cast_members ORDER BY id"), club.sql("SELECT * FROM cast_clocks")


async def log_of(club, person, **options):
    files = club.files(await person.slash("fight log", **options))
    return next(json.loads(content) for name, content in files.items() if name.endswith(".json"))


async def road(club, **start):
    """Bert drives the Bentley with Jake beside him. Otto drives the Baron's Mercedes."""
    await club.gm.does("radio start", **start)
    await club.gm.does("radio vehicle", name="Bentley", **{"class": "medium"})
    for player, name, seat in ((club.ann, "Jake", "passenger"), (club.bob, "Bert", "driver")):
        await player.does("radio character", name=name)
        await player.does("radio join", character=name, vehicle="Bentley", seat=seat)
    await club.gm.does("radio vehicle", name="Mercedes", side="villains", **{"class": "heavy"})
    await club.gm.does("radio npc", name="Baron", vehicle="Mercedes", seat="passenger", wounds=8)
    await club.gm.does("radio npc", name="Otto", vehicle="Mercedes", seat="driver")


async def brawl(club, *npcs, **start):
    """Ann's Pongo against some Drones NPCs, who wait for the GM's choices."""
    await club.gm.does("drones start", autopilot=False, **start)
    await club.ann.slash("drones character", name="Pongo")
    await club.ann.does("drones join", character="Pongo")
    for name in npcs:
        await club.gm.does("drones npc", name=name)
