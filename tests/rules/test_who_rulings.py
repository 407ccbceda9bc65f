"""Conditions and first aid, by the Who rules."""

from tests.rules.who_cast import cast, endurance

K9 = {"name": "K9", "side": "heroes", "end": "V", "dex": "1"}


def first_aid(fight):
    """The chance of each first aid that Leela is offered, in per cent."""
    return {key: fight.percent(key) for key in fight.offers("Leela") if key.startswith("aid@")}


def test_cover_costs_two_ap_and_lasts_until_a_hit_or_a_step():
    fight = cast({"weapons": "pistol IV", "dex": "9"}, opening="short", armour="30d6")
    fight.answer("Leela", "cover")
    assert "cover" not in fight.offers("Leela")
    assert fight["Leela"].ap == 5
    fight.answer("Leela", "end")
    assert fight.percent("w:pistol") == 42  # 7 + 4 - 3 - 2 is 6 or less
    fight.answer("Guard", "w:pistol", "7")
    assert fight.conditions("Leela") == ["cover"]
    fight.answer("Guard", "w:pistol", "6 12  1 3  30")
    assert (fight.conditions("Leela"), endurance(fight, "Leela")) == ([], (20, 20))

    fight.answer("Leela", "cover")
    fight.answer("Leela", "back")
    assert fight.conditions("Leela") == []
    fight.condition("Leela", "cover", turns=2)
    fight.answer("Leela", "back")
    assert fight.conditions("Leela") == ["cover"]


def test_the_hidden_are_not_shot_at_until_they_attack_and_the_stunned_only_defend():
    fight = cast({"weapons": "laser V", "dex": "9"}, K9, autopilot=True, dex="30")
    fight.condition("Leela", "hidden")
    fight.condition("K9", "hidden")
    fight.answer("Leela", "w:punch", "12")
    assert (fight.conditions("Leela"), fight.conditions("K9")) == ([], ["hidden"])
    fight.condition("Guard", "stunned")
    fight.answer("Leela", "w:punch", "3 2")
    fight.condition("K9", "stunned")
    fight.answer("Leela", "end")
    assert (fight.state.round, fight.conditions("Guard"), endurance(fight)) == (2, [], (60, 60))

    fight.condition("Guard", "hidden")
    assert fight.offers("Leela") == ["back", "cover", "other", "end"]
    fight.answer("Leela", "back")
    fight.condition("Leela", "hidden")
    fight.end_condition("Guard", "hidden")
    fight.condition("K9", "stunned")
    fight.answer("Leela", "end")
    assert fight.state.outcome.away == ["heroes"]


def test_first_aid_is_medicine_against_three_once_for_each_patient():
    fight = cast({}, K9, K9 | {"name": "Adric"}, dex="30", skills="Medicine IV")
    fight.damage("K9", 3)
    assert "aid@K9" in first_aid(fight)  # a real wound can be treated too
    fight.damage("K9", 30, "temporary")
    fight.damage("Adric", 40)
    assert list(first_aid(fight).items()) == [("aid@Adric", 72), ("aid@K9", 72)]

    fight.answer("Leela", "aid@K9", "9")
    assert (endurance(fight, "K9"), fight["Leela"].ap) == ((27, 6), 11)
    fight.answer("Leela", "aid@K9", "8 2")
    assert "aid@K9" not in first_aid(fight)
    assert (endurance(fight, "K9"), fight["K9"].fallen(None)) == ((27 + 2 // 2, 6 + 2), "")
    fight.answer("Leela", "aid@Adric", "8")
    assert (endurance(fight, "Adric"), fight["Adric"].fallen(None)) == ((1, 1), "unconscious")

    fight.damage("Leela", 4, "unarmed")
    fight.answer("Leela", "aid@Leela", "2 12")
    assert endurance(fight, "Leela") == (20, 20)


def test_first_aid_needs_point_blank():
    fight = cast({}, K9, dex="30")
    fight.damage("K9", 3, "temporary")
    assert "aid@K9" in first_aid(fight)
    fight.answer("Leela", "back")
    assert "aid@K9" not in first_aid(fight)
