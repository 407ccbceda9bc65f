"""From the last wound: CURR returns every half hour, and MAX with it every day."""

from bot.engine.ruleset import DAY, MINUTE, Point
from bot.rules.who.sheet import Character, Condition, HouseRules
from bot.rules.who.tables import level_of

HALF_HOUR = 30 * MINUTE


def next_point(character: Character, last: int, rules: HouseRules) -> Point | None:
    if character.dead or not character.harm:
        return None
    now, gain, threshold = character.condition, level_of(character.sheet.end), character.unc_thresh(rules)
    most, current = now.max_op_end, now.curr_op_end
    period = HALF_HOUR if current < most or (now.unconscious and current > threshold) else DAY
    at = (last // period + 1) * period
    if at % DAY == 0:
        most, current = min(most + gain, character.full), current + gain
    current = min(current + gain, most)
    return Point(
        at, Condition(max_op_end=most, curr_op_end=current, unconscious=now.unconscious and current <= threshold)
    )
