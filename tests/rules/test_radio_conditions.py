"""Conditions, hidden figures and the wings, where vehicles and squads make them differ from the other games'."""

from tests.rules.road import begin, cast, drive, heroes, hurt, offers, passes, squad, vehicle
from tests.rules.script import piece, roll


async def test_cover_hiding_and_stunning_on_the_road(club):
    await cast(club)
    await club.gm.does("gm condition", who="Van", name="cover")
    await club.gm.does("gm condition", who="Rex", name="stunned")
    assert offers(await begin(club, "1 6")) == ["Standard", "Reckless", "Escape"]  # Rex is not asked
    await club.gm.does("gm condition", who="Car", name="hidden")
    shown = await roll(club, "6  15 15  10 10", club.ann.click("Standard"))
    assert "Pistol · 28%" in shown.labels  # +3 −1 −4 needs 14
    assert offers(await roll(club, "13  15 15  10 10", club.ann.click("Pistol")))[0] == "Pistol"  # the shot showed him
    await passes(club, 1)
    await roll(club, "14 1  6 1", club.ann.click("Pistol"))
    assert [piece(club, name).statuses for name in ("Van", "Car", "Rex")] == [(), (), ()]


async def test_a_driver_who_surrenders_stops_unless_a_boarder_takes_the_wheel(club):
    await cast(club, "Ada")
    await club.gm.does("radio npc", name="Mo", vehicle="Van")
    await begin(club, "6 5 2 1")
    assert "surrender" in (await club.gm.does("gm condition", who="Rex", name="surrendered")).public
    assert (piece(club, "Van").status, hurt(club, "Rex", "Mo")) == ("stopped", [(0, 0), (0, 0)])
    await club.gm.does("gm undo")
    await club.gm.does("radio seat", who="Ada", vehicle="Van")
    await club.gm.does("gm condition", who="Rex", name="surrendered")
    assert (piece(club, "Van").driver, club.state().outcome) == (piece(club, "Ada").id, None)  # Mo fights on


async def test_a_squad_changes_name_and_side_whole_and_slips_away_hidden(club):
    await heroes(club)
    await squad(club, count=2)
    await club.gm.does("gm set", target="Bikers", field="name", value="Wasps")
    await club.gm.does("gm set", target="Wasps 2", field="side", value="police")
    assert {each.side for each in club.state().pieces() if each.name.startswith("Wasps")} == {"police"}
    await begin(club)
    await club.gm.does("gm condition", who="Wasps", name="hidden")
    assert offers(await drive(club, under="Wasps")) == ["Other", "Pass"]
    await passes(club, 3, "15 15  10 10")
    await passes(club, 3)
    assert club.state().outcome.away == ["police"]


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
    assert all(words in shot.public for words in ("for 6", "+3 pistol", "6 (entered), doubled"))
    assert not any(words in shot.public for words in ("/20", "/17"))


async def test_a_squad_waits_in_reserve_with_its_dents(club):
    await cast(club)
    await squad(club, count=2, crew=2, weapons="club")
    await club.gm.does("gm damage", target="Bikers 2", amount=3)
    await club.gm.does("gm damage", target="Bikers", amount=2)
    await club.gm.does("gm reserve", who="Bikers", round=1)
    assert not club.state().squads
    await begin(club, "6 3 2 1")
    assert (piece(club, "Bikers").pool, piece(club, "Bikers 2").armour) == (14, 2)
    assert [each.name for each in club.state().aboard(piece(club, "Bikers 2"))] == [
        "Bikers 2 driver",
        "Bikers 2 passenger",
    ]
