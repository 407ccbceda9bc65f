"""From the last wound: CURR returns every half hour, and MAX with it every day."""

from bisect import bisect_left

from bot.engine.ruleset import DAY, MINUTE, Point
from bot.rules.who.sheet import Character, Condition, HouseRules
from bot.rules.who.tables import level_of

HALF_HOUR = 30 * MINUTE


def mark(last: int, period: int, number: int) -> int:
    """The time at which the `number`th period after `last` ends."""
    return (last // period + number) * period


def tracks(character: Character, last: int, at: int) -> tuple[int, int]:
    """MAX and CURR at a later time."""
    now = character.condition
    gain = level_of(character.sheet.end)
    days = at // DAY - last // DAY
    half_hours = at // HALF_HOUR - last // HALF_HOUR
    most = min(now.max_op_end + gain * days, character.full)
    return most, min(now.curr_op_end + gain * (days + half_hours), most)


def point(character: Character, last: int, at: int, rules: HouseRules) -> Point:
    most, current = tracks(character, last, at)
    unconscious = character.condition.unconscious and current <= character.unc_thresh(rules)
    return Point(at, Condition(max_op_end=most, curr_op_end=current, unconscious=unconscious))


def rests(character: Character, rules: HouseRules) -> bool:
    """Whether the next half hour will do any good."""
    now = character.condition
    return now.curr_op_end < now.max_op_end or (now.unconscious and now.curr_op_end > character.unc_thresh(rules))


def next_point(character: Character, last: int, rules: HouseRules) -> Point | None:
    if character.dead or not character.harm:
        return None
    return point(character, last, mark(last, HALF_HOUR if rests(character, rules) else DAY, 1), rules)


def latest_point(character: Character, last: int, until: int | None, rules: HouseRules) -> Point | None:
    """The last point of healing up to `until`, or of all.

    It is worked out directly, since the worst hurt have ten thousand points to go.
    """
    if character.dead:
        return None

    def caught_up(half_hours: int) -> bool:
        most, current = tracks(character, last, mark(last, HALF_HOUR, half_hours))
        return current == most

    now = character.condition
    gain = level_of(character.sheet.end)
    counts = {DAY: -((now.max_op_end - character.full) // gain), HALF_HOUR: 0}
    if rests(character, rules):
        counts[HALF_HOUR] = bisect_left(range(character.harm + 1), True, lo=1, key=caught_up)
    if until is not None:
        counts = {period: min(count, until // period - last // period) for period, count in counts.items()}
    at = max(mark(last, period, count) for period, count in counts.items())
    return point(character, last, at, rules) if at > last else None
