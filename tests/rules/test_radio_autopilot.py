import pytest

from tests.rules.road import begin, cast, drive, vehicle
from tests.rules.script import roll


@pytest.mark.parametrize(
    ("van", "weapons", "dice", "deed"),
    [
        ({"mounted": "machine gun"}, "club, grenade", "2", "attacks Car with grenade"),
        ({"mounted": "machine gun"}, "pistol", "2", "attacks Car with machine gun"),
        ({}, "fist, rifle, pistol", "2", "attacks Car with rifle"),
        ({"medium": "water"}, "none", "2", "rams Car"),
        ({"medium": "air"}, "none", "", "passes."),
    ],
)
async def test_it_uses_the_most_damaging_thing_to_hand(club, van, weapons, dice, deed):
    await cast(club, van=van, rex={"weapons": weapons}, autopilot=True)
    await begin(club, "1 6")
    assert f"Rex {deed}" in (await drive(club, f"6  15 15  10 10  {dice}")).public


async def test_a_driver_leaves_the_gun_to_a_passenger_and_will_not_ram_on_one_armour(club):
    await cast(club, van={"size": "light", "mounted": "cannon"}, rex={}, autopilot=True)
    await club.gm.does("radio npc", name="Mo", vehicle="Van")
    await begin(club, "1 6 5")
    shown = await drive(club, "6  15 15  10 10  2")
    assert "Rex passes." in shown.public
    assert "Mo attacks Car with cannon" in shown.public


async def test_it_drives_standard_and_picks_the_least_armour_then_the_earliest(club):
    await cast(club, autopilot=True)
    for name in ("Moped", "Scooter"):
        await vehicle(club.gm, name, "light")
        await club.gm.does("radio npc", name=f"{name} rider", vehicle=name)
    await club.gm.does("fight autopilot", who="all", on=True)
    await begin(club, "5 6 2 1")
    shown = await roll(club, "6  15 15 15 15  10 10 10 10  2", club.ann.click("Standard"))
    assert "Rex: standard" in shown.public
    assert "Rex attacks Moped with pistol" in shown.public
