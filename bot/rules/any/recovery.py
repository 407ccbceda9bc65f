"""Healing between fights: so many points every so many hours, by the house rules."""

from bot.engine.ruleset import HOUR, Point
from bot.rules.any.sheet import Character, HouseRules, Wounds


def next_point(character: Character, last: int, rules: HouseRules) -> Point | None:
    period = rules.heals_every * HOUR
    return latest_point(character, last, (last // period + 1) * period, rules)


def latest_point(character: Character, last: int, until: int | None, rules: HouseRules) -> Point | None:
    if not rules.heals:
        return None
    period = rules.heals_every * HOUR
    times = -(-character.harm // rules.heals)
    if until is not None:
        times = min(times, until // period - last // period)
    if times < 1:
        return None
    return Point((last // period + times) * period, Wounds(damage=max(character.harm - times * rules.heals, 0)))
