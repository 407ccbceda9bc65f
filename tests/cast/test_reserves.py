"""Reserves, and the party of a draft: players learn of neither until they arrive."""

import random

from bot.engine.simulation import Simulation
from bot.rules import RULESETS
from tests.cast.helpers import brawl, log_of, pieces, road, stored


async def seen_by(club, player):
    """All that a player can find out by asking."""
    offered = [
        await player.suggestions(command, option)
        for command, option in (
            ("fight log", "episode"),
            ("fight autopilot", "who"),
            ("character show", "name"),
            ("drones contest", "theirs"),
            ("check", "against"),
        )
    ]
    said = [
        (await player.slash(command, **options)).private
        for command, options in (
            ("character show", {"name": "Spod"}),
            ("character list", {}),
            ("recovery status", {}),
            ("fight leave", {"character": "Spod"}),
            ("table show", {}),
        )
    ]
    return offered, said, await log_of(club, player), [m.id for m in club.messages() if not m.is_ephemeral]


async def play_round(club):
    await club.dice(5, 5, 5, 5)
    await club.gm.does("gm skip", who="Pongo, villains")


async def test_a_reserve_leaves_no_trace_until_its_round(club):
    gm = club.gm
    await brawl(club, "Spode")
    await gm.does("cast keep", who="Spode")
    await gm.does("fight end")
    await brawl(club, "Oates")
    await gm.does("fight begin")
    before = await seen_by(club, club.ann)
    assert "round" in await gm.refused("cast bring", who="Spode", round=1)
    await gm.does("cast bring", who="Spode", round=9)
    await gm.does("gm undo")
    await gm.does("cast bring", who="Spode", round=9)
    await gm.does("cast bring", who="Spode", round=3)
    assert await seen_by(club, club.ann) == before
    assert "round 3" in (await gm.slash("cast list")).private

    await club.restart()
    await play_round(club)
    assert (club.state().round, "Spode" in pieces(club)) == (2, False)
    await play_round(club)
    assert (club.state().round, "Spode" in pieces(club)) == (3, True)
    await gm.does("gm damage", target="Spode", amount=2)
    await gm.does("gm reserve", who="villains")
    assert club.state().outcome.winner == "heroes"
    assert stored(club)["Spode"].harm
    assert club.sql("SELECT fight_id FROM cast_members") == [(None,)]


async def test_a_vehicle_waits_with_its_crew_and_never_with_a_player(club):
    gm = club.gm
    await road(club)
    assert "player" in await gm.refused("gm reserve", who="Mercedes, Bentley")
    await gm.does("gm reserve", who="villains")
    assert pieces(club).keys() == {"Bentley", "Jake", "Bert"}
    assert "aboard Mercedes" in await gm.refused("cast bring", who="Baron")
    assert "already" in await gm.refused("cast bring", who="Jake")
    await gm.does("cast keep", who="Baron")
    await gm.does("cast bring", who="Mercedes")
    now = pieces(club)
    assert (now["Mercedes"].driver, now["Mercedes"].passengers) == (now["Otto"].id, (now["Baron"].id,))
    await gm.does("gm damage", target="Baron", amount=2)
    assert "6/8" in (await gm.slash("cast list")).private
    await gm.does("fight end")
    assert stored(club)["Baron"].condition.wounds_taken == 2


async def test_a_drafts_party_is_only_listed_and_joins_at_reveal(club):
    gm = club.gm
    await brawl(club, "Oates")
    await club.bob.does("drones character", name="Bingo")
    await club.bob.does("drones join", character="Bingo")
    await gm.does("fight end")
    before = await seen_by(club, club.ann)
    await gm.does("drones start", title="Ambush", draft=True)
    await gm.does("drones npc", name="Spode")
    await gm.does("gm reserve", who="Spode", round=2)
    await gm.does("cast bring", who="party")
    assert "already" in await gm.refused("cast bring", who="Pongo")
    assert await seen_by(club, club.ann) == before

    there = await club.thread()
    await gm.at(there).does("drones start")
    await club.bob.at(there).does("drones join", character="Bingo")
    revealed = await gm.does("fight reveal")
    assert (revealed.pings, len(revealed.posts), [*pieces(club)]) == ({club.ann.id}, 1, ["Pongo"])
    assert "Bingo stays out" in revealed.private
    assert "Spode" not in revealed.public + str(await log_of(club, club.ann))
    await club.ann.does("fight leave")


async def test_the_odds_count_a_reserve_that_has_a_round(club):
    def heroes_wins():
        simulation = Simulation(RULESETS["drones"], club.state(), random.Random(1))
        for _ in range(40):
            simulation.play_once()
        return simulation.odds.wins.get("heroes", 0)

    await brawl(club, "Oates")
    await club.gm.does("drones npc", name="Spode", vim=5, count=3)
    await club.gm.does("gm reserve", who="every Spode")
    alone = heroes_wins()
    await club.gm.does("cast bring", who="every Spode", round=1)
    assert heroes_wins() < 4 < 10 < alone  # an even match, until three far stronger men walk in
