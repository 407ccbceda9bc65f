from bot.rules.radio import RADIO
from tests.rules.harness import Fight
from tests.rules.radio_cast import PISTOL, cast, drive, hurt, vehicle


def test_mounted_weapons_lower_the_armour_of_each_class():
    fight = Fight(RADIO)
    for name, size, options, armour in [
        ("Bicycle", "light", {}, 5),
        ("Jeep", "medium", {}, 10),
        ("Lorry", "heavy", {}, 15),
        ("Tank", "huge", {}, 20),
        ("Motorcycle", "light", {"mounted": "machine gun"}, 2),
        ("Truck", "huge", {"mounted": "cannon, gun 2 piercing"}, 14),
    ]:
        vehicle(fight, name, size, **options)
        assert fight[name].full_armour == armour


def test_a_vehicle_of_the_class_table_gives_its_class_and_medium():
    fight = Fight(RADIO)
    for name, size, options, built in [
        ("A", "car", {}, (10, "land")),
        ("B", "Biplane", {}, (10, "air")),
        ("C", "long haul truck", {}, (20, "land")),
        ("D", "jeep", {"medium": "water"}, (10, "water")),
        ("E", "l", {}, (5, "land")),
    ]:
        vehicle(fight, name, size, **options)
        assert (fight[name].armour, fight[name].medium) == built


def test_overflow_goes_round_the_passengers_with_one_dot_each_and_then_the_crash():
    fight = cast()
    for name in ("Ada", "Ben"):
        fight.join(name, {"wounds": 9}, vehicle="Car")
    fight.begin("6 1 5 4")
    fight.damage("Car", 9, "piercing")
    assert hurt(fight, "Jake", "Ada", "Ben") == [(0, 0)] * 3
    fight.damage("Car", 6, "piercing")
    assert hurt(fight, "Jake", "Ada", "Ben") == [(4, 0), (3 + 4, 1), (2 + 4, 1)]


def test_the_driver_takes_what_conscious_passengers_cannot_and_wounds_stop_at_the_total():
    fight = cast("Ada", "Ben", car={"medium": "water"})
    fight.damage("Ada", 99)
    fight.begin("6 5 1")
    fight.damage("Car", 10 + 4 + 1, "piercing")
    assert hurt(fight, "Jake", "Ada", "Ben") == [(1 + 4, 1), (4, 0), (4, 1)]
    assert not any(fight[name].dead for name in ("Jake", "Ada", "Ben"))


def test_the_first_conscious_passenger_takes_the_wheel_and_the_rounds_choice():
    fight = cast("Ada", "Ben", "Cy")
    fight.damage("Ada", 4)
    fight.begin("6 5 4 1")
    drive(fight, jake="reckless")
    fight.damage("Jake", 8)
    assert fight["Car"].driver == fight["Ben"].id
    assert fight.percent(PISTOL) == 36  # +2, and −3 for a reckless driver
    fight.remove("Ben")
    assert fight["Car"].driver == fight["Cy"].id
    fight.damage("Cy", 4)
    assert fight["Car"].status == "crashed"
    assert fight.state.outcome.winner == "villains"
