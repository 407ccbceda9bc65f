"""A wound a day, until only piercing wounds are left; then a wound and its dot a week."""

from bot.engine.ruleset import DAY, Point
from bot.rules.radio.pieces import HouseRules
from bot.rules.radio.sheet import Condition, Person


def next_point(person: Person, last: int, _: HouseRules) -> Point | None:
    wounds = person.condition.wounds_taken
    dots = person.condition.piercing_dots
    if person.dead or not wounds:
        return None
    wait = DAY if wounds > dots else 7 * DAY
    return Point(last + wait, Condition(wounds_taken=wounds - 1, piercing_dots=min(dots, wounds - 1), dead=False))
