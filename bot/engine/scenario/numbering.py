"""What staging does with numbered names, such as Thug 2."""

from typing import Any

from bot.engine import limits
from bot.engine.numbering import last_number, stem_of
from bot.engine.pieces import Piece
from bot.engine.state import State


def is_numbered_past_limit(name: str) -> bool:
    """Numbering may take a name past the length that can be typed."""
    return limits.NAME < len(name) <= limits.NAME + 7 and len(stem_of(name)) <= limits.NAME


def renumber(state: State[Any], pieces: list[Piece], taken: list[str]) -> None:
    """Number the pieces on from any who have their name in the fight that they are for."""
    stem = stem_of(pieces[0].name)
    last = last_number(stem, taken)
    for number, piece in reversed(list(enumerate(pieces, last + 1))):
        state.rename(piece, f"{stem} {number}")
