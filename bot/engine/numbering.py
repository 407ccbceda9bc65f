"""Names that differ only by a number, as Thug 1 and Thug 2 do."""

import re
from collections.abc import Iterable

from bot.engine import typed


def stem_of(name: str) -> str:
    """Thug, for Thug 2."""
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isascii() and number.isdigit() else name


def last_number(stem: str, names: Iterable[str]) -> int:
    """The highest number among the names that are numbered after that one, or 0."""
    pattern = re.compile(re.escape(typed.key(stem)) + " ([0-9]{1,6})")
    found = (pattern.fullmatch(typed.key(name)) for name in names)
    return max((int(match[1]) for match in found if match), default=0)
