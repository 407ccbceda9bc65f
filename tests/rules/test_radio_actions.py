from tests.rules.road import begin, cast, drive, offers, passes
from tests.rules.script import piece, roll


async def test_twelve_hits_and_level_positions_add_nothing(club):
    await cast(club)
    await begin(club)
    await drive(club)
    assert "+3 pistol −1 driver = 12" in (await roll(club, "10 5", club.ann.click("Pistol"))).public
    assert "+1 = 11" in (await roll(club, "10  15 15  10 10", club.gm.click("Pistol"))).public
    assert (piece(club, "Van").armour, piece(club, "Car").armour) == (7, 10)


async def test_a_six_doubles_the_weapon_before_reckless_and_position_are_added(club):
    await cast(club, "Ada", van={"size": "huge"})
    await begin(club, "6 5 1")
    await drive(club, "6  15 15  10 11", jake="Reckless")
    assert "−3 reckless driver = 12" in (await roll(club, "12 6", club.ann.click("Pistol"))).public
    assert piece(club, "Van").armour == 20 - (3 * 2 + 1 + 1)
    assert "−2 reckless passenger = 12" in (await roll(club, "12 1", club.bob.click("Pistol"))).public
    assert piece(club, "Van").armour == 12 - (3 + 1 + 1)
    await roll(club, "15 1  15 15  10 10", club.gm.click("Pistol"))
    assert piece(club, "Car").armour == 10 - 3  # the worse position costs nothing


async def test_a_mounted_weapon_uses_gunnery_and_fires_once_a_phase_hit_or_miss(club):
    await cast(club, "Ada", car={"mounted": "cannon"}, gunnery=4)
    await begin(club, "6 5 1")
    await drive(club)
    missed = await roll(club, "2", club.ann.click("Cannon"))
    assert "+4 gunnery" in missed.public
    assert offers(missed) == ["Pistol", "Leap", "Other", "Pass"]
    assert "Cannon" in offers(await passes(club, 2, "15 15  10 10"))


async def test_weapons_of_one_name_each_get_a_button_of_their_own(club):
    await cast(club, car={"mounted": "machine gun, machine gun 2 piercing"}, weapons="machine gun")
    await begin(club)
    assert offers(await drive(club))[:3] == ["Machine gun (3)", "Machine gun (2)", "Machine gun (held)"]
    await roll(club, "15 1", club.ann.click("Machine gun (2)"))
    assert piece(club, "Van").armour == 8


async def test_a_ram_uses_the_better_of_drive_and_stunt_and_costs_one_only_if_it_hits(club):
    await cast(club, stunts="sideswipe +4")
    await begin(club)
    await drive(club, "6  15 2 15  10 10")
    assert "+4 sideswipe −1 driver = 12" in (await roll(club, "9 6", club.ann.click("Ram"))).public
    await roll(club, "10  15 2 15  10 10", club.gm.click("Ram"))
    assert (piece(club, "Car").armour, piece(club, "Van").armour) == (9, 4)


async def test_the_cost_of_a_ram_can_make_the_fight_a_draw(club):
    await cast(club, car={"size": "light", "mounted": "cannon"}, van={"size": "light", "mounted": "machine gun"})
    await begin(club)
    await drive(club)
    recap = await roll(club, "15 1", club.ann.click("Ram"))
    assert club.state().outcome.winner == ""
    assert recap.public.index("Van crashes") < recap.public.index("Car crashes")
    assert await club.ann.condition("Jake") == {"wounds_taken": 4, "piercing_dots": 0, "dead": False}


async def test_anything_else_is_a_skill_roll_with_the_seats_modifier(club):
    await cast(club, stunts="180 turn +5", rex={"skill": 5})
    await begin(club)
    await drive(club, "6  15 2 15  10 10")
    assert "Did you mean drive" in await club.ann.refused("fight act", description="Swerve", skill="drvie")
    assert "not your moment" in await club.bob.refused("fight act", description="Interfere")
    for skill, shown in [
        ({}, "+1 untrained −1 driver = 10"),
        ({"skill": "DRIVE"}, "+2 drive −1 driver = 11"),
        ({"skill": "180 t"}, "+5 180 turn −1 driver = 14"),
        ({"skill": "climbing +3"}, "+3 climbing −1 driver = 12"),
        ({"skill": "climbing"}, "+1 untrained climbing −1 driver = 10"),
        ({"skill": "-1"}, "−1 skill −1 driver = 8"),
    ]:
        tried = await roll(club, "10", club.ann.slash("fight act", description="Onto the roof", **skill))
        assert "“Onto the roof”" in tried.public
        assert shown in tried.public
        await club.gm.does("gm undo")
    await passes(club, 1)
    rex = await roll(club, "10  15 2 15  10 10", club.gm.slash("fight act", description="Duck", skill="ducking"))
    assert "+5 ducking −1 driver = 14" in rex.public
