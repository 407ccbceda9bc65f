"""Whatever is typed gives a value or a refusal. A value is then good enough to store, show and fight with."""

import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine import limits, typed
from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.old_names.contest import contest
from bot.rules import RULESETS
from bot.rules.drones.weapons import read_factor, read_weapon
from bot.rules.radio import sheet, weapons

# Random characters alone would seldom get past a parser's first line.
WORDS = """pistol gun dagger laser punch ram fist saber plate spacesuit metal none and area PIERCING strength ranged ddf
penalty reach long level iv V VIII ı ſ İ ß 0 1 3 20 007 99999999999999999999999 ٣ ² ½ ⅐ 8d6 d6 0d0 2D8+1 1/2 1/0 0.5 . d
+ - − – +2 -1 , ; : / ( ) × \u200b \u200d \u0301 \x02 \ud800 🚗""".split()  # noqa: SIM905, RUF001
PIECES = st.sampled_from([word + gap for word in WORDS for gap in (" ", "")])
TEXT = st.lists(PIECES, max_size=7).map("".join) | st.text(max_size=12)

OPTIONS = {
    "radio": ("wounds", "weapons", "stunts"),
    "drones": ("skills",),
    "who": ("end", "suit", "weapons", "armour", "shield"),
}
SHEETS = [(name, option) for name, options in OPTIONS.items() for option in options]


def fill_in(name, option, text):
    ruleset = RULESETS[name]
    fighter = ruleset.create()
    try:
        ruleset.edit(fighter, {option: text})
    except Refusal as refusal:
        assert len(str(refusal).encode()) < 2000
        return
    loaded = ruleset.fighter.model_validate_json(fighter.model_dump_json())
    assert loaded == fighter
    ruleset.check(loaded)
    assert "\x02" not in "".join(ruleset.describe(loaded, ruleset.house_rules()))


@pytest.mark.parametrize(("name", "option"), SHEETS)
@given(TEXT)
def test_sheets(name, option, text):
    fill_in(name, option, text)


@pytest.mark.parametrize("unit", [" ", ", ", "1", "1 ", "(", "a:", "d6 ", "\u0301"])
def test_the_longest_text_that_discord_sends(unit):
    for name, option in SHEETS:
        for length in (limits.TEXT - 1, 6000):
            fill_in(name, option, unit * (length // len(unit)) + "x")


@given(TEXT)
def test_cleaning_twice_changes_nothing(text):
    assert typed.clean(typed.clean(text)) == typed.clean(text)


@given(TEXT)
def test_mounted_weapons(text):
    with suppress(Refusal):
        assert all(1 <= weapon.damage <= 20 for weapon in weapons.read_weapons(text, None))


@given(TEXT)
def test_the_skill_of_another_action(text):
    with suppress(Refusal):
        assert abs(RULESETS["radio"].skill_roll.term(sheet.create(), typed.name(text))[1]) <= 20


@given(TEXT)
def test_factors(text):
    with suppress(Refusal):
        assert 0 < read_factor(text) <= 20


@given(TEXT, st.none() | st.just("1") | TEXT)
def test_whatever_comes_to_hand(text, factor):
    with suppress(Refusal):
        name, value = read_weapon(text, factor)
        assert 0 < len(name) <= limits.NAME
        assert 0 < value <= 20


@given(TEXT, st.just("1") | TEXT)
def test_contest_lists(ours, theirs):
    rules = RULESETS["drones"]
    play = Play(rules, rules.state(rules=rules.house_rules()), Dice(source=random.Random(1)))
    drones = {"gun": rules.create(), "saber": rules.create()}
    with suppress(Refusal):
        contest(play, lambda name: typed.pick(name, drones, "character"), ours, theirs)
        assert "No one is hurt" in play.lines()[1].text


def test_an_accent_split_from_its_letter_by_an_invisible_character_is_joined_up():
    assert typed.clean("e\u200b\u0301") == "é"
