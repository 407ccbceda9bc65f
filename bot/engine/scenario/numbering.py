"""Numbered names, such as Thug 2."""

from collections.abc import Iterable
from typing import Any

from bot.engine import limits, typed
from bot.engine.pieces import Piece
from bot.engine.state import State


def last_number(stem: str, names: Iterable[str]) -> int:
    """The highest number among the names that are numbered after that one."""
    start = f"{typed.key(stem)} "
    ends = [key.removeprefix(start) for key in map(typed.key, names) if key.startswith(start)]
    return max((int(end) for end in ends if end.isascii() and end.isdigit() and len(end) <= 6), default=0)


def stem_of(name: str) -> str:
    """Thug, for Thug 2."""
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isascii() and number.isdigit() else name


def is_numbered_past_limit(name: str) -> bool:
    """Numbering may take a name past the length that can be typed."""
    return limits.NAME < len(name) <= limits.NAME + 7 and len(stem_of(name)) <= limits.NAME


def renumber(state: State[Any], pieces: list[Piece], taken: list[str]) -> None:
    """Number the pieces on from any who have their name in the fight that they are for."""
    stem = stem_of(pieces[0].name)
    last = last_number(stem, taken)
    for number, piece in reversed(list(enumerate(pieces, last + 1))):
        state.rename(piece, f"{stem} {number}")
