from tests.rules.road import begin, cast, drive, heroes, passes, squad, vehicle
from tests.rules.script import roll


async def test_a_player_beats_an_npc_on_a_tie_and_tied_npcs_keep_joining_order(club):
    await club.gm.does("radio start")
    await squad(club, "Zebras", crew=2)
    await squad(club, "Apes")
    await vehicle(club.ann, "Car")
    await club.ann.does("radio character", name="Jake")
    await club.ann.does("radio join", character="Jake")
    opening = await begin(club, "3 3 3 3")
    assert "Jake → Zebras drivers → Zebras passengers → Apes drivers" in opening.public


async def test_tied_players_roll_again_and_the_highest_tie_is_settled_first(club):
    await cast(club, "Ada", "Ben", "Cy")
    # Ben and Cy tie on 5, then on 4, then part. Only then do Jake and Ada, whose 6 cannot lift her past Rex.
    opening = await begin(club, "2 2 5 5 3   4 4   1 2   3 6")
    assert "Cy → Ben → Rex → Ada → Jake" in opening.public


async def test_the_unconscious_roll_none_and_a_latecomer_waits_for_the_next_round(club):
    await cast(club, "Ada")
    await club.gm.does("gm damage", target="Ada", amount=4)
    await begin(club, "6 1")
    await drive(club)
    await club.bob.does("radio character", name="Ben")
    await club.bob.does("radio join", character="Ben")
    await passes(club, 2, "15 15  10 10")
    second = await passes(club, 2, "2 4 6")
    assert "Ben → Rex → Jake" in second.public


async def test_driving_choices_stay_unseen_until_all_are_in(club):
    await heroes(club)
    await squad(club, count=2)
    await begin(club)
    assert not (await club.gm.click("Reckless", under="Bikers")).posts
    shown = await roll(club, "6  15 15  10 10", club.ann.click("Standard", under="Jake"))
    assert "Jake: standard · Bikers: reckless" in shown.public
