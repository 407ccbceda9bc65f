"""What holds of every paste."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.refusal import Refusal
from tests.statblocks.pasting import BOG_WARDEN, read

ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
RIDERS = ("", " plus 7 (2d6) fire damage if it is raining", ", and the target must sneeze", ". It then hums a tune")


@st.composite
def blocks(draw):
    """A block made from known figures, the options that those give, and text that must end up in the notes."""
    armour_class = draw(st.integers(5, 25))
    hp = draw(st.integers(1, 999))
    scores = draw(st.lists(st.integers(1, 30), min_size=6, max_size=6))
    modifiers = [(score - 10) // 2 for score in scores]
    lines = ["Test Beast", "Medium beast, unaligned", f"Armor Class {armour_class}", f"Hit Points {hp} (9d8)"]
    lines += [" ".join(ABILITIES), " ".join(map("{} ({:+})".format, scores, modifiers)), "Actions"]
    moves = []
    riders = []
    for name in draw(st.lists(st.sampled_from(["Bite", "Tail Spike", "Hit and Run"]), min_size=1, unique=True)):
        bonus, count, sides, add = draw(
            st.tuples(st.integers(1, 19), st.integers(1, 20), st.sampled_from([4, 6, 12]), st.sampled_from([-1, 2, 11]))
        )
        riders.append(draw(st.sampled_from(RIDERS)))
        printed = f"{count * (sides + 1) // 2 + add} ({count}d{sides} {'−' if add < 0 else '+'} {abs(add)})"
        lines.append(
            f"{name}. Melee Weapon Attack: +{bonus} to hit, reach 5 ft. Hit: {printed} cold damage{riders[-1]}."
        )
        moves.append(f"{name}: d20+{bonus} vs AC for {count}d{sides}{add:+} cold")
    options = {
        "hp": str(hp),
        "initiative": f"d20{modifiers[1]:+}".removesuffix("+0"),
        "stats": ", ".join([f"AC {armour_class}", *map("{} {:+}".format, ABILITIES, modifiers)]),
        "moves": "\n".join(moves),
    }
    return draw(st.sampled_from(["\n", "\r\n", "\n\n"])).join(lines), options, riders


@settings(max_examples=100)
@given(blocks())
def test_a_block_gives_back_the_figures_that_it_was_made_from(block):
    text, options, riders = block
    reading = read(text)
    assert reading.options == options
    assert all(rider.lstrip("., ") in reading.notes for rider in riders)


@settings(max_examples=200)
@given(st.sampled_from([BOG_WARDEN, "Imp\n4 HP, 1 Armor, 12 STR, fork (d6, blast) or tail (d4+d4)"]), st.data())
def test_a_word_put_anywhere_is_kept_and_the_sheet_is_still_accepted(text, data):
    at = data.draw(st.sampled_from([space.start() for space in re.finditer(r"\s", text)]))
    junk = data.draw(st.text("()[]:;,.+-*_|\n 19d", max_size=3))
    reading = read(f"{text[:at]} zounds{junk}{text[at:]}")
    assert "zounds" in f"{reading.name} {reading.options} {reading.notes}".lower()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \r\n\N{ZERO WIDTH SPACE}", "nothing there"),
        ("Once upon a time.", "no figures"),
        ("***\n---", "no figures"),
        ("x" * 8001, "8000 or fewer"),
        ("x\n" * 401, "400 or fewer"),
        (BOG_WARDEN + "It is very old. " * 250, "too long for the notes"),
    ],
    ids=["blank", "prose", "marks", "long", "tall", "long notes"],
)
def test_what_cannot_be_a_sheet_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
