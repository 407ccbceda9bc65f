"""Whatever is typed or attached, the result is a value or a refusal."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.markup import markdown
from bot.engine.refusal import Refusal
from bot.referee import durations
from bot.referee.characters import roster, transfer
from bot.referee.rolls import free_roll
from bot.rules import REGISTERED, scenarios
from tests.campaign.helpers import DAY, bare_call


def soup(words):
    return st.lists(st.sampled_from([*words.split(), " "]), min_size=1, max_size=12).map("".join) | st.text(max_size=12)


TEXTS = st.text(st.sampled_from("aZé \n\x02\x03\ud800\u200d*<@1"), max_size=5)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 12) | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=3,
)


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield node, key
        yield from places(value)


@given(soup("0 1 25 999999999 . , / + - : e d h m M s w y days week half a and of one million nan inf ² ½ ٣ ! ^"))
def test_durations(text):
    with suppress(Refusal):
        assert 1 <= durations.read(text) <= 3653 * DAY


@given(
    soup(
        "0 1 6 999 1d6 4d6 d20 D % ( ) , + - * / // . < > == k p h l e rr ro ra mi ma [ ] # adv − × İ ; ! t f F ٣ ² = x"
    )
)
def test_rolls(text):
    with suppress(Refusal):
        assert len(markdown(free_roll.roll(text)).encode("utf-16")) < 4000


@given(st.binary(max_size=20) | VALUES.map(lambda value: json.dumps(value).encode()))
def test_files_that_are_no_character(content):
    with bare_call() as call, pytest.raises(Refusal):
        transfer.import_file(call, content)


@pytest.mark.parametrize("ruleset", REGISTERED, ids=lambda ruleset: ruleset.name)
@given(data=st.data())
def test_a_character_file_with_one_field_changed(ruleset, data):
    part = data.draw(st.sampled_from([part for each in scenarios(ruleset.name).values() for part in each.cast]))
    fighter = ruleset.create()
    ruleset.edit(fighter, part.sheet)
    file = {"format": 1, "ruleset": ruleset.name, "name": "Pat"}
    file |= fighter.model_dump(mode="json", include={"sheet", "condition"})
    node, key = data.draw(st.sampled_from([*places(file)]))
    node[key] = data.draw(VALUES)
    with bare_call() as call:
        try:
            transfer.import_file(call, json.dumps(file).encode())
        except Refusal as refusal:
            said = [str(refusal)]
            assert not call.db.total_changes
        else:
            ((name,),) = call.db.execute("SELECT name FROM characters")
            said = roster.show(call, name).lines
    assert all(markdown(line).replace("\u200d", "").replace("\n", "").isprintable() for line in said)
