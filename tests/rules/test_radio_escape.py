from tests.club import markdown_of
from tests.rules.road import begin, cast, drive, heroes, order, passes, squad, vehicle
from tests.rules.script import piece, roll

MANOEUVRES = "15 15  10 10"


async def test_an_escaping_driver_is_not_asked_a_passenger_is_and_five_gets_away(club):
    await cast(club, "Ada")
    await begin(club, "6 5 1")
    assert (await drive(club, jake="Escape")).pings == {club.bob.id}
    assert "−1 passenger" in (await roll(club, "2", club.bob.click("Pistol"))).public
    await passes(club, 1, MANOEUVRES)
    recap = await passes(club, 2, "5")
    assert club.state().outcome.away == ["heroes"]
    assert "The heroes get away" in recap.public
    assert "~~" not in markdown_of(recap.posts[-1])


async def test_a_six_makes_it_a_chase_which_the_gm_can_take_up_again(club):
    await cast(club)
    await club.gm.does("gm damage", target="Car", amount=3)
    await club.gm.does("gm damage", target="Jake", amount=2)
    await begin(club)
    await drive(club, jake="Escape")
    await passes(club, 1, MANOEUVRES)
    assert "a chase, with the heroes as the quarry" in (await passes(club, 1, "6")).public
    await club.refusal(club.ann.click("Caught"))
    again = await roll(club, "1 6", club.gm.click("Caught"))
    assert "Round 2" in again.public
    assert order(club) == ["Rex", "Jake"]
    assert (piece(club, "Car").armour, piece(club, "Jake").condition.wounds_taken) == (7, 2)


async def test_the_pursued_stay_while_a_friend_fights_on(club):
    await heroes(club)
    await squad(club, count=2)
    await vehicle(club.gm, "Van", side="villains")
    await club.gm.does("radio npc", name="Rex", vehicle="Van")
    await begin(club, "6 3 1")
    await club.gm.click("Escape", under="Bikers")
    await drive(club, "6  15 15 15  10 10 10")
    await passes(club, 2, "15 15 15  10 10 10")
    await passes(club, 2, "6   6 3 1")  # one escape roll for the whole squad
    assert order(club) == ["Jake", "Bikers drivers", "Rex"]

    await club.gm.click("Escape", under="Bikers")
    await drive(club, "6  15 15 15  10 10 10", foe="Escape")
    await passes(club, 1, "15 15 15  10 10 10")
    assert "a chase, with the villains as the quarry" in (await passes(club, 1, "6 1")).public


async def test_a_latecomer_who_takes_the_wheel_does_not_manoeuvre_but_the_escape_is_still_rolled(club):
    await cast(club)
    await begin(club)
    await drive(club, jake="Escape")
    await club.bob.does("radio character", name="Ada")
    await club.bob.does("radio join", character="Ada")
    await club.gm.does("gm remove", who="Jake")
    await passes(club, 1, "15  10")
    assert piece(club, "Car").position == 0
    assert "gets away" in (await passes(club, 1, "1")).public


async def test_a_hidden_fight_stays_hidden_when_it_becomes_a_chase(club):
    await club.gm.does("radio start", hidden=True, autopilot=False)
    await vehicle(club.ann, "Car")
    await club.ann.does("radio character", name="Jake")
    await club.ann.does("radio join", character="Jake")
    await vehicle(club.gm, "Van", side="villains")
    await club.gm.does("radio npc", name="Rex", vehicle="Van", wounds=77)
    await club.gm.does("gm damage", target="Rex", amount=2, reason="a secret splinter")
    await begin(club)
    await drive(club, jake="Escape")
    await passes(club, 1, MANOEUVRES)
    recap = await passes(club, 1, "6")
    assert "Give chase" in recap.labels and "/77" not in recap.public
    for result in (recap, await club.ann.slash("fight log")):
        assert [b"splinter" in file for file in club.files(result).values()] == [False, False]
    await club.gm.click("Give chase")
    assert "75/77" in (await club.gm.does("fight end")).public
