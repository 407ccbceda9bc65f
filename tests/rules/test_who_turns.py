import pytest

from bot.engine.refusal import Refusal
from bot.rules.who import events
from tests.rules.who_cast import cast, endurance, order, start


def test_initiative_is_dex_after_armour_then_players_then_joining_order():
    fight = start()
    fight.command("npc", name="Knight", dex="VI", armour="plate")
    fight.command("npc", name="Guard", count=2)
    fight.command("npc", name="Raston", dex="11")
    fight.join("Leela")
    fight.begin()
    assert order(fight) == ["Raston", "Leela", "Guard 1", "Guard 2", "Knight"]


def test_a_turn_ends_by_itself_when_nothing_more_can_be_bought():
    fight = cast(opening="short")
    fight.answer("Leela", "close")
    fight.answer("Leela", "w:punch", "12")
    assert fight.offers("Leela") == ["back", "cover", "end"]
    fight.answer("Leela", "back")
    assert fight.asked() == ["Guard"]


def test_one_with_few_ap_spends_them_all_and_one_with_none_cannot_act():
    fight = cast({"dex": "I", "armour": "plate", "shield": "metal"}, dex="I", armour="plate")
    assert fight["Leela"].ap == 1
    fight.answer("Leela", "w:punch", "12")
    assert (fight.state.round, fight.asked()) == (2, ["Leela"])


def test_range_sets_the_difficulty_and_the_reach_and_beyond_extreme_is_flight():
    fight = cast(dex="30", weapons="dagger VII, pistol IV, bow IV, rifle IV")
    always = ["back", "cover", "other", "end"]
    assert fight.offers("Leela") == ["w:dagger", "w:pistol", "w:bow", "w:rifle", "w:punch", *always]
    assert fight.percent("w:rifle") == 83
    for weapons, rifle in [
        (["w:pistol", "w:bow", "w:rifle"], 72),
        (["w:pistol", "w:bow", "w:rifle"], 58),
        (["w:bow", "w:rifle"], 42),
        (["w:rifle"], 28),
    ]:
        fight.answer("Leela", "back")
        assert fight.offers("Leela") == [*weapons, "close", *always]
        assert fight.percent("w:rifle") == rifle
    assert fight["Leela"].position == -4
    fight.answer("Leela", "back")
    assert fight.state.outcome.away == ["heroes"]
    assert fight["Leela"].fate == "away"
    assert "Victory" not in fight.state.outcome.summary


def test_other_sides_open_at_the_range_and_a_latecomer_stands_with_their_side():
    fight = cast({}, {"name": "Dalek", "side": "daleks"}, opening="long")
    fight.answer("Leela", "close")
    fight.join("K9", {"dex": "30"})
    assert [fight[name].position for name in ("Leela", "K9", "Guard", "Dalek")] == [1, 1, 3, 3]
    for name in ("Leela", "Guard", "Dalek"):
        fight.answer(name, "end")
    assert order(fight) == ["K9", "Leela", "Guard", "Dalek"]


def test_the_opening_range_holds_when_the_first_side_leaves_and_another_comes():
    fight = start("long")
    fight.join("Leela", side="Sevateem")
    fight.command("npc", name="Guard")
    fight.remove("Leela")
    fight.join("Leela")
    assert abs(fight["Leela"].position - fight["Guard"].position) == 3


def test_other_tests_the_level_given_or_iv_against_iv():
    fight = cast()
    with pytest.raises(Refusal, match="I to VII"):
        fight.answer("Leela", "other", skill="VIII")
    for skill, dice, level, passes in [("vi", "9", 6, True), ("", "8", 4, False)]:
        tried = fight.answer("Leela", "other", dice, skill=skill)
        assert tried.roll("other action").terms == [("skill", level), ("difficulty", -4)]
        assert tried.one(events.Improvised).verdict.passed == passes


def test_autopilot_closes_in_attacks_and_keeps_a_dodge():
    fight = cast({"weapons": "dagger V"}, opening="medium", autopilot=True)
    turn = fight.answer("Leela", "end", "12")  # two steps, and the last 3 AP on a first attack
    assert (fight["Guard"].position, fight["Guard"].ap) == (0, 0)
    assert [step.distance for step in turn.all(events.Moved)] == [1, 0]
    fight.answer("Leela", "end", "12")
    assert fight["Guard"].ap == 4


def test_autopilot_takes_the_nearest_then_the_weakest_with_the_first_weapon_that_reaches():
    weak = {"name": "Weak", "end": "5", "side": "heroes"}
    far = {"name": "Far", "end": "1", "side": "heroes"}
    fight = cast({"weapons": "punch VII, dagger, pistol, blaster"}, weak, far, opening="short")
    fight.set("Far", "position", "-1")
    fight.autopilot("Guard")
    fight.answer("Leela", "end", "2  1 3  2")  # a pistol can roll 3, and a blaster cannot
    assert endurance(fight, "Weak") == (4, 4)


def test_npcs_appear_at_their_range_from_the_foremost_hero():
    fight = start("short")
    fight.command("npc", name="Sniper", distance="long")
    fight.join("Leela", {"dex": "30"})
    fight.command("npc", name="K9", side="heroes")
    fight.begin()
    fight.answer("Leela", "close")
    fight.command("npc", name="Guard", count=2, distance="point-blank")
    fight.command("npc", name="Guard", count=2)
    places = {each.name: abs(each.position - fight["K9"].position) for each in fight.state.fighters.values()}
    assert places == {"K9": 0, "Leela": 1, "Guard 1": 1, "Guard 2": 1, "Sniper": 3, "Guard 3": 3, "Guard 4": 3}
