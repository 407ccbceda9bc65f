import pytest

from tests.rules.road import begin, cast, drive, heroes, offers, passes, squad
from tests.rules.script import piece, roll

UNHURT = {"wounds_taken": 0, "piercing_dots": 0, "dead": False}


@pytest.mark.parametrize("medium", ["air", "undersea", "space"])
async def test_after_an_attack_they_try_at_once_in_initiative_order(club, medium):
    await cast(club, "Ada", car={"medium": medium, "size": "light"}, bail=3)
    await begin(club, "1 2 6")
    await drive(club, jake="Reckless", dice="6  15 15  12 10")
    await club.gm.does("gm damage", target="Car", amount=2)
    shot = await roll(club, "15 1", club.gm.click("Pistol"))
    assert (offers(shot), shot.pings) == (["Bail out"], {club.bob.id})
    assert "+1 bail −2 reckless passenger = 11" in (await roll(club, "12", club.bob.click("Bail out"))).public
    recap = await roll(club, "12", club.ann.click("Bail out"))
    assert "+3 bail −3 reckless driver = 12" in recap.public
    assert club.state().outcome.winner == "villains"
    assert await club.ann.condition("Jake") == UNHURT
    assert (await club.bob.condition("Ada"))["dead"]


async def test_after_a_manoeuvre_they_try_on_their_turn_while_the_others_play_on(club):
    await cast(club, car={"medium": "air"})
    await begin(club, "1 6")
    falling = await drive(club, "6  15  2 6  10", jake="Escape")
    assert offers(falling) == ["Other", "Pass"]  # Rex has nothing to shoot at
    await passes(club, 1)
    recap = await roll(club, "12", club.ann.click("Bail out"))
    assert "+1 bail −1 driver = 12" in recap.public
    assert await club.ann.condition("Jake") == UNHURT


async def test_one_whom_the_overflow_knocks_out_cannot_try(club):
    await cast(club, "Ada", car={"medium": "air"})
    await begin(club, "1 6 2")
    shown = await roll(club, "", club.gm.slash("gm damage", target="Car", amount=14))
    assert piece(club, "Ada").dead
    assert "Ada dead" in shown.public  # with no bar
    assert shown.pings == {club.ann.id}


async def test_henchmen_do_not_try_and_their_pool_loses_four_a_head(club):
    await heroes(club, car={"medium": "air"})
    await squad(club, count=2, crew=2)
    await begin(club, "6 2 1")
    await roll(club, "", club.gm.slash("gm damage", target="Bikers 1", amount=5))
    assert piece(club, "Bikers").pool == 16 - 8


async def test_a_rams_cost_waits_for_the_targets_bail_out_and_autopilot_always_tries(club):
    planes = {"medium": "air", "size": "light", "mounted": "cannon"}
    await cast(club, car=planes, van=planes, autopilot=True)
    await begin(club)
    await drive(club)
    rammed = await roll(club, "15 1  20", club.ann.click("Ram"))
    assert rammed.public.index("Rex bails out") < rammed.public.index("Car is going down")
    await roll(club, "2", club.ann.click("Bail out"))
    assert club.state().outcome.winner == ""
    assert (await club.ann.condition("Jake"))["dead"]
