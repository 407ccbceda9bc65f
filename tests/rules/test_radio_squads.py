from tests.rules.radio_cast import MANOEUVRES, PISTOL, drive, heroes, squad


def statuses(fight):
    return [fight[f"Bikers {number}"].status for number in (1, 2, 3)]


def test_a_squad_that_loses_its_first_vehicle_still_acts_with_the_rest():
    fight = heroes(autopilot=True)
    squad(fight, count=3, weapons="pistol")
    fight.begin("6 1")
    drive(fight)
    fight.answer("Jake", PISTOL, f"15 6  2 2  {MANOEUVRES}")
    assert statuses(fight) == ["crashed", "running", "running"]
    assert fight["Bikers"].pool == 12 - 1 - 4
    fight.answer("Jake", "pass", "2 2  6 1")
    drive(fight, foe="reckless")
    assert fight["Bikers 3"].driving == "reckless"


def test_a_manoeuvres_six_costs_only_the_last_vehicle():
    fight = heroes()
    squad(fight, count=3, crew=2)
    fight.begin("6 2 1")
    drive(fight, "6  15  2 6  10")
    assert statuses(fight) == ["running", "running", "crashed"]
    assert (fight["Bikers"].pool, fight["Bikers 1"].position) == (24 - 8, 0)


def test_at_pool_zero_its_vehicles_just_stop():
    fight = heroes()
    squad(fight, count=3, pool=4)
    fight.begin("6 1")
    fight.damage("Bikers 2", 5)
    assert statuses(fight) == ["stopped", "crashed", "stopped"]
    assert fight.state.outcome.winner == "heroes"


def test_it_is_beaten_when_no_vehicle_runs_whatever_its_pool():
    fight = heroes()
    squad(fight, pool=50)
    fight.begin("6 1")
    fight.damage("Bikers 1", 5)
    assert fight.state.outcome.winner == "heroes"
