"""The radio game through real commands and buttons: a whole fight, and what only the referee does."""

import re

from tests.club import markdown_of, parts
from tests.rules.road import begin, cast, drive, hurt, order, passes, vehicle
from tests.rules.script import piece, refusals, roll

ROUND_ONE = "2 3 3 1  6  19 18 8 16  11 1  7 11 6 8 5  17 13 10 14  4 12 9 8 11 8"
ROUND_TWO = "4 1 4 2  2  17 12 7 12  4 9 6 4  15 6"
MANOEUVRES = "15 15  10 10"


async def set_up_the_books_fight(club):
    await club.gm.does("radio start", title="The book's fight")
    await club.ann.does("radio character", name="Jake", wounds=7, drive=2, weapons="pistol +3")
    await club.bob.does("radio character", name="Dr Herbivore", wounds=6, weapons="pistol +2")
    await club.ann.does("radio vehicle", name="Motorcycle", **{"class": "light"})
    await club.ann.does("radio join", character="Jake", vehicle="Motorcycle")
    await club.bob.does("radio join", character="Dr Herbivore", vehicle="Motorcycle")
    squad = {"class": "light", "count": 3, "crew": 2, "skill": 2, "pool": 12, "mounted": "machine gun"}
    await club.gm.does("radio squad", name="Bikers", **squad)
    await club.dice(ROUND_ONE, ROUND_TWO)
    return await club.gm.click("Begin")


async def test_the_books_fight_from_start_to_recap(club):
    gm, jake, herbivore = club.gm, club.ann, club.bob
    opening = await set_up_the_books_fight(club)
    assert order(club) == ["Dr Herbivore", "Bikers drivers", "Jake", "Bikers passengers"]
    assert opening.pings == {jake.id}

    await jake.click("Standard", under="Jake")
    await gm.click("Reckless", under="Bikers")
    shot = await herbivore.click("Pistol")
    assert "2/12" in shot.public
    assert shot.pings == {jake.id}
    assert shot.calls == 2
    await jake.click("Ram")
    await herbivore.click("Pistol")
    await jake.click("Pistol")
    assert order(club) == ["Jake", "Bikers drivers", "Bikers passengers", "Dr Herbivore"]

    await club.restart()
    await jake.click("Reckless", under="Jake")
    await gm.click("Standard", under="Bikers")
    recap = await jake.click("Pistol")

    assert club.dice_left() == []
    assert club.state().outcome.winner == "villains"
    assert re.search(r"Jake.*\b4 days", recap.public)
    assert re.search(r"Dr Herbivore.*\b12 days", recap.public)
    assert await jake.condition("Jake") == {"wounds_taken": 4, "piercing_dots": 0, "dead": False}
    assert await herbivore.condition("Dr Herbivore") == {"wounds_taken": 6, "piercing_dots": 1, "dead": False}


async def test_other_is_refused_for_a_misspelt_skill_or_out_of_turn(club):
    await cast(club)
    await begin(club)
    await drive(club)
    assert "Did you mean drive" in await club.ann.refused("fight act", description="Swerve", skill="drvie")
    assert "not your moment" in await club.bob.refused("fight act", description="Interfere")
    assert "Onto the roof" in (await roll(club, "10", club.ann.slash("fight act", description="Onto the roof"))).public


async def test_those_who_get_away_are_not_struck_through(club):
    await cast(club)
    await begin(club)
    await drive(club, jake="Escape")
    await passes(club, 1, MANOEUVRES)
    assert "~~" not in markdown_of((await passes(club, 1, "5")).posts[-1])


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
    for result, attached in [(recap, 1), (await club.ann.slash("fight log"), 2)]:
        assert [b"splinter" in file for file in club.files(result).values()] == [False] * attached
    await club.refusal(club.ann.click("Caught"))
    await club.gm.click("Give chase")
    assert "75/77" in (await club.gm.does("fight end")).public


async def test_a_hidden_fight_shows_a_player_their_own_dice_and_none_of_the_villains(club):
    await club.ann.does("radio character", name="Jake", drive=2, weapons="pistol +3")
    await club.gm.does("radio start", hidden=True, autopilot=False)
    await vehicle(club.gm, "Car")
    await vehicle(club.gm, "Van", "huge", side="villains")
    await club.ann.does("radio join", character="Jake")
    await club.gm.does("radio character", name="Rex", wounds=17, drive=2, weapons="ray 19 area +2")
    assert "/20" not in (await club.gm.does("radio join", character="Rex", vehicle="Van")).public
    await begin(club)
    await drive(club)
    shot = await roll(club, "10 6", club.ann.click("Pistol"))
    assert all(words in shot.public for words in ("for 6", "+3 pistol", "doubled"))
    assert not any(words in shot.public for words in ("/20", "/17"))


async def test_when_obstacles_are_the_gms_no_die_is_rolled_and_a_running_fight_keeps_that_rule(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.gm.does("table rule", name="radio.obstacles", value="gm")
    await cast(club)
    await club.gm.does("table rule", name="radio.obstacles", value="random")
    await roll(club, "6 1", club.gm.slash("fight begin"))
    await drive(club, MANOEUVRES)
    assert not club.state().obstacle


async def test_join_goes_on_foot_rather_than_take_the_villains_car_unasked(club):
    await club.gm.does("radio start")
    await vehicle(club.gm, "Van", side="villains")
    await club.ann.does("radio character", name="Jake")
    offer = await club.ann.click("Join")
    assert [option["label"] for menu in parts(offer.messages[0], 3) for option in menu["options"]] == [
        *("On foot (heroes)", "Van: driver (villains)", "Van: passenger (villains)")
    ]
    await club.ann.click("Jake")
    assert (piece(club, "Jake").side, piece(club, "Jake").on_foot) == ("heroes", True)


async def test_only_piercing_damage_leaves_a_dot_and_healing_takes_the_dots_last(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.ann.does("radio character", name="Jake")
    for amount, kind in [(3, "piercing"), (3, "Pierc"), (1, "area")]:
        await club.gm.does("gm damage", target="Jake", amount=amount, kind=kind)
    assert await club.ann.condition("Jake") == {"wounds_taken": 7, "piercing_dots": 2, "dead": False}
    await club.gm.does("gm heal", target="Jake", amount=6)
    assert await club.ann.condition("Jake") == {"wounds_taken": 1, "piercing_dots": 1, "dead": False}
    await club.gm.does("gm set", target="Jake", field="dead", value="true")
    await club.gm.does("gm heal", target="Jake")
    assert await club.ann.condition("Jake") == {"wounds_taken": 0, "piercing_dots": 0, "dead": False}


async def test_a_figure_that_the_rules_could_not_reach_is_refused(club):
    await cast(club, "Ada")
    await begin(club, "6 5 1")
    cases = [
        ({"field": "wounds_taken", "value": "9"}, "from 0 to 8"),
        ({"field": "dots", "value": "1"}, "one a wound"),
        ({"field": "dead", "value": "perhaps"}, "true or false"),
        ({"field": "vim", "value": "1"}, "no field"),
        ({"target": "Car", "field": "armour", "value": "11"}, "from 0 to 10"),
    ]
    await refusals(club.gm, "gm set", {"target": "Jake"}, cases)


async def test_setting_wounds_changes_the_sheet_and_says_so(club):
    await cast(club)
    assert "full_wounds" in await club.gm.suggestions("gm set", "field", target="Jake")
    shown = await club.gm.does("gm set", target="Jake", field="wounds", value="3")
    assert "full wounds from 8 to 3" in shown.public
    assert (piece(club, "Jake").sheet.wounds, hurt(club, "Jake")) == (3, [(0, 0)])


async def test_a_vehicle_of_the_class_table_is_suggested(club):
    assert "car" in await club.gm.suggestions("radio vehicle", "class", "ca")
