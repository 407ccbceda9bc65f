"""The article's examples, with its own dice."""

import pytest

from bot.rules.who import events
from tests.rules.who_cast import cast, endurance, hit, start


def test_the_duel():
    fight = start()
    fight.join("Savage", {"str": "IV", "end": "V", "weapons": "dagger V"})
    fight.join("Artist", {"str": "iv", "end": "v", "weapons": "Martial Kick v"}, side="villains")
    fight.begin()
    assert fight.answer("Savage", "w:dagger", "7 12  12").sums("damage") == [(12, {"skill": 5}, 17)]
    assert endurance(fight, "Artist") == (13, 13)
    fight.answer("Savage", "end")
    kick = fight.answer("Artist", "w:martial kick", "7 12  12  8").one(events.Attacked).blow
    assert (kick.damage.total, kick.wound.real) == (21, 5)
    assert kick.wound.save.passed
    assert endurance(fight, "Savage") == (25, 9)
    assert not fight["Savage"].condition.unconscious


def test_blows_of_seven_and_five_do_two_real_points():
    fight = cast(str="I")
    hit(fight, "punch", "5")
    hit(fight, "punch", "3")
    assert endurance(fight) == (60 - 2, 60 - 12)


@pytest.mark.parametrize(
    ("sheet", "dex", "ap"),
    [
        ({"dex": "IV", "armour": "chain"}, 3, 5),
        ({"dex": "III", "armour": "plate"}, 1, 3),
        ({"dex": "I", "armour": "plate", "shield": "metal"}, 1, 0),
        ({"dex": "I", "armour": "spacesuit", "shield": "metal"}, 1, 0),
        ({"dex": "V", "armour": "spacesuit", "suit": "II"}, 3, 5),
        ({"dex": "V", "armour": "spacesuit", "suit": "III"}, 6, 6),
        ({"dex": "14", "shield": "metal"}, 6, 6),
        ({"dex": "14", "armour": "leather", "shield": "wood"}, 14, 8),
    ],
)
def test_armour_costs_dex_and_action_points(sheet, dex, ap):
    fight = start()
    fight.join("Knight", sheet)
    assert fight["Knight"].sheet.agility.score == dex
    assert fight["Knight"].ap == ap
