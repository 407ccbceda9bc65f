"""From what the GM names in a fight to what can be kept or put in reserve."""

from typing import Any

from bot.engine.lines import Line
from bot.engine.pieces import Fighter, Piece
from bot.engine.state import State


def whole(state: State[Any], piece: Piece) -> Piece:
    """A squad's riders and vehicles have no life apart from it."""
    if isinstance(piece, Fighter):
        return state.bearer(piece)
    bearers = (state.bearer(each) for each in state.members(piece) if each.side == piece.side)
    return next((bearer for bearer in bearers if not isinstance(bearer, Fighter)), piece)


def secret(label: str) -> Line:
    """The name of a step that the table hears nothing of, even when it is undone."""
    return Line(label, instead="")
