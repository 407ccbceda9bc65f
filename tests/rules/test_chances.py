"""The chance on each kind of button, against icepool's exact figure."""

import pytest
from icepool import d6, d10

from tests.rules import drones_cast, radio_cast, who_cast


def exactly(passes):
    return pytest.approx(float(passes.probability(True)))


def skill_roll(bonus):
    return exactly(2 @ d10 + bonus >= 12)


def level_test(edge):
    return exactly(min(max(7 + edge, 2), 11) >= 2 @ d6)


@pytest.mark.parametrize(("driving", "driver", "passenger"), [("standard", -1, -1), ("reckless", -3, -2)])
def test_radio(driving, driver, passenger):
    guns = {f"gun{chr(97 + n)}": bonus for n, bonus in enumerate(range(-12, 16, 2))}
    weapons = ", ".join(f"{name} 1 area {bonus}" for name, bonus in guns.items())
    plane = {"medium": "air", "mounted": "cannon"}
    fight = radio_cast.cast("Ada", car=plane, drive=3, gunnery=-2, bail=4, weapons=weapons, stunts="loop +6")
    fog = -1
    fight.modifier("Jake", fog, "fog")
    fight.begin("6 5 1")
    assert fight.chances("Jake") == {
        "standard": skill_roll(3 + fog),
        "reckless": skill_roll(3 + fog - 2),
        "escape": exactly(d6 <= 5),
    }
    radio_cast.drive(fight, "6  15 2 15  10 10", jake=driving)
    bonuses = {"m4a:cannon": -2, **{f"c:{name}": bonus for name, bonus in guns.items()}, "ram": 6, "other": 1}
    expected = {key: skill_roll(bonus + driver + fog) for key, bonus in bonuses.items()}
    assert fight.chances("Jake") == expected | {"pass": None}
    fight.answer("Jake", "pass")
    assert fight.chances("Ada")["c:pistol"] == skill_roll(2 + passenger)
    fight.damage("Car", 6)
    assert fight.chances("Jake") == {"bail": skill_roll(4 + driver + fog)}


def test_drones():
    vims = {"Weak": -6, "Meek": -2, "Level": 3, "Stout": 7, "Ox": 10}
    npcs = [{"name": name, "vim": vim, "skills": "boxing +3" if name == "Ox" else "none"} for name, vim in vims.items()]
    fight = drones_cast.cast(*npcs, autopilot=True, vim=2, skills="boxing +2, fencing +5")
    assert fight.chances()["strike"] == exactly(d10 + 4 > d10 - 6)
    for name, vim in vims.items():
        assert fight.chances(at=name)["strike"] == exactly(d10 + 4 > d10 + vim + 3 * (name == "Ox"))
    fight.condition("Level", "cover")
    fight.condition("Level", "tipsy", own=-1, against=3)
    fight.condition("Fred", "cover")
    assert fight.chances(at="Level")["strike"] == exactly(d10 + 4 + 3 > d10 + 3 + 2 - 1)


@pytest.mark.parametrize(("opening", "difficulty", "luck"), [("point-blank", 2, 1), ("extreme", 6, -2)])
def test_who(opening, difficulty, luck):
    guns = {f"gun{chr(96 + level)}": level for level in range(1, 8)}
    weapons = ", ".join(["axe VI", *(f"{name} {level} 1d6" for name, level in guns.items())])
    fight = who_cast.cast(opening=opening, dex="30", shield="metal", weapons=weapons)
    fight.modifier("Leela", luck, "luck")
    expected = {f"w:{name}": level_test(max(level - 1, 1) - difficulty + luck) for name, level in guns.items()}
    if opening == "point-blank":
        expected |= {"w:axe": level_test(6 - 4 + luck), "w:punch": level_test(1 - 4 + luck)}
    priced = {key: chance for key, chance in fight.chances().items() if chance is not None}
    assert priced == expected | {"other": level_test(luck)}
