"""Printed damage: `7 (1d8 + 3) slashing damage plus 3 (1d6) fire damage`."""

import re
from typing import NamedTuple

TYPES = "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder"
DICE = r"(?P<count>\d{1,2})d(?P<sides>\d{1,3})(?: ?(?P<sign>[-+]) ?(?P<add>\d{1,3}))?"
# The SRD has lost some opening brackets. The average shows that the dice were read rightly all the same.
AVERAGE_AND_DICE = re.compile(rf"(?P<average>\d{{1,3}})(?: ?\( ?| ){DICE} ?\)")
BARE_DICE = re.compile(rf"{DICE}(?= )")
NUMBER = re.compile(r"\d{1,3}(?= )")
TYPE = re.compile(
    rf"(?i) ?(?:(?P<type>{TYPES}) |(?P<choice>(?:(?:{TYPES}),? ){{1,5}}or (?:{TYPES})) )?damage\b"
    r"(?P<chooser> \([^()]{0,40}choice\))?"
)

PLUS = re.compile(r",? (?:plus|and) (?=\d)|— ?plus ")
AND = re.compile(r",? and (?=\d)")
# Another figure for some other case, after which a “plus” is for both.
ALTERNATIVE = re.compile(r"(?:, |— ?| )or \d[^,.—]{0,120}(?=, plus |— ?plus |(?<=two hands) plus )")
# What may follow damage: an end, more damage, or a figure for another case. Anything else may be a condition on it.
UNCONDITIONAL = re.compile(r"\.|$|,? (?:and|plus) |(?:,? |— ?)or \d| in melee or |, \d[^,.]{0,60} if ")


class Damage(NamedTuple):
    dice: str  # as a move writes them
    left: list[str]  # what was passed over on the way
    rest: str  # the text after it


def amount(text: str) -> tuple[str, str] | None:
    """The dice or number that the text starts with, and the rest. None if the average and the dice disagree."""
    if found := AVERAGE_AND_DICE.match(text) or BARE_DICE.match(text):
        add = int(found["sign"] + found["add"]) if found["add"] else 0
        mean = int(found["count"]) * (int(found["sides"]) + 1) / 2 + add
        if found.re is AVERAGE_AND_DICE and abs(int(found["average"]) - max(mean, 1)) > 1:
            return None
        dice = f"{found['count']}d{found['sides']}"
        return (f"{dice}{add:+}" if add else dice), text[found.end() :]
    if found := NUMBER.match(text):
        return found[0], text[found.end() :]
    return None


def term(text: str) -> Damage | None:
    """One amount and its type."""
    if not (found := amount(text)):
        return None
    dice, rest = found
    if not (kind := TYPE.match(rest)):
        return None
    label = f" {kind['type'].lower()}" if kind["type"] else ""
    left = [kind[0]] if kind["choice"] or kind["chooser"] else []
    return Damage(dice + label, left, rest[kind.end() :])


def joined(first: Damage, second: Damage) -> Damage:
    return Damage(f"{first.dice} + {second.dice}", first.left + second.left, second.rest)


def whole(text: str) -> Damage | None:
    """All the damage that the text starts with, whatever comes after it."""
    damage = term(text)
    while damage and (plus := PLUS.match(damage.rest)):
        more = term(damage.rest[plus.end() :])
        damage = joined(damage, more) if more else None
    return damage


def certain(text: str) -> Damage | None:
    """The damage that the text starts with, without any extra that hangs on a condition."""
    damage = term(text)
    if not damage or not (UNCONDITIONAL.match(damage.rest) or PLUS.match(damage.rest)):
        return None
    while extra := certain_extra(damage.rest):
        damage = joined(damage, extra)
    return damage


def certain_extra(text: str) -> Damage | None:
    """The “plus” that the text starts with, if it is always dealt."""
    alternative = ALTERNATIVE.match(text)
    plus = PLUS.match(text, alternative.end() if alternative else 0)
    if not plus or not (extra := term(text[plus.end() :])):
        return None
    while (also := AND.match(extra.rest)) and (more := term(extra.rest[also.end() :])):  # one “if” may cover both
        extra = joined(extra, more)
    if not UNCONDITIONAL.match(extra.rest):
        return None
    return extra._replace(left=[alternative[0], *extra.left]) if alternative else extra
