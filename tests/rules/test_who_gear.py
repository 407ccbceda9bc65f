"""Gear and skills as typed: all of the text is read, or it is refused."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.refusal import Refusal
from bot.rules.who import WHO, reading, tables


def read(option, text):
    character = WHO.create()
    try:
        WHO.edit(character, {option: text})
    except Refusal:
        return None
    return character


@pytest.mark.parametrize(
    ("option", "text", "meaning"),
    [
        ("weapons", "gun V 8d6 + 2", "gun V 8d6+2"),
        ("weapons", "gun V 8d6 — 2", "gun V 8d6-2"),
        ("weapons", "8d6+ 2 gun 5", "gun V 8d6+2"),
        ("weapons", "gun 8d6 - V", "gun V 8d6"),
        ("weapons", "spear IV ranged reach short", "spear IV ranged reach short"),
        ("weapons", "AK-47 V 4d6, Colt 45 II 3d6; Mark IV gun V 4d6", "AK-47 V 4d6, Colt 45 II 3d6, Mark IV gun V 4d6"),
        ("weapons", "unarmed combat V 2d6 unarmed", "unarmed combat V 2d6 unarmed"),
        ("armour", "hide 5d6 + 2 and penalty 1", "hide 5d6+2 penalty 1"),
        ("skills", "medicine vi; lock picking: 3, law (II)", "medicine VI, lock picking III, law II"),
    ],
)
def test_what_is_meant(option, text, meaning):
    assert reading.as_typed(read(option, text))[option] == meaning


@pytest.mark.parametrize(
    ("option", "text", "cause"),
    [
        ("weapons", "spear IV reach short", "make it ranged"),
        ("weapons", "cutlass IV 3d6 strength reach long", "make it ranged"),
        ("weapons", "gun V 8d6 2", "both V and 2"),
        ("weapons", "gun V 8d6 + STR", "“+ STR” left over"),
        ("weapons", "gun V 8d6 ×2", "“×2” left over"),
        ("weapons", "gun V 8d6 penalty 1", "both V and 1"),
        ("weapons", "gun V +2 8d6", "level in the middle"),
        ("weapons", "gun V 2 d6", "space inside its dice"),
        ("weapons", "gun V 3d6 ddf -1 ddf -2", "two DDFs"),
        ("weapons", "dagger -2", "“-2” left over"),
        ("armour", "5d6 1", "“1” left over"),
        ("armour", "plate 4d6 heavy", "“heavy” left over"),
        ("shield", "2d6 ddf -1", "“ddf -1” left over"),
        ("skills", "medicine +2", "a name and a level"),
        ("skills", "medicine VIII", "I to VII"),
        ("skills", "law II, Law III", "twice"),
        ("skills", "laser V", "under weapons"),
        ("skills", "DEX V", "under dex"),
    ],
)
def test_what_would_be_misread_is_refused_with_its_cause(option, text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        WHO.edit(WHO.create(), {option: text})


NAMES = ["gun", "stone hide", "spear", "laser", "plate", "law"]
PARTS = ["V", "3", "8d6", "2d8+1", "4d6 - 2", "d6", "+", "-", "+ 2", "-1", "ddf -3", "ddf 2", "penalty 1", "strength"]
PARTS += [f"reach {name}" for name in tables.RANGES[:3]]
ENTRIES = st.builds(
    lambda name, parts: " ".join([name, *parts]), st.sampled_from(NAMES), st.lists(st.sampled_from(PARTS), max_size=4)
)


def variations(text):
    """The text with one number or sign changed. A dash before a level is only punctuation, and has no other sign."""
    for found in re.finditer(r"[0-9]|[-+]|\bV\b|short|medium", text):
        other = {"+": "-", "-": "+", "V": "IV", "short": "long", "medium": "long"}.get(found[0])
        yield text[: found.start()] + (other or str(int(found[0]) % 7 + 1)) + text[found.end() :]


@settings(max_examples=400)
@given(st.sampled_from(["weapons", "armour", "skills"]), ENTRIES)
def test_every_number_and_sign_counts_and_a_sheet_retyped_is_the_same(option, text):
    if not (character := read(option, text)):
        return
    for changed in filter(None, (read(option, each) for each in variations(text))):
        assert changed.sheet != character.sheet
        if option == "weapons" and changed.sheet.weapons[0].reach != character.sheet.weapons[0].reach:
            assert changed.sheet.weapons[0].arm != character.sheet.weapons[0].arm
    again = WHO.create()
    WHO.edit(again, reading.as_typed(character))
    assert again.sheet == character.sheet
