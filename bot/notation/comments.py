"""Telling a comment from words that were meant to change the roll. Anything after # is a comment."""

import re
from functools import lru_cache

from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.notation.cup import EXAMPLE

EDGE = r"(?:with |at )?(adv|dis)(?:antage|adv|advantage)?\b(?!-)"
AMOUNT = r"(?:\d|(?:one|two|three|four|five|six|seven|eight|nine|ten)\b)"
END = r"(?:the )?(?:high|low|best|worst|top|bottom|middle|large|small|bigg|ones)(?:e?st|er)?\b"
FLAG = r"(?= |$)"

KEEP = "4d6kh3 keeps the highest three, and 4d6pl1 drops the lowest."
EXPLODE = "3d6e6 explodes on 6, and 3d6e>4 on 5 or 6."
REROLL = "2d6ro<3 rerolls 1s and 2s once, and 2d6rr1 until no 1 is left."
COUNT = "6d10t7 counts the dice that show 7 or more."
CLAMP = "4d6mi2 counts each die as at least 2, and 4d6ma5 as at most 5."
SUMS = "Use + - * and /, as in (2d6+3)*2. To roll three times, type 3#2d6."
NUMBERS = "Put every number with the dice, as in 1d20+5 stealth."
UNKNOWN = "I have no such rule."

# Other rollers' notation that is not read here, and what to type instead.
FOREIGN = {
    r"\{(?=.*d[\d%])": "Use round brackets for a group: (4d10, 5d6)kh1 keeps the higher total.",
    r"//(?! ?[\d(])": "Here // divides. A comment follows #, as in 4d6 # fire.",
    r"\d*w\d+\b": "Write dice with a d, as in 1d20.",
    r"c[sf] ?[<>=]*\d": "I do not mark critical dice, so leave cs and cf out.",
    r"\^|\*\* ?\d": "I have no powers, and no other use for that sign.",
    r"\d*d\(": "A die's sides are a plain number, as in 3d12.",
    r"(?:round|abs|sqrt|min|max)\(": "The only functions here are floor() and ceil().",
}
# What a comment may not open with, and how to say it here.
OPENINGS = {
    rf"(?:keep|drop|take|discard) (?:(?:the )?{AMOUNT}|{END})": KEEP,
    rf"(?:best|worst|top|highest|lowest)(?: {AMOUNT}| of|$)": KEEP,
    r"(?:k[hlm]?|d[hl]|p[hl])(?: ?[<>]?\d|$)|p[<>]?\d": KEEP,
    rf"explod|(?:i?e|ra)(?:[<>]?\d|{FLAG})|!": EXPLODE,
    r"re-?roll|(?:i?rg?|r[ro])(?: ?[<>=]*\d|$)": REROLL,
    r"(?:success|target|tn|tl?|c) ?[<>=]*\d|successes|count (?:\d|succ|hits)|>>|<<": COUNT,
    r"(?:mi|ma|min|max|minimum|maximum) ?\d|max(?:imi[sz]ed?)?$": CLAMP,
    r"(?:plus|minus|times|twice|thrice|doubled|tripled|halved|squared|divided?|multipl(?:y|ied))\b|x ?\d": SUMS,
    rf"(?:add|subtract|less|and|over|by|mod|bonus) {AMOUNT}|(?:double|triple|half)(?: damage)?$": SUMS,
    rf"{AMOUNT}(?: times\b|$)": SUMS,
    rf"p{FLAG}": "The private option keeps a roll to yourself.",
    rf"(?:s|nr|ns|ul){FLAG}|[ibf](?:\d|$)|(?:adv|dis)\d": UNKNOWN,
    r"(?:cpr|wit|gbs?|hs[nkh]|wng\d*|fudge|alien|[dt]?aro)$": UNKNOWN,
    r"(?!\d+(?:st|nd|rd|th)\b)[^\w\s]*\d": NUMBERS,
    r"[-+/%^=<>≤≥±)\[\]&|\\]|\*(?!\**[^\W\d])|\.(?!\.)": EXAMPLE,
}
# What it may not hold anywhere.
CONTENTS = {
    r"(?<![^\W\d])d(?:\d|%)|\ddf\b": "Join dice with +, or put ; between two rolls.",
    rf"\b{EDGE}": "Put adv or dis straight after the dice, as in 1d20+5 adv.",
    rf"[-+*/] ?\(?\d|\b(?:plus|minus|times) {AMOUNT}|\bx\d": NUMBERS,
    rf"\b(?:k[hl]\d|(?:keep|drop) {END}|re-?roll(?:ing)? {AMOUNT})": "Put rules by their dice, as in 4d6kh3.",
}
# Compiled now, or the first words after a restart would wait for them all.
SEARCHES = [
    *((re.compile(pattern).match, fix) for pattern, fix in OPENINGS.items()),
    *((re.compile(pattern).search, fix) for pattern, fix in CONTENTS.items()),
]


def unread(text: str, advice: str = EXAMPLE) -> Refusal:
    return Refusal(
        f"I cannot read {typed.quoted(text)} as part of the dice. {advice} If it is a comment, put # before it."
    )


def foreign_advice(text: str) -> str | None:
    """What to type instead, if the text opens with another roller's notation."""
    return next((fix for pattern, fix in FOREIGN.items() if re.match(pattern, text.strip(), re.IGNORECASE)), None)


@lru_cache(maxsize=256)
def advice(words: str) -> str | None:
    """How to say it here, if these words seem meant to change the roll."""
    if fix := foreign_advice(words):
        return fix
    words = typed.signs(words).lower().removeprefix("(").removesuffix(")")
    if words[:1].isnumeric() and not words[:1].isdecimal():
        return EXAMPLE
    return next((fix for finds, fix in SEARCHES if finds(words)), None)


def check(words: str) -> None:
    """Refuse a comment that seems meant to change the roll."""
    if fix := advice(words):
        raise unread(words, fix)
