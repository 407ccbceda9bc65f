from tests.rules.road import begin, cast, drive, hurt, vehicle
from tests.rules.script import piece


async def test_mounted_weapons_lower_the_armour_of_each_class(club):
    await club.gm.does("radio start")
    for name, size, options, armour in [
        ("Bicycle", "light", {}, 5),
        ("Jeep", "medium", {}, 10),
        ("Lorry", "heavy", {}, 15),
        ("Tank", "huge", {}, 20),
        ("Motorcycle", "light", {"mounted": "machine gun"}, 2),
        ("Truck", "huge", {"mounted": "cannon, gun 2 piercing"}, 14),
    ]:
        await vehicle(club.gm, name, size, **options)
        assert piece(club, name).full_armour == armour


async def test_a_vehicle_of_the_class_table_gives_its_class_and_medium(club):
    await club.gm.does("radio start")
    assert "car" in await club.gm.suggestions("radio vehicle", "class", "ca")
    for name, size, options, built in [
        ("A", "car", {}, (10, "land")),
        ("B", "Biplane", {}, (10, "air")),
        ("C", "long haul truck", {}, (20, "land")),
        ("D", "jeep", {"medium": "water"}, (10, "water")),
        ("E", "l", {}, (5, "land")),
    ]:
        await vehicle(club.gm, name, size, **options)
        assert (piece(club, name).armour, piece(club, name).medium) == built


async def test_overflow_goes_round_the_passengers_with_one_dot_each_and_then_the_crash(club):
    await cast(club, "Ada", "Ben")
    for name in ("Ada", "Ben"):
        await club.bob.does("radio character", name=name, wounds=9)
    await begin(club, "6 5 4 1")
    await club.gm.does("gm damage", target="Car", amount=9, kind="piercing")
    assert hurt(club, "Jake", "Ada", "Ben") == [(0, 0)] * 3
    await club.gm.does("gm damage", target="Car", amount=6, kind="piercing")
    assert hurt(club, "Jake", "Ada", "Ben") == [(4, 0), (3 + 4, 1), (2 + 4, 1)]


async def test_the_driver_takes_what_conscious_passengers_cannot_and_wounds_stop_at_the_total(club):
    await cast(club, "Ada", "Ben", car={"medium": "water"})
    await club.gm.does("gm damage", target="Ada", amount=99)
    await begin(club, "6 5 1")
    await club.gm.does("gm damage", target="Car", amount=10 + 4 + 1, kind="piercing")
    assert hurt(club, "Jake", "Ada", "Ben") == [(1 + 4, 1), (4, 0), (4, 1)]
    assert not any(piece(club, name).dead for name in ("Jake", "Ada", "Ben"))


async def test_the_first_conscious_passenger_takes_the_wheel_and_the_rounds_choice(club):
    await cast(club, "Ada", "Ben", "Cy")
    await club.gm.does("gm damage", target="Ada", amount=4)
    await begin(club, "6 5 4 1")
    await drive(club, jake="Reckless")
    shown = await club.gm.does("gm damage", target="Jake", amount=8)
    assert "Ben takes the wheel of Car" in shown.public
    assert "Pistol · 36%" in shown.labels  # +2, and −3 for a reckless driver
    assert "Cy takes the wheel of Car" in (await club.gm.does("gm remove", who="Ben")).public
    recap = await club.gm.does("gm damage", target="Cy", amount=4)
    assert "Car crashes" in recap.public
    assert club.state().outcome.winner == "villains"
