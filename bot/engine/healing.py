"""Walking a ruleset's schedule of healing."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.engine import limits
from bot.engine.pieces import Fighter
from bot.engine.refusal import Runaway

if TYPE_CHECKING:
    from bot.engine.ruleset import AnyRuleset


class Point(NamedTuple):
    """One step of healing."""

    at: int  # seconds of game time since the last wound
    condition: Any


def points(ruleset: "AnyRuleset", fighter: Fighter, last: int, rules: Any) -> Iterator[Point]:
    fighter = fighter.model_copy()
    for _ in range(limits.HEALING_POINTS):
        if not (point := ruleset.next_point(fighter, last, rules)):
            return
        yield point
        last, fighter.condition = point
    raise Runaway(f"healing by the {ruleset.name} rules never ends")


def latest_point(ruleset: "AnyRuleset", fighter: Fighter, last: int, until: int | None, rules: Any) -> Point | None:
    found = None
    for point in points(ruleset, fighter, last, rules):
        if until is not None and point.at > until:
            break
        found = point
    return found
