from tests.rules.road import begin, cast, drive, passes, vehicle
from tests.rules.script import names, piece, roll


async def test_a_boarder_keeps_their_side_and_has_no_attack_until_seated_as_driver(club):
    await cast(club, "Ada")
    await begin(club, "5 6 1")
    await drive(club)
    boarded = await club.gm.does("radio seat", who="Ada", vehicle="Van")
    assert names(boarded) == ["Other", "Pass"]
    assert (piece(club, "Ada").side, piece(club, "Van").side) == ("heroes", "villains")
    assert "Seat the new driver" in await club.gm.refused("radio seat", who="Rex", vehicle="Van", seat="passenger")
    recap = await club.gm.does("radio seat", who="Ada", vehicle="Van", seat="driver")
    assert "Victory to heroes" in recap.public


async def test_a_driver_who_leaps_from_an_empty_vehicle_crashes_it(club):
    await cast(club)
    await begin(club)
    recap = await club.gm.does("radio seat", who="Jake", vehicle="Van")
    assert "Car crashes" in recap.public
    assert (await club.ann.condition("Jake"))["wounds_taken"] == 0


async def test_swapping_seats_swaps_who_may_ram(club):
    await cast(club, "Ada")
    await begin(club, "6 5 1")
    await drive(club)
    assert "Ram" not in names(await club.gm.does("radio seat", who="Ada", vehicle="Car", seat="driver"))
    assert "Ram" in names(await passes(club, 1))


async def test_the_crew_take_the_wheel_before_a_boarder(club):
    await cast(club, "Ada")
    await club.gm.does("radio seat", who="Ada", vehicle="Van")
    await club.gm.does("radio npc", name="Mo", vehicle="Van")
    await begin(club, "6 5 2 1")
    assert "Mo takes the wheel" in (await club.gm.does("gm remove", who="Rex")).public


async def test_autopilot_does_not_leave_its_gun_to_a_boarder(club):
    await cast(club, "Ada", van={"mounted": "cannon"}, autopilot=True)
    await club.gm.does("radio seat", who="Ada", vehicle="Van")
    await begin(club, "5 1 6")
    assert "Rex attacks Car with cannon" in (await drive(club, "6  15 15  10 10  2")).public


async def test_a_player_who_joins_a_vehicle_takes_its_side(club):
    await cast(club)
    await vehicle(club.gm, "Patrol", side="police")
    await club.bob.does("radio character", name="Ada")
    await club.bob.does("radio join", character="Ada", vehicle="pat")
    await begin(club, "6 5 1")
    shown = await roll(club, "", club.gm.slash("gm damage", target="Van", amount=10))
    assert piece(club, "Ada").side == "police"
    assert "The fight is over" not in shown.public
