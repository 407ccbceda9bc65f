import pytest

from bot.rules.radio import events
from tests.rules.radio_cast import (
    MANOEUVRES,
    cast,
    drive,
    vehicle,
)


@pytest.mark.parametrize(
    ("van", "weapons", "damage", "used"),
    [
        ({"mounted": "machine gun"}, "club, grenade", 4, ["grenade"]),
        ({"mounted": "harpoon 3 piercing"}, "pistol", 3, ["harpoon"]),
        ({}, "fist, bow 3 piercing, pistol", 3, ["bow"]),
        ({"medium": "water"}, "none", 3, ["ram"]),
        ({"medium": "air"}, "none", 0, []),
    ],
)
def test_it_uses_the_most_damaging_thing_to_hand(van, weapons, damage, used):
    fight = cast(van=van, rex={"weapons": weapons}, autopilot=True)
    fight.begin("1 6")
    happened = drive(fight, f"6  {MANOEUVRES}  {'15 1' if damage else ''}")
    assert [attack.weapon.name for attack in happened.all(events.Attacked)] == used
    assert bool(happened.all(events.Passed)) == (not used)
    assert fight["Car"].armour == 10 - damage


def test_a_driver_leaves_the_gun_to_a_passenger_and_will_not_ram_on_one_armour():
    fight = cast(van={"size": "light", "mounted": "cannon"}, rex={}, autopilot=True)
    fight.command("npc", name="Mo", vehicle="Van")
    fight.begin("1 6 5")
    assert drive(fight, f"6  {MANOEUVRES}  15 1").one(events.Passed).who.name == "Rex"
    assert fight["Car"].armour == 10 - 4


def test_it_drives_standard_and_picks_the_least_armour_then_the_earliest():
    fight = cast(autopilot=True)
    for name in ("Moped", "Scooter"):
        vehicle(fight, name, "light")
        fight.command("npc", name=f"{name} rider", vehicle=name)
    fight.autopilot("Rex", "Moped rider", "Scooter rider")
    fight.begin("5 6 2 1")
    fight.answer("Jake", "standard", "6  15 15 15 15  10 10 10 10  15 1")
    assert fight["Van"].driving == "standard"
    assert [fight[name].armour for name in ("Car", "Moped", "Scooter")] == [10, 2, 5]
