"""The next point of Vim takes as many hours as the Drone is points down: days, when it is serious."""

from bot.engine.ruleset import DAY, HOUR, Point
from bot.rules.drones.sheet import Condition, Drone, HouseRules


def next_point(drone: Drone, last: int, _: HouseRules) -> Point | None:
    if not drone.harm:
        return None
    sheet = drone.sheet
    now = drone.condition
    at = last + max(drone.points_down, 1) * (DAY if now.serious else HOUR)
    if drone.points_down <= 1:
        return Point(at, Condition(vim=sheet.vim, appearance=sheet.appearance, serious=False))
    return Point(
        at, Condition(vim=now.vim + 1, appearance=min(now.appearance + 1, sheet.appearance), serious=now.serious)
    )
