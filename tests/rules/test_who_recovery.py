"""Healing worked out directly, against the rules taken half an hour at a time."""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import healing
from bot.rules.who import WHO
from bot.rules.who.sheet import Condition, HouseRules
from bot.rules.who.tables import level_of

HALF_HOUR, DAY = 1800, 86400


def by_the_rules(character, last, until, rules):
    """The time and figures of the last change."""
    now, gain, change = character.condition, level_of(character.sheet.end), None
    before = most, current, out = now.max_op_end, now.curr_op_end, now.unconscious
    for at in range(last + HALF_HOUR, until + 1, HALF_HOUR):
        if at % DAY == 0:
            most, current = min(most + gain, character.full), current + gain
        current = min(current + gain, most)
        out = out and current <= character.unc_thresh(rules)
        if (most, current, out) != before:
            change = at, (before := (most, current, out))
    return change


def figures(point):
    return point and (point.at, (point.condition.max_op_end, point.condition.curr_op_end, point.condition.unconscious))


@settings(max_examples=200)
@given(st.data(), st.integers(1, 30), st.integers(0, 100), st.none() | st.integers(0, 9 * DAY), st.booleans())
def test_the_latest_point_is_where_the_rules_arrive(data, end, half_hours, until, unconscious):
    character, rules, last = WHO.create(), HouseRules(), half_hours * HALF_HOUR
    WHO.edit(character, {"end": end})
    most = data.draw(st.integers(1, character.full))
    current = most - data.draw(st.integers(0, 3) | st.integers(0, 200))
    character.condition = Condition(max_op_end=most, curr_op_end=current, unconscious=unconscious)
    expected = by_the_rules(character, last, 20 * DAY if until is None else until, rules)
    assert figures(WHO.latest_point(character, last, until, rules)) == expected
    assert figures(healing.latest_point(WHO, character, last, until, rules)) == expected
