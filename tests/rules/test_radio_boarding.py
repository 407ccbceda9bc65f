from tests.rules.road import begin, cast, drive, heroes, hurt, offers, passes, squad, vehicle
from tests.rules.script import piece, roll


async def test_the_fight_for_the_wheel(club):
    await club.gm.does("radio start")
    await vehicle(club.ann, "Van")
    await club.ann.does("radio character", name="Otto Fenn", drive=2)
    await club.bob.does("radio character", name="Sable", weapons="club +3", skills="leap +4")
    await club.ann.does("radio join", character="Otto")
    await club.bob.does("radio join", character="Sable")
    await vehicle(club.gm, "Lorry", "lorry", side="villains")
    await club.gm.does("radio npc", name="Grist", vehicle="Lorry", wounds=4, weapons="knife")
    await begin(club, "2 6 4")
    await club.ann.click("Standard", under="Otto Fenn")
    shown = await roll(club, "4  12 14  15 9", club.gm.click("Standard", under="Grist"))
    assert "Leap · 72%" in shown.labels  # +4 −1 needs 9
    await roll(club, "9  11 4", club.bob.click("Leap"))
    assert hurt(club, "Sable") == [(3, 1)]
    assert offers(await roll(club, "10 11  7 12", club.ann.click("Pass")))[0] == "Club"
    await roll(club, "10 6", club.bob.click("Club"))
    lorry = piece(club, "Lorry")
    assert (lorry.side, lorry.armour, lorry.driver) == ("heroes", 15, piece(club, "Sable").id)
    assert club.state().outcome.winner == "heroes"
    assert await club.bob.condition("Sable") == {"wounds_taken": 3, "piercing_dots": 1, "dead": False}


async def test_a_failed_leap_is_a_scramble_or_on_a_six_that_mediums_crash_alone(club):
    await cast(club, "Ada", "Ben")
    await begin(club, "1 6 5 2")
    await drive(club)
    await roll(club, "11 5", club.bob.click("Leap"))
    await roll(club, "11 6", club.bob.click("Leap"))
    assert [piece(club, name).vehicle for name in ("Ada", "Ben")] == [piece(club, "Car").id, 0]
    assert hurt(club, "Jake", "Ada", "Ben") == [(0, 0), (0, 0), (4, 0)]


async def test_a_fall_in_the_air_is_a_bail_out_and_no_one_leaps_to_another_medium(club):
    await cast(club, "Ada", car={"medium": "air"})
    await vehicle(club.gm, "Tug", "tug", side="villains")
    await club.gm.does("radio npc", name="Mo", vehicle="Tug")
    await club.gm.does("gm damage", target="Tug", amount=9)
    await begin(club, "1 6 3 2")
    await club.gm.click("Standard", under="Mo")
    assert "Leap" not in offers(await drive(club, "6  15 15 15  10 10 10"))
    await club.bob.select("Van")
    assert offers(await roll(club, "2 6", club.bob.click("Leap"))) == ["Bail out"]
    await roll(club, "2", club.bob.click("Bail out"))
    assert (piece(club, "Ada").dead, piece(club, "Car").passengers, club.state().outcome) == (True, (), None)


async def test_a_boarder_stops_a_squads_escape_keeps_the_side_in_and_takes_over_when_the_pool_is_empty(club):
    await heroes(club, "Ada")
    await squad(club, count=2, pool=3)
    await club.gm.does("radio seat", who="Ada", vehicle="Bikers 1")
    await begin(club, "1 6 3")
    await drive(club, foe="Escape", under="Bikers")
    await club.gm.does("gm damage", target="Car", amount=10)
    await roll(club, "15 10", club.bob.click("Pass"))
    await roll(club, "6 1", club.bob.click("Pass"))  # no escape die, and so the next round's initiative
    await roll(club, "6  15 10", club.gm.click("Reckless", under="Bikers"))
    await roll(club, "12 1", club.bob.click("Pistol"))  # −2 for the reckless seat, and no +1 damage
    bikes = [piece(club, name) for name in ("Bikers 1", "Bikers 2")]
    assert [(each.side, each.status, each.armour) for each in bikes] == [
        ("heroes", "running", 5),
        ("villains", "stopped", 5),
    ]


async def test_a_boarder_shares_a_squads_crash_but_not_its_overflow(club):
    await heroes(club, "Ada")
    await club.bob.does("radio character", name="Ada", wounds=9)
    await squad(club, count=2, pool=20)
    await club.gm.does("radio seat", who="Ada", vehicle="Bikers 1")
    await begin(club, "1 6 3")
    await club.gm.does("gm damage", target="Bikers 1", amount=5 + 3)
    assert (hurt(club, "Ada"), piece(club, "Bikers").pool) == ([(4, 0)], 20 - 3 - 4)


async def test_a_boarder_keeps_their_side_until_seated_as_driver(club):
    await cast(club, "Ada")
    await begin(club, "5 6 1")
    await drive(club)
    boarded = await club.gm.does("radio seat", who="Ada", vehicle="Van")
    assert offers(boarded) == ["Pistol", "Other", "Pass"]
    assert (piece(club, "Ada").side, piece(club, "Van").side) == ("heroes", "villains")
    assert "Seat the new driver" in await club.gm.refused("radio seat", who="Rex", vehicle="Van", seat="passenger")
    await club.gm.does("radio seat", who="Ada", vehicle="Van", seat="driver")
    assert (piece(club, "Van").side, club.state().outcome) == ("heroes", None)  # Rex is the boarder now


async def test_a_lone_driver_who_leaves_parks_the_vehicle_for_someone_else(club):
    await cast(club)
    await begin(club)
    await club.gm.does("radio seat", who="Jake", vehicle="on foot")
    assert (piece(club, "Car").status, piece(club, "Car").armour, hurt(club, "Jake")) == ("running", 10, [(0, 0)])
    await club.bob.does("radio character", name="Ada")
    await club.bob.does("radio join", character="Ada")
    assert piece(club, "Car").driver == piece(club, "Ada").id


async def test_swapping_seats_swaps_who_may_ram(club):
    await cast(club, "Ada")
    await begin(club, "6 5 1")
    await drive(club)
    assert "Ram" not in offers(await club.gm.does("radio seat", who="Ada", vehicle="Car", seat="driver"))
    assert "Ram" in offers(await passes(club, 1))


async def test_the_crew_take_the_wheel_before_a_boarder(club):
    await cast(club, "Ada")
    await club.gm.does("radio seat", who="Ada", vehicle="Van")
    await club.gm.does("radio npc", name="Mo", vehicle="Van")
    await begin(club, "6 5 2 1")
    assert "Mo takes the wheel" in (await club.gm.does("gm remove", who="Rex")).public


async def test_on_autopilot_the_crew_turn_on_a_boarder_and_she_on_the_driver(club):
    await cast(club, "Ada", van={"mounted": "cannon"}, rex={}, autopilot=True)
    await club.gm.does("radio npc", name="Mo", vehicle="Van", wounds=1)
    await club.gm.does("radio seat", who="Ada", vehicle="Van")
    await club.bob.does("fight autopilot", who="Ada", on=True)
    await begin(club, "1 6 5 4")
    await drive(club, "6  15 15  10 10  15 1  15 1  15 6")
    assert hurt(club, "Rex", "Mo", "Ada") == [(3, 1), (0, 0), (1 + 2, 0)]
    assert piece(club, "Car").armour == 10


async def test_a_player_who_joins_a_vehicle_takes_its_side(club):
    await cast(club)
    await vehicle(club.gm, "Patrol", side="police")
    await club.bob.does("radio character", name="Ada")
    await club.bob.does("radio join", character="Ada", vehicle="pat")
    await begin(club, "6 5 1")
    shown = await roll(club, "", club.gm.slash("gm damage", target="Van", amount=10))
    assert piece(club, "Ada").side == "police"
    assert "The fight is over" not in shown.public
