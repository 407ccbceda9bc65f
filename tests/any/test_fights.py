"""The rules of a fight, on the bare engine."""

import random

import pytest

from bot.engine.dice import Dice
from bot.engine.play import BREATHER, Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import HOUR
from bot.engine.simulation import Simulation
from bot.engine.state import Answer
from bot.rules.any import ANY
from tests.parsers.test_dice import Faces
from tests.rules.harness import Fight

SWORD = "Sword: d20+5 vs AC for 1d8+3"


def duel(moves=SWORD, foe=None, hero=None, count=1, **house_rules):
    """Ann is first, and the GM is asked for the Orc, who has 50 hit points."""
    fight = Fight(ANY, **house_rules)
    fight.join("Ann", {"hp": 20, "initiative": "20", "moves": moves} | (hero or {}))
    fight.command("npc", name="Orc", count=count, **{"hp": 50, "initiative": "1", "stats": "AC 15"} | (foe or {}))
    fight.begin()
    return fight


def harm(fight, *names):
    return [fight[name].harm for name in names]


def dealt(moves, dice, foe=None, **house_rules):
    fight = duel(moves, foe, **house_rules)
    fight.answer("Ann", fight.offers()[0], dice)
    return fight["Orc"].harm


def order(fight):
    return [each.name for each in fight.state.order()]


def test_the_worked_example():
    fight = Fight(ANY)
    fight.join(
        "Wren", {"hp": 12, "stats": "AC 14, DEX +3", "initiative": "d20+3", "moves": "Dagger: d20+5 vs AC for 1d4+3"}
    )
    breath = "Breath: for 3d6, DEX 13 halves, and burning 2"
    fight.command("npc", name="Salamander", hp="20", stats="AC 13, armour 1", initiative="10", moves=breath)
    fight.begin("15")
    assert fight.percent("m:Dagger") == 65
    fight.answer("Wren", "m:Dagger", "8 4 11 10")
    assert (fight["Salamander"].hp_left, fight["Wren"].hp_left, fight.conditions("Wren")) == (14, 7, [])
    fight.answer("Wren", "m:Dagger", "20 3 4 9 2")
    assert (fight["Salamander"].hp_left, fight["Wren"].harm, fight.state.outcome.winner) == (5, 12, "villains")


@pytest.mark.parametrize(
    ("move", "foe", "dice", "damage"),
    [
        (SWORD, {}, "9", 0),
        (SWORD, {}, "10 4", 7),
        (SWORD, {"stats": "AC 2"}, "1", 0),
        (SWORD, {"stats": "AC 40"}, "20 4 8", 15),
        ("A: d20+d4 vs AC for 5", {"stats": "AC 40"}, "20 4", 0),
        ("A: d20 >= 10 for d6", {}, "20 6", 6),
        ("A: d20 vs AC for 2d6+1 fire + 1d4 cold", {}, "20 7 2 12 4", 26),
        ("A: d100 <= 45 for 1d10", {}, "45 10", 10),
        ("A: d100 <= 45 for 1d10", {}, "46", 0),
        ("A (2d8kh1)", {}, "1", 1),
        ("A: 4d6kh3 > 11 for d6e6", {}, "12 15", 15),
        ("A: for d4-3", {"stats": "armour d4"}, "1", 0),
        ("A: for d6", {"stats": "armour 9"}, "6", 0),
        ("A: for d6", {"stats": "armor d4"}, "6 4", 2),
        ("A: for d6, ignores armour", {"stats": "armour d4"}, "6", 6),
        ("A: for 3d6, DEX 13 halves", {"stats": "DEX +3, armour d4"}, "11 10 2", 3),
        ("A: for 3d6, DEX 13 halves", {"stats": "DEX 12"}, "11 12", 11),
        ("A: for 3d6, DEX 13 avoids", {"stats": "armour d4"}, "11 13", 0),
        ("A: for 9, DEX 13 avoids", {"stats": "DEX +9", "moves": "Dex: 2d6+1"}, "11", 9),
        ("A: for 9, DEX 13 avoids", {"moves": "Dex: d100 <= 40"}, "12", 0),
        ("A: for 9, Dodge halves", {"moves": "Dodge: d100 <= 40"}, "40", 4),
        ("A: for 9, Dodge avoids", {"moves": "Dodge: d100 <= 40"}, "41", 9),
        ("A: for 9, Dodge avoids", {"stats": "Dodge +20"}, "", 9),
        ("A: for 99", {}, "", 50),
    ],
)
def test_a_move_rolls_just_these_dice_and_deals_this(move, foe, dice, damage):
    assert dealt(move, dice, foe) == damage


def test_criticals_can_be_turned_off():
    assert dealt(SWORD, "20 4", criticals=False) == 7
    assert dealt(SWORD, "1 4", {"stats": "AC 6"}, criticals=False) == 7
    assert duel(foe={"stats": "AC 40"}, criticals=False).percent("m:Sword") == 0


def test_a_hit_gives_its_conditions_unless_a_save_of_either_kind_is_passed():
    for move, dice, conditions in [
        ("A: DEX 12 avoids, and restrained", "11", ["restrained"]),
        ("A: DEX 12 avoids, and restrained", "12", []),
        ("A: for 4, DEX 12 halves, and prone", "12", []),
        ("A: d20 vs AC, and prone, and slow 2", "15", ["prone", "slow"]),
        ("A: d20 vs AC, and prone", "14", []),
    ]:
        fight = duel(move)
        fight.answer("Ann", "m:A", dice)
        assert fight.conditions("Orc") == conditions, (move, dice)


def test_the_stunned_lose_so_many_whole_turns():
    fight = duel("A: and stunned 2", {"moves": "Bite: for 1", "actions": 3})
    fight.answer("Ann", "m:A")
    fight.answer("Ann", "end")
    assert fight["Ann"].harm == 0
    fight.answer("Ann", "end")
    assert fight["Ann"].harm == 3


def test_an_area_move_rolls_every_test_then_one_damage_then_each_save_and_armour():
    fight = duel("Blast: d20 vs AC for 2d6, DEX 10 halves, area", {"stats": "AC 10, armour d4"}, count=4)
    ticked = tuple(fight[f"Orc {n}"].id for n in (4, 1, 2))
    fight.answer("Ann", "m:Blast", "20 9 10  8 5  10 1  9 2", targets=ticked)
    assert harm(fight, "Orc 1", "Orc 2", "Orc 3", "Orc 4") == [(8 + 5) // 2 - 1, 0, 0, 8 - 2]


def test_modifiers_help_a_test_by_their_sign_and_touch_nothing_else():
    fight = duel("A: d100 <= 45 for d6, DEX 10 avoids")
    fight.modifier("Ann", 2, "aim")
    fight.condition("Orc", "blessed", own=5)
    assert fight.percent("m:A") == 47
    fight.answer("Ann", "m:A", "47 3 9")
    assert fight["Orc"].harm == 3


def test_cover_hinders_all_but_an_area_move_and_ends_at_a_hit_and_the_hidden_are_no_target():
    fight = duel(f"{SWORD}; Blast: d20+5 vs AC for 1, area", {"stats": "AC 15, armour 20"}, count=2)
    fight.condition("Orc 1", "cover")
    fight.condition("Orc 2", "hidden")
    fight.condition("Ann", "hidden")
    assert (fight.percent("m:Sword"), fight.percent("m:Blast")) == (45, 55)
    assert [target.piece.name for target in fight.prompts()["Ann"].targets] == ["Orc 1"]
    fight.answer("Ann", "m:Sword", "12 1")
    assert fight.conditions("Orc 1") == fight.conditions("Ann") == []


def test_a_missing_stat_waits_for_the_gms_hit_or_miss():
    fight = duel("Blast: d20+5 vs WILL for d6, area", count=2)
    assert fight.chances()["m:Blast"] is None
    assert "= 17" in fight.answer("Ann", "m:Blast", "12 3").story
    assert (fight.offers(), fight.prompts()["Ann"].fighter) == (["hit", "miss"], None)
    fight.answer("Ann", "miss")
    fight.answer("Ann", "hit", "4")
    assert harm(fight, "Orc 1", "Orc 2") == [0, 4]


def test_play_goes_on_if_the_one_that_the_gm_is_asked_about_is_removed():
    for gone, next_up in (("Orc 1", "Orc 2"), ("Ann", "Orc 1")):
        fight = duel("A: d20 vs WILL for d6", count=2)
        fight.join("Bob", {"initiative": "0"})
        fight.answer("Ann", "m:A", "12")
        fight.remove(gone)
        assert (fight.asked(), fight.state.attack) == ([next_up], None)


def test_the_odds_count_a_missing_stat_as_a_miss_and_say_so():
    fight = duel("A: d20+20 vs WILL for 99", {"moves": "Bite: for 10"})
    simulation = Simulation(ANY, fight.state, random.Random(1))
    for _ in range(30):
        simulation.play_once()
    assert simulation.odds.wins["villains"] == 30
    assert simulation.odds.caveats == ["WILL is missing for Orc: each attack against it counts as a miss."]


def test_healing_is_offered_for_each_hurt_ally_and_raises_the_fallen_in_time_for_their_turn():
    fight = Fight(ANY)
    fight.join("Ann", {"initiative": "9", "actions": 2, "moves": "Cure: d100 <= 60 heals 1d8+2; Spot: d100 <= 60"})
    fight.join("Bob", {"initiative": "8"})
    fight.command("npc", name="Orc", initiative="1")
    fight.begin()
    assert fight.offers() == ["end", "delay", "other"]
    fight.damage("Bob", 30)
    fight.damage("Ann", 1)
    assert fight.offers()[:2] == ["h:Cure@Ann", "h:Cure@Bob"]
    fight.answer("Ann", "h:Cure@Bob", "61")
    fight.answer("Ann", "h:Cure@Bob", "60 3")
    assert (fight["Bob"].hp_left, fight.asked()) == (5, ["Bob"])


def test_initiative_is_rolled_in_joining_order_once_for_each_group_and_on_arrival():
    fight = Fight(ANY)
    fight.command("npc", name="Orc", count=2)
    fight.join("Ann")
    fight.command("npc", name="Orc", count=2)
    fight.command("npc", name="Boss")
    fight.join("Bob")
    fight.begin("10 10 3 10 10")
    assert order(fight) == ["Ann", "Bob", "Orc 1", "Orc 2", "Boss", "Orc 3", "Orc 4"]
    fight.do(ANY.commands["npc"], name="Late", dice="11")
    fight.set("Orc 4", "initiative", "15")
    assert order(fight)[:3] == ["Orc 4", "Late", "Ann"]
    assert ANY.board(fight.state).order == [fight[name].id for name in order(fight)]
    fight.answer("Ann", "end")
    assert (fight.asked(), fight["Orc 4"].sheet.initiative) == (["Orc 4"], "d20")


def test_initiative_can_be_rolled_each_round():
    fight = Fight(ANY, initiative="each round")
    fight.join("Ann")
    fight.command("npc", name="Orc")
    fight.begin("12 5")
    fight.answer("Ann", "end")
    fight.answer("Orc", "end", "4 5")
    assert (fight.state.round, fight.asked()) == (2, ["Orc"])


def test_hit_points_may_be_dice_rolled_for_each():
    fight = Fight(ANY)
    fight.do(ANY.commands["npc"], name="Rat", count=2, hp="2d4-3", dice="8 2")
    assert [fight[f"Rat {n}"].sheet.hp for n in (1, 2)] == [5, 1]


def test_delay_is_offered_once_before_anything_else_is_no_turn_and_lasts_one_round():
    fight = duel("A: for 1", hero={"actions": 2})
    fight.condition("Ann", "slow", turns=2)
    fight.answer("Ann", "delay")
    assert fight["Ann"].statuses[0].turns == 2
    fight.answer("Orc", "end")
    assert (fight.state.round, fight.offers("Ann")) == (1, ["m:A", "end", "other"])
    fight.answer("Ann", "end")
    assert (fight.state.round, fight["Ann"].statuses[0].turns) == (2, 1)
    assert "delay" in fight.offers("Ann")
    fight.answer("Ann", "m:A")
    assert "delay" not in fight.offers("Ann")
    fight.answer("Ann", "m:A")
    assert (fight.asked(), fight["Orc"].harm, fight.conditions("Ann")) == (["Orc"], 2, [])


@pytest.mark.parametrize(
    ("move", "adjust", "dice", "damage"),
    [
        ("Sword", "adv", "3 10 1", 4),
        ("sw", "dis", "20 9", 0),
        ("Sword", "adv", "20 3 1 1", 5),
        ("Sword", "+2", "8 1", 4),
        ("Sword", "-1d4", "12 3", 0),
        ("d100 <= 45 for 6", "adv", "90 45", 6),
        ("d100 <= 45 for 6", "dis", "1 46", 0),
        ("Rock: d100 <= 45 for 6", "ADV +1d4", "90 48 3", 6),
        ("Chair (d6)", "", "5", 5),
    ],
)
def test_other_takes_a_move_and_an_adjustment(move, adjust, dice, damage):
    fight = duel()
    fight.answer("Ann", "other", dice, skill=move, adjust=adjust)
    assert (fight["Orc"].harm, fight.asked()) == (damage, ["Orc"])


def test_other_rolls_a_move_with_no_effect_and_gives_its_verdict_or_its_total():
    fight = duel("Spot: d100 <= 60; Stealth: d20+7", hero={"actions": 3})
    assert "succeeds" in fight.answer("Ann", "other", "60", skill="Spot").story
    assert "rolls 17" in fight.answer("Ann", "other", "10", skill="Stealth").story
    fight.answer("Ann", "other", words="shouts")
    assert fight.asked() == ["Orc"]


def test_an_area_move_at_a_crowd_pauses_and_then_reaches_everyone_in_the_same_order():
    fight = duel("Blast: d20 vs AC for d6, DEX 10 halves, area", {"stats": "AC 10, armour d4"}, count=39)
    source = Faces([10] * 39 + [6] + [10, 1] * 39)
    play = Play(ANY, fight.state, Dice(source=source))
    (prompt,) = play.prompts()
    play.answer(prompt, prompt.choose("m:Blast", 0))
    play.run()
    assert play.state.agenda[0].name == BREATHER
    play.run()
    assert ([each.harm for each in play.state.fighters.values()], source.faces) == ([0] + [2] * 39, [])


def test_an_other_that_could_not_be_rolled_is_refused_beforehand():
    state = duel(f"{SWORD}; Axe (d8); Cure: heals 3", count=2).state
    for cause, other in {
        "no move or signed stat": {"skill": "juggling"},
        "cannot read the adjustment": {"skill": "Sword", "adjust": "twice"},
        "changes a test": {"skill": "Axe", "adjust": "adv"},
        "Tick one": {"skill": "Sword", "targets": (2, 3)},
        "ally who is hurt": {"skill": "Cure"},
    }.items():
        with pytest.raises(Refusal, match=cause):
            ANY.skill_roll.read_other(state, state.find("Ann"), Answer("other", **other))


def test_autopilot_takes_its_first_unlimited_damage_at_the_weakest_and_an_area_at_all():
    for moves, expected in {
        "Web: and stuck; Big: for 9, limited; Bite: for 2; Maul: for 3": [0, 2, 0],
        "Roar: for 2, area": [2, 2, 2],
    }.items():
        fight = Fight(ANY)
        for name, hp in (("Ann", 12), ("Bob", 8), ("Cy", 8)):
            fight.join(name, {"hp": hp, "initiative": "1"})
        fight.command("npc", name="Orc", initiative="5", moves=moves)
        fight.begin()
        assert harm(fight, "Ann", "Bob", "Cy") == expected


def test_an_npc_with_no_such_move_is_put_to_the_gm():
    fight = duel(foe={"moves": "Big: for 9, limited"})
    fight.answer("Ann", "end")
    assert fight.offers("Orc") == ["m:Big", "end", "delay", "other"]


def test_healing_comes_by_the_house_rules():
    character = ANY.create()
    character.hurt(10)
    assert ANY.next_point(character, 0, ANY.house_rules()) is None
    rules = ANY.house_rules(heals=4, heals_every=8)
    points = [
        ANY.next_point(character, 0, rules),
        *(ANY.latest_point(character, 0, at, rules) for at in (23 * HOUR, None)),
    ]
    assert [(point.at // HOUR, point.condition.damage) for point in points] == [(8, 6), (16, 2), (24, 0)]
    assert ANY.latest_point(character, 0, 7 * HOUR, rules) is None
