"""Spans of time, as typed and as said."""

import re
import unicodedata

from timelength import English, FailureFlags, ParserSettings, TimeLength

from bot.engine import limits, typed
from bot.engine.markup import counted, when
from bot.engine.refusal import Refusal
from bot.engine.ruleset import DAY, HOUR, MINUTE

LONGEST = limits.YEARS * 36525 * DAY // 100
STRICT = English(flags=FailureFlags.ALL, settings=ParserSettings(assume_scale="NEVER"))
EXAMPLE = "Try 3d, 6 hours, 90 min or 1 week 2 days."
ONES = r"one|two|three|four|five|six|seven|eight|nine"
TEENS = r"ten|eleven|twelve|[a-z]+teen"
TENS = r"(?:twen|thir|fou?r|fif|six|seven|eigh|nine)ty"

# The library reads numbers in words and every spelling of a unit, but it would take each of these for something else.
MINUS = r"-"
CAPITAL_M = r"(?<![A-Za-z])M(?![A-Za-z])"
DICE = r"(?i)(?<![a-z])d\d+(?![\d.]*(?:[hms]|min)(?![a-z]))"  # 1d6 days, but not 1d6h
DECIMAL_COMMA = r"\d,\d\d?(?!\d)|(?<!\d)0,\d"  # 1,5h, but not 1,000 s
STRAY_SLASH = r"(?<![\d ]) ?/|/ ?(?![\d ])|^/"  # 1 day / 2
TWO_NUMBERS = (  # two three days, but not twenty five days
    rf"(?i)(?:\b(?:{ONES}|{TEENS})|\d)(?: and | ?[+&] ?|,? )(?:(?:{ONES}|{TEENS}|{TENS})\b|\d(?!\d\d\b))"
    rf"|\b{TENS} (?:{TEENS}|{TENS})\b"
)
DOUBTFUL = {
    MINUS: "A duration cannot be negative, or a range.",
    CAPITAL_M: "M could be minutes or months. Write min or months.",
    DICE: "That looks like dice. /roll them, and give me the result.",
    DECIMAL_COMMA: "A comma in a number could mean two things. Write a decimal point, as in 1.5h.",
    STRAY_SLASH: "A fraction takes a figure on each side, as in 1/2 day.",
    TWO_NUMBERS: "Two numbers stand together there. Give each number a unit.",
}


def read(text: str) -> int:
    """The seconds in a typed duration, such as 3d or half a day."""
    text = re.sub(r"(\d*) ?([¼-¾⅐-⅞])", as_decimal, typed.signs(typed.prose(text, "duration")))
    for pattern, cause in DOUBTFUL.items():
        if re.search(pattern, text):
            raise Refusal(f"{cause} {EXAMPLE}")
    unreadable = Refusal(f"I cannot read {typed.quoted(text)} as a duration. Give each number a unit. {EXAMPLE}")
    try:
        result = TimeLength(text.lower().strip().removeprefix("+"), locale=STRICT).result  # to it, D is a decade
    except (ValueError, ArithmeticError, LookupError, TypeError):  # it takes nan for a number, and trips on “of”
        raise unreadable from None
    if not result.success or ":" in text:  # 1:30 might be hours or minutes
        raise unreadable
    if not 1 <= result.seconds <= LONGEST:
        raise Refusal(f"A duration must be from 1 second to {limits.YEARS} years. {EXAMPLE}")
    return round(float(result.seconds))


def as_decimal(fraction: re.Match[str]) -> str:
    """Write a fraction such as 1½ as 1.5."""
    return f" {int(fraction[1] or 0) + unicodedata.numeric(fraction[2]):f}"


def span(seconds: int) -> str:
    """A duration in words, exactly."""
    parts = []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts) or "no time"


def roughly(seconds: int) -> str:
    """A duration in words, rounded up to its two largest units."""
    grain = HOUR if seconds >= DAY else MINUTE if seconds >= HOUR else 1
    return span(-(-seconds // grain) * grain)


def game_wait(left: int, real: int | None) -> str:
    """A wait of `left` game milliseconds in words, and the `real` time when it ends if the clock is running."""
    wait = f"after {roughly(-(-left // 1000))} of game time"
    return wait if real is None else f"{wait}: {when(real)}"
