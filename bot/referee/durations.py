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
UNITS = r"one|two|three|four|five|six|seven|eight|nine"
TEENS = r"ten|eleven|twelve|[a-z]+teen"
TENS = r"(?:twen|thir|fou?r|fif|six|seven|eigh|nine)ty"

# The library would read each of these as something else.
DOUBTFUL = {
    r"-": "A duration cannot be negative, or a range.",
    r"(?<![A-Za-z])M(?![A-Za-z])": "M could be minutes or months. Write min or months.",
    r"(?i)(?<![a-z])d\d+(?![\d.]*(?:[hms]|min)(?![a-z]))": "That looks like dice. /roll them, and give me the result.",
    r"\d,\d\d?(?!\d)|(?<!\d)0,\d": "A comma in a number could mean two things. Write a decimal point, as in 1.5h.",
    r"(?<![\d ]) ?/|/ ?(?![\d ])|^/": "A fraction takes a figure on each side, as in 1/2 day.",
    rf"(?i)(?:\b(?:{UNITS}|{TEENS})|\d)(?: and | ?[+&] ?|,? )(?:(?:{UNITS}|{TEENS}|{TENS})\b|\d(?!\d\d\b))"
    rf"|\b{TENS} (?:{TEENS}|{TENS})\b": "Two numbers stand together there. Give each number a unit.",
}


def read(text: str) -> int:
    """In seconds."""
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
    """1½ is 1.5."""
    return f" {int(fraction[1] or 0) + unicodedata.numeric(fraction[2]):f}"


def span(seconds: int) -> str:
    parts = []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts) or "no time"


def roughly(seconds: int) -> str:
    """To the two largest units, rounded up."""
    grain = HOUR if seconds >= DAY else MINUTE if seconds >= HOUR else 1
    return span(-(-seconds // grain) * grain)


def game_wait(left: int, real: int | None) -> str:
    """So many milliseconds on the table's clock, and when they will be up if it is running."""
    wait = f"after {roughly(-(-left // 1000))} of game time"
    return wait if real is None else f"{wait}: {when(real)}"
