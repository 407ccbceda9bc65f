"""Moves, stats and sheets as they are typed."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.dice import Dice
from bot.engine.refusal import Refusal
from bot.rules.any import moves, sheet


def meaning(text):
    """All that was understood of a move, leaving out what it does not have."""
    move = moves.read(text)
    parts = {
        "test": move.test and (move.test.formula.text, move.test.versus),
        "for": move.damage and move.damage.text,
        "heals": move.healing and move.healing.text,
        "save": move.save,
        "and": move.conditions,
        "flags": [flag for flag in ("ignores_armour", "limited", "area") if getattr(move, flag)],
    }
    return {part: value for part, value in parts.items() if value}


SWORD = {"test": ("d20+5", "AC"), "for": "1d8+3"}
READ = {
    "Sword: d20+5 vs AC for 1d8+3": SWORD,
    "Sword: +5 to hit, 1d8+3": SWORD,
    " Sword :  +5 TO HIT  FOR 1d8+3.": SWORD,
    "Sword: d20−1 VS. Armor Class for 2": {"test": ("d20-1", "Armor Class"), "for": "2"},
    "Pistol: d100 <= 45 for 1d10": {"test": ("d100 <= 45", ""), "for": "1d10"},
    "Axe: for d8": {"for": "d8"},
    "Axe (d8)": {"for": "d8"},
    "Axe (2d8kh1), area": {"for": "2d8kh1", "flags": ["area"]},
    "Axe: for (d8, d6)kh1, Ignores Armor, limited": {"for": "(d8, d6)kh1", "flags": ["ignores_armour", "limited"]},
    "Cure: d100 ≤ 60 heals 1d8+2": {"test": ("d100 <= 60", ""), "heals": "1d8+2"},
    "Stealth: d20+7": {"test": ("d20+7", "")},
    "Bite: for 1d6+2 fire + 1d4 cold": {"for": "1d6+2 fire + 1d4 cold"},
    "Breath: for 3d6, DEX 13 halves, and burning 2": {"for": "3d6", "save": ("DEX", 13, True), "and": [("burning", 2)]},
    "Web: DEX 12 avoids, and restrained": {"save": ("DEX", 12, False), "and": [("restrained", 0)]},
    "Cut: for 3, Dodge avoids and Stunned for 2 turns": {
        "for": "3",
        "save": ("Dodge", None, False),
        "and": [("stunned", 2)],
    },
}
REFUSED = {
    "DEX 13 halves": [
        "A: for 1d6, half on save",
        "A: for 1d6, 1d4",
        "A: for d6, DC 13 DEX save",
        "A: for d6, DC DEX 13 halves",
    ],
    "nothing to beat": ["A: d20+5 for 1d8", "A: d20, and prone", "A: d20 heals 3"],
    "One word": [
        "A: for 1d6 area",
        "A: for 5 ongoing",
        "A: for 1d6 holy fire",
        "A: for 1d6 [half on save]",
        "A: for d6 ignores armour",
    ],
    "as part of the dice": ["A: for 1d6 # twice", "A: d20+5 stealth", "A: for 1d6 x2", "A: for 1d6 twice"],
    "a name, a colon": ["d20+5 vs AC for 1d8", "Sword d20 vs AC for (d8)", ": for d6"],
    "does nothing": ["A:", "A: DEX 12 avoids", "A: limited"],
    "need damage": ["A: DEX 12 halves, and prone"],
    "Healing meets": ["A: d20 vs AC heals 3", "A: heals 3, DEX 3 avoids"],
    "one “for”": ["A: for 3 heals 3", "A: for d6 for d8"],
    "one save": ["A: for d6, DEX 3 halves, Dodge avoids"],
    "one comparison": ["A: d20 > 3 vs AC for 1", "A: 1 < d6 < 5"],
    "one stat": ["A: d20 vs AC or DEX for 1", "A: d20 vs AC adv for 1"],
    "no condition": ["A: for d6, and 1d4 fire", "A: for d6, and half damage", "A: for d6, and pushed 10 feet"],
    "and prone”.": ["A: for 1d6 prone"],
    "after “for”": ["A: 8d6 fire, DEX 15 halves"],
    "no dice": ["Spot: 60"],
    "too long": ["A: for d6e>0", "A: for d6rr<7", "A: for 2d6eh1", "A: for 99999"],
    "zero": ["A: for d6/0", "A: for 6/(d2-1)"],
    "too many": [
        "A: for 101d6",
        "A: 41d6 > 3",
        "A: 14d2e2 > 3",
        "A: for " + "+".join(["d4"] * 13),
        "A: for 1" + ", area" * 10,
    ],
}


def test_moves_are_read():
    for text, expected in READ.items():
        assert meaning(text) == expected, text


def test_other_ways_to_say_a_move_mean_the_same():
    for ours, others in {
        "A: d20+5 vs AC for 1d8+3": [
            "A: d20+5 to hit, 1d8+3 damage",
            "A: +5 versus AC, 1d8+3 dmg",
            "A (+5 to hit, 1d8+3)",
        ],
        "A: 1d20 + 5 vs Parry for d8 cold + d6 fire, and prone": [
            "A: 1d20 + 5 vs Parry, d8 cold damage plus d6 fire damage and prone"
        ],
        "A: d100 <= 45 for 1d10": ["A: d100 <= 45, 1d10", "A: d100 <= 45% for 1d10", "A: 45%, 1d10"],
        "A: for 8d6 fire, area": ["A: 8d6 fire damage, area"],
        "A: for d8": ["A: d8 damage"],
        "A: heals 1d8": ["A: heal 1d8", "A: heals for 1d8", "A (heals 1d8)"],
        "A: for 1, and on fire 2": ["A: for 1 and on fire for 2 rounds"],
    }.items():
        for text in others:
            assert meaning(text) == meaning(ours), text


def test_the_largest_moves_of_real_games_fit_on_one_sheet():
    largest = [
        "Missiles: for 1d4+1 + 1d4+1 + 1d4+1 + 1d4+1 + 1d4+1",
        "Meteors: for 20d6 fire + 20d6 bludgeoning, DEX 19 halves, area, limited",
        "Daiklave: 30d10t7 vs Defense for 25d10t7",
        "Burst: 22d6e6t5 >= 3 for 8",
        "Greatsword of the Setting Sun: 1d20 + 5 + 6 + 3 + 1d4 + 1d8 vs AC for 4d6ro<3 slashing + 5 + 3 + 12d8ro<3 "
        "radiant + 2d6 lightning + 2d8 thunder + 20d6 piercing, CON 18 halves, and blinded 2, and prone, limited",
    ]
    assert typed(moves=";".join(largest)).moves == tuple(largest)


def test_a_move_that_cannot_be_read_whole_is_refused_with_the_cause_and_an_example():
    for cause, texts in REFUSED.items():
        for text in texts:
            with pytest.raises(Refusal) as refusal:
                moves.read(text)
            assert cause in str(refusal.value), text
            assert "d20+5 vs AC for 1d8+3" in str(refusal.value)
            assert "put #" not in str(refusal.value)


PIECES = [
    *("d20", "2d6", "d100", "3", "13", "+", "-", "/", "<=", "kh1", "e6", "(", ")", ",", ",", "#", ":", "fire", "half"),
    *("vs AC", "for", "for d8", "heals", "and", "and prone", "DEX", "halves", "avoids", "area", "to hit", "adv"),
]
STARTS = [
    "",
    "d20+5 vs AC",
    "d20+5 vs AC for 1d8",
    "+5 to hit, d6",
    "d100 <= 45 for 2",
    "for 3d6, DEX 13 halves",
    "heals 4",
]
TAILS = st.lists(st.sampled_from([gap + piece for piece in PIECES for gap in ("", " ", ", ")]), max_size=3).map("".join)


def meaning_or_none(text):
    try:
        return meaning(text)
    except Refusal:
        return None


@given(st.sampled_from(STARTS), TAILS)
def test_every_number_of_a_move_counts_and_its_dice_always_roll(start, tail):
    text = f"Go: {start}{tail}"
    if (understood := meaning_or_none(text)) is None:
        return
    for number in re.finditer(r"\d+", text):
        assert meaning_or_none(f"{text[: number.start()]}{int(number[0]) + 1}{text[number.end() :]}") != understood
    move = moves.read(text)
    assert meaning(move.text) == understood
    for formula in filter(None, [move.test and move.test.formula, move.damage, move.healing]):
        formula.roll(Dice(source=random.Random(1)), "test")


def typed(**options):
    return sheet.changed(sheet.Sheet(), options)


def test_a_sheet_has_its_defaults_and_an_emptied_field_goes_back_to_them():
    defaults = {"hp": 10, "initiative": "d20", "actions": 1, "stats": "", "moves": (), "notes": ""}
    full = typed(hp=5, initiative="3", actions=2, stats="AC 1", moves="A (d4); B (d6)\r\n\nC: for 2;", notes="Shy")
    assert full.move_names() == ["A", "B", "C"]
    assert sheet.changed(full, dict.fromkeys(defaults, "none")).model_dump() == defaults == typed().model_dump()


def test_stats_are_read_however_they_are_typed():
    read = typed(stats="ac: 15,1 Armor; DEX +2, 12 STR, Wis −1")
    assert [read.stat(name).number for name in ("AC", "armour", "dex", "str", "WIS")] == [15, 1, 2, 12, -1]
    assert [read.stat(name).bonus for name in ("dex", "str")] == [2, None]
    assert typed(stats="armour (d4, d6)kh1, AC 3").stat("armor").value == "(d4, d6)kh1"


@pytest.mark.parametrize(
    ("option", "text", "cause"),
    [
        ("hp", "0", "1 to 999"),
        ("hp", "2d6", "whole number"),
        ("actions", "6", "1 to 5"),
        ("initiative", "+2", "d20+3"),
        ("initiative", "d20 quick", "number or dice"),
        ("stats", "AC d6", "Only armour"),
        ("stats", "AC 15 DEX 2", "one name"),
        ("stats", "armour 1, Armor 2", "twice"),
        ("moves", "A (d4); a (d6)", "Two moves"),
        ("moves", ";".join(f"M{n} (d4)" for n in range(21)), "20 or fewer"),
        ("moves", ";".join(f"M{n} ({'+'.join(['d4'] * 11)})" for n in range(20)), "200 dice terms"),
        ("moves", ";".join(f"M{n}: d20 vs {'A' * 200} for 1" for n in range(20)), "4000 or fewer"),
        ("notes", "x" * 4001, "4000"),
    ],
)
def test_a_bad_field_is_refused(option, text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        typed(**{option: text})
