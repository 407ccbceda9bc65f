"""The chance on each kind of button, against icepool's exact figure."""

import pytest
from icepool import d6, d10

from tests.rules import road, scuffle, skirmish
from tests.rules.script import actions


def label(name, passes):
    return f"{name} · {float(passes.probability(True)):.0%}"


def skill_roll(name, bonus):
    return label(name, 2 @ d10 + bonus >= 12)


def level_test(name, edge):
    return label(name, min(max(7 + edge, 2), 11) >= 2 @ d6)


@pytest.mark.parametrize(("choice", "driver", "passenger"), [("Standard", -1, -1), ("Reckless", -3, -2)])
async def test_radio(club, choice, driver, passenger):
    skills = {f"gun{chr(97 + n)}": bonus for n, bonus in enumerate(range(-12, 16, 2))}
    weapons = ", ".join(f"{name} 1 area {bonus}" for name, bonus in skills.items())
    plane = {"medium": "air", "mounted": "cannon"}
    await road.cast(club, "Ada", car=plane, drive=3, gunnery=-2, bail=4, weapons=weapons, stunts="loop +6")
    await club.gm.does("gm modifier", who="Jake", amount=-1, reason="fog")
    assert (await road.begin(club, "6 5 1")).labels[:3] == [
        skill_roll("Standard", 3 - 1),
        skill_roll("Reckless", 3 - 1 - 2),
        label("Escape", d6 <= 5),
    ]
    assert actions(await road.drive(club, "6  15 2 15  10 10", jake=choice)) == [
        skill_roll(name.capitalize(), bonus + driver - 1)
        for name, bonus in {"cannon": -2, **skills, "ram": 6, "other": 1}.items()
    ] + ["Pass"]
    assert skill_roll("Pistol", 2 + passenger) in (await road.passes(club, 1)).labels
    wrecked = await club.gm.does("gm damage", target="Car", amount=6)
    assert actions(wrecked) == [skill_roll("Bail out", 4 + driver - 1)]


async def test_drones(club):
    vims = {"Weak": -6, "Meek": -2, "Level": 3, "Stout": 7, "Ox": 10}
    npcs = [{"name": name, "vim": vim, "skills": "boxing +3" if name == "Ox" else "none"} for name, vim in vims.items()]
    opening = await scuffle.cast(club, *npcs, autopilot=True, vim=2, skills="boxing +2, fencing +5")
    assert opening.labels[0] == label("Strike", d10 + 4 > d10 - 6)
    for name, vim in vims.items():
        aimed = await club.ann.select(name)
        assert aimed.labels[0] == label("Strike", d10 + 4 > d10 + vim + 3 * (name == "Ox"))
    await club.gm.does("gm condition", who="Level", name="cover")
    await club.gm.does("gm condition", who="Level", name="tipsy", own=-1, against=3)
    await club.gm.does("gm condition", who="Fred", name="cover")
    assert (await club.ann.select("Level")).labels[0] == label("Strike", d10 + 4 + 3 > d10 + 3 + 2 - 1)


@pytest.mark.parametrize(("opening", "difficulty", "modifier"), [("point-blank", 2, 1), ("extreme", 6, -2)])
async def test_who(club, opening, difficulty, modifier):
    guns = {f"Gun{chr(96 + level)}": level for level in range(1, 8)}
    weapons = ", ".join(["axe VI", *(f"{name} {level} 1d6" for name, level in guns.items())])
    await skirmish.cast(club, opening=opening, dex="30", shield="metal", weapons=weapons)
    shown = await club.gm.does("gm modifier", who="Leela", amount=modifier, reason="luck")
    expected = [level_test(name, max(level - 1, 1) - difficulty + modifier) for name, level in guns.items()]
    if opening == "point-blank":
        expected = [level_test("Axe", 6 - 4 + modifier), *expected, level_test("Punch", 1 - 4 + modifier)]
    assert [each for each in shown.labels if "%" in each] == [*expected, level_test("Other", modifier)]
