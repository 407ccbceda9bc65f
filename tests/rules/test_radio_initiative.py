from tests.rules.road import begin, cast, drive, heroes, order, passes, squad, vehicle
from tests.rules.script import piece, roll


async def test_a_player_beats_an_npc_on_a_tie_and_tied_npcs_keep_joining_order(club):
    await club.gm.does("radio start")
    await squad(club, "Zebras", crew=2)
    await squad(club, "Apes")
    await vehicle(club.ann, "Car")
    await club.ann.does("radio character", name="Jake")
    await club.ann.does("radio join", character="Jake")
    await begin(club, "3 3 3 3")
    assert order(club) == ["Jake", "Zebras drivers", "Zebras passengers", "Apes drivers"]


async def test_tied_players_roll_again_and_the_highest_tie_is_settled_first(club):
    await cast(club, "Ada", "Ben", "Cy")
    # Ben and Cy tie on 5, then on 4, then part. Only then do Jake and Ada, whose 6 cannot lift her past Rex.
    await begin(club, "2 2 5 5 3   4 4   1 2   3 6")
    assert order(club) == ["Cy", "Ben", "Rex", "Ada", "Jake"]


async def test_the_unconscious_roll_none_and_a_latecomer_waits_for_the_next_round(club):
    await cast(club, "Ada")
    await club.gm.does("gm damage", target="Ada", amount=4)
    await begin(club, "6 1")
    await drive(club)
    await club.bob.does("radio character", name="Ben")
    await club.bob.does("radio join", character="Ben")
    await passes(club, 2, "15 15  10 10")
    await passes(club, 2, "2 4 6")
    assert order(club) == ["Ben", "Rex", "Jake"]


async def test_driving_choices_stay_unseen_until_all_are_in(club):
    await heroes(club)
    await squad(club, count=2)
    await begin(club)
    assert not (await club.gm.click("Reckless", under="Bikers")).posts
    assert piece(club, "Bikers 1").driving == "standard"
    await roll(club, "6  15 15  10 10", club.ann.click("Standard", under="Jake"))
    assert [piece(club, name).driving for name in ("Car", "Bikers 1", "Bikers 2")] == [
        "standard",
        "reckless",
        "reckless",
    ]
