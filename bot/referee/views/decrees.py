"""What the GM decides, in words for the table."""

from collections.abc import Iterable, Sequence
from typing import Any

from bot.engine import typed
from bot.engine.lines import Line, Veil
from bot.engine.markup import bold, few, listed
from bot.engine.state import Piece, State
from bot.referee.records import entries


def decree(what: str, reason: str | None, *reveals: Piece) -> Line:
    """The line "The GM does this". Where it shows a hidden NPC's figures, players hear only that there was a ruling."""
    because = f" Reason: {typed.prose(reason, 'reason')}" if reason else ""
    veiled = f"⚖️ The GM makes a ruling about {listed(piece.name for piece in reveals)}."
    return Line(f"⚖️ The GM {what}.{because}", reveals, veiled)


def whom(pieces: Iterable[Piece]) -> str:
    return listed(bold(piece.name) for piece in pieces)


def label_for(state: State[Any], what: str, pieces: Sequence[Piece]) -> entries.Label:
    """The name of an override's undo step. Its figures are left out for players from whom they are hidden."""
    names = few([piece.name for piece in pieces])
    label = f"{what} on {names}"
    return Line(label, instead=f"a ruling about {names}") if Veil(state).hides(*pieces) else label
