"""Whatever comes to hand, as typed: every digit counts, or it is refused."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.refusal import Refusal
from bot.rules.drones.weapons import read_weapon

PARTS = st.sampled_from(["1", "2", "12", "1/2", "3 / 4", "0.5", ",5", "½", "+", "-", "×", "x", "/", ".", " ", " "])


def read(text, factor):
    try:
        return read_weapon(text, factor)
    except Refusal:
        return None


def variations(text):
    for found in re.finditer(r"[0-9½]|[-+]", text):
        other = {"+": "-", "-": "+", "½": "¼"}.get(found[0]) or str(int(found[0]) % 9 + 1)
        yield text[: found.start()] + other + text[found.end() :]


@settings(max_examples=200)
@given(st.sampled_from(["vase", "knife", "cricket bat"]), st.lists(PARTS, min_size=1, max_size=3).map("".join))
def test_every_number_and_sign_of_a_factor_counts(name, factor):
    for reader in (lambda text: read(name, text), lambda text: read(f"{name} {text}", None)):
        if held := reader(factor):
            assert held not in map(reader, variations(factor))
