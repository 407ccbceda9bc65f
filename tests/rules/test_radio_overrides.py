from tests.rules.road import begin, cast, drive, heroes, hurt, squad
from tests.rules.script import piece, refusals, roll


async def test_only_piercing_damage_leaves_a_dot_and_healing_takes_the_dots_last(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.ann.does("radio character", name="Jake")
    for amount, kind in [(3, "piercing"), (3, "Pierc"), (1, "area")]:
        await club.gm.does("gm damage", target="Jake", amount=amount, kind=kind)
    assert await club.ann.condition("Jake") == {"wounds_taken": 7, "piercing_dots": 2, "dead": False}
    await club.gm.does("gm heal", target="Jake", amount=6)
    assert await club.ann.condition("Jake") == {"wounds_taken": 1, "piercing_dots": 1, "dead": False}
    await club.gm.does("gm set", target="Jake", field="dead", value="true")
    await club.gm.does("gm heal", target="Jake")
    assert await club.ann.condition("Jake") == {"wounds_taken": 0, "piercing_dots": 0, "dead": False}


async def test_figures_are_checked_and_have_their_consequences(club):
    await cast(club, "Ada")
    await begin(club, "6 5 1")
    cases = [
        ({"field": "wounds_taken", "value": "9"}, "from 0 to 8"),
        ({"field": "dots", "value": "1"}, "one a wound"),
        ({"field": "dead", "value": "perhaps"}, "true or false"),
        ({"field": "vim", "value": "1"}, "no field"),
        ({"target": "Car", "field": "armour", "value": "11"}, "from 0 to 10"),
    ]
    await refusals(club.gm, "gm set", {"target": "Jake"}, cases)
    assert "Ada takes the wheel" in (await club.gm.does("gm set", target="Jake", field="dead", value="yes")).public
    assert "Van crashes" in (await club.gm.does("gm set", target="Van", field="armour", value="0")).public
    assert piece(club, "Rex").condition.wounds_taken == 4


async def test_an_npcs_one_skill_covers_a_weapon_given_later_and_a_modifier_is_named(club):
    await cast(club, rex={"skill": 5})
    await begin(club, "1 6")
    await drive(club)
    await club.gm.does("gm set", target="Rex", field="weapons", value="rifle")
    await club.gm.does("gm modifier", who="Van", amount=-2, reason="fog")
    assert "+4 −2 fog = 4" in (await roll(club, "2", club.gm.click("Rifle"))).public


async def test_repairing_a_falling_vehicle_saves_those_aboard(club):
    await cast(club, car={"medium": "air"})
    await begin(club)
    await drive(club)
    await club.gm.does("gm damage", target="Car", amount=10)
    repaired = await club.gm.does("gm heal", target="Car", amount=3)
    assert "Pistol · 64%" in repaired.labels
    assert piece(club, "Car").armour == 3


async def test_a_henchmans_wounds_are_the_pools_and_healing_it_restarts_the_vehicles(club):
    await heroes(club)
    await squad(club, count=2)
    await squad(club, "Others")
    await begin(club, "6 2 1")
    await club.gm.does("gm damage", target="Bikers 2 driver", amount=8)
    assert piece(club, "Bikers 1").status == "stopped"
    await club.gm.does("gm heal", target="Bikers", amount=3)
    assert (piece(club, "Bikers").pool, piece(club, "Bikers 1").status) == (3, "running")


async def test_setting_wounds_changes_the_sheet_and_says_so(club):
    await cast(club)
    assert "full_wounds" in await club.gm.suggestions("gm set", "field", target="Jake")
    shown = await club.gm.does("gm set", target="Jake", field="wounds", value="3")
    assert "full wounds from 8 to 3" in shown.public
    assert (piece(club, "Jake").sheet.wounds, hurt(club, "Jake")) == (3, [(0, 0)])
