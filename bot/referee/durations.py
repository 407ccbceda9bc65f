"""Spans of time, as typed and as said."""

import re

from timelength import English, FailureFlags, ParserSettings, TimeLength

from bot.engine import limits, typed
from bot.engine.markup import counted
from bot.engine.refusal import Refusal
from bot.engine.ruleset import DAY, HOUR, MINUTE

LONGEST = limits.YEARS * 36525 * DAY // 100
STRICT = English(flags=FailureFlags.ALL, settings=ParserSettings(assume_scale="NEVER"))
EXAMPLE = "Try 3d, 6 hours, 90 min or 1 week 2 days."


def read(text: str) -> int:
    """In seconds."""
    text = typed.prose(text, "duration")
    if re.search("[-−–]", text):  # the library would drop the sign
        raise Refusal(f"A duration cannot be negative, or a range. {EXAMPLE}")
    if re.search(r"(?<![A-Za-z])M(?![A-Za-z])", text):
        raise Refusal(f"M could be minutes or months. Write min or months. {EXAMPLE}")
    unreadable = Refusal(f"I cannot read {typed.quoted(text)} as a duration. Give each number a unit. {EXAMPLE}")
    try:
        result = TimeLength(text.lower().removeprefix("+"), locale=STRICT).result  # to it, D is a decade
    except (ValueError, ArithmeticError):  # it takes nan and inf for numbers
        raise unreadable from None
    if not result.success or ":" in text:  # 1:30 might be hours or minutes
        raise unreadable
    if not 1 <= result.seconds <= LONGEST:
        raise Refusal(f"A duration must be from 1 second to {limits.YEARS} years. {EXAMPLE}")
    return round(float(result.seconds))


def span(seconds: int) -> str:
    parts = []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        count, seconds = divmod(seconds, size)
        parts += [counted(count, unit)] * bool(count)
    return " ".join(parts) or "no time"


def roughly(seconds: int) -> str:
    """To the two largest units, rounded up."""
    grain = HOUR if seconds >= DAY else MINUTE if seconds >= HOUR else 1
    return span(-(-seconds // grain) * grain)
