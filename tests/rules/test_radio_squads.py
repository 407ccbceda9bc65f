from tests.rules.road import begin, drive, heroes, squad
from tests.rules.script import piece, roll


def statuses(club):
    return [piece(club, f"Bikers {number}").status for number in (1, 2, 3)]


async def test_a_squad_that_loses_its_first_vehicle_still_acts_with_the_rest(club):
    await heroes(club, autopilot=True)
    await squad(club, count=3, weapons="pistol")
    await begin(club)
    await drive(club, under="Bikers")
    await roll(club, "15 6  2 2  15 15  10 10", club.ann.click("Pistol"))
    assert statuses(club) == ["crashed", "running", "running"]
    assert piece(club, "Bikers").pool == 12 - 1 - 4
    await roll(club, "2 2  6 1", club.ann.click("Pass"))
    await drive(club, foe="Reckless", under="Bikers")
    assert piece(club, "Bikers 3").driving == "reckless"


async def test_a_manoeuvres_six_costs_only_the_last_vehicle(club):
    await heroes(club)
    await squad(club, count=3, crew=2)
    await begin(club, "6 2 1")
    await drive(club, "6  15  2 6  10", under="Bikers")
    assert statuses(club) == ["running", "running", "crashed"]
    assert (piece(club, "Bikers").pool, piece(club, "Bikers 1").position) == (24 - 8, 0)


async def test_at_pool_zero_its_vehicles_just_stop(club):
    await heroes(club)
    await squad(club, count=3, pool=4)
    await begin(club)
    await club.gm.does("gm damage", target="Bikers 2", amount=5)
    assert statuses(club) == ["stopped", "crashed", "stopped"]
    assert club.state().outcome.winner == "heroes"


async def test_it_is_beaten_when_no_vehicle_runs_whatever_its_pool(club):
    await heroes(club)
    await squad(club, pool=50)
    await begin(club)
    await club.gm.does("gm damage", target="Bikers 1", amount=5)
    assert club.state().outcome.winner == "heroes"
