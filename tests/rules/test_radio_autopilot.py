import pytest

from tests.rules.road import begin, cast, drive, vehicle
from tests.rules.script import piece, roll


@pytest.mark.parametrize(
    ("van", "weapons", "damage", "word"),
    [
        ({"mounted": "machine gun"}, "club, grenade", 4, "grenade"),
        ({"mounted": "harpoon 3 piercing"}, "pistol", 3, "harpoon"),
        ({}, "fist, bow 3 piercing, pistol", 3, "bow"),
        ({"medium": "water"}, "none", 3, "ram"),
        ({"medium": "air"}, "none", 0, "passes"),
    ],
)
async def test_it_uses_the_most_damaging_thing_to_hand(club, van, weapons, damage, word):
    await cast(club, van=van, rex={"weapons": weapons}, autopilot=True)
    await begin(club, "1 6")
    assert word in (await drive(club, f"6  15 15  10 10  {'15 1' if damage else ''}")).public
    assert piece(club, "Car").armour == 10 - damage


async def test_a_driver_leaves_the_gun_to_a_passenger_and_will_not_ram_on_one_armour(club):
    await cast(club, van={"size": "light", "mounted": "cannon"}, rex={}, autopilot=True)
    await club.gm.does("radio npc", name="Mo", vehicle="Van")
    await begin(club, "1 6 5")
    shown = await drive(club, "6  15 15  10 10  15 1")
    assert "Rex passes." in shown.public
    assert piece(club, "Car").armour == 10 - 4


async def test_it_drives_standard_and_picks_the_least_armour_then_the_earliest(club):
    await cast(club, autopilot=True)
    for name in ("Moped", "Scooter"):
        await vehicle(club.gm, name, "light")
        await club.gm.does("radio npc", name=f"{name} rider", vehicle=name)
    await club.gm.does("fight autopilot", who="all", on=True)
    await begin(club, "5 6 2 1")
    await roll(club, "6  15 15 15 15  10 10 10 10  15 1", club.ann.click("Standard"))
    assert piece(club, "Van").driving == "standard"
    assert [piece(club, name).armour for name in ("Car", "Moped", "Scooter")] == [10, 2, 5]
