from tests.rules.radio_cast import PISTOL, cast, drive, heroes, hurt, squad


def test_an_npcs_one_skill_covers_a_weapon_given_later_and_a_modifier_is_named():
    fight = cast(rex={"skill": 5})
    fight.begin("1 6")
    drive(fight)
    fight.set("Rex", "weapons", "rifle")
    fight.modifier("Van", -2, "fog")
    assert fight.answer("Rex", "c:rifle", "2").sums("attack") == [(2, {"rifle": 5, "driver": -1, "fog": -2}, 4)]


def test_a_figure_that_is_set_has_its_consequences():
    fight = cast("Ada")
    fight.begin("6 5 1")
    fight.set("Jake", "dead", "yes")
    assert fight["Car"].driver == fight["Ada"].id
    fight.set("Van", "armour", "0")
    assert fight["Van"].status == "crashed"
    assert hurt(fight, "Rex") == [(4, 0)]


def test_repairing_a_falling_vehicle_saves_those_aboard():
    fight = cast(car={"medium": "air"})
    fight.begin("6 1")
    drive(fight)
    fight.damage("Car", 10)
    fight.heal("Car", 3)
    assert fight.percent(PISTOL) == 64
    assert fight["Car"].armour == 3


def test_a_henchmans_wounds_are_the_pools_and_healing_it_restarts_the_vehicles():
    fight = heroes()
    squad(fight, count=2)
    squad(fight, "Others")
    fight.begin("6 2 1")
    fight.damage("Bikers 2 driver", 8)
    assert fight["Bikers 1"].status == "stopped"
    fight.heal("Bikers", 3)
    assert (fight["Bikers"].pool, fight["Bikers 1"].status) == (3, "running")
