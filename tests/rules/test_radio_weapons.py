"""A list of weapons as typed: every number and sign counts, or it is refused."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.refusal import Refusal
from bot.rules.radio import RADIO

NAMES = st.sampled_from(["pistol", "machine gun", "ray gun", "knife,"])
PARTS = st.sampled_from(["+3", "-1", "— 2", "2", "+", "-", ".", "4 area", "2 piercing", "(+1)", "(3 clubbing)", "club"])


def read(text):
    person = RADIO.create()
    try:
        RADIO.edit(person, {"weapons": text})
    except Refusal:
        return None
    return person


def variations(text):
    """A dash with no figure after it is only punctuation."""
    for found in re.finditer(r"[0-9]|[-+—](?= ?[0-9])", text):
        other = {"+": "-", "-": "+", "—": "+"}.get(found[0]) or str(int(found[0]) + 1)
        yield text[: found.start()] + other + text[found.end() :]


@settings(max_examples=300)
@given(NAMES, st.lists(PARTS, max_size=3))
def test_every_number_and_sign_counts_and_a_sheet_retyped_is_the_same(name, parts):
    if not (person := read(text := " ".join([name, *parts]))):
        return
    assert not any(re.search(r"[-+—] ?[0-9]", weapon.name) for weapon in person.sheet.weapons)
    assert all(changed.sheet != person.sheet for changed in filter(None, map(read, variations(text))))
    again = RADIO.create()
    RADIO.edit(again, RADIO.as_typed(person))
    assert again.sheet == person.sheet
