"""How a fight has ended: won, got away, surrendered or drawn."""

from typing import Any

from bot.engine.board import in_brief
from bot.engine.grouping import grouped
from bot.engine.markup import capital
from bot.engine.state import Outcome, Piece, State, last_side
from bot.engine.story import the


def outcome(state: State[Any]) -> Outcome | None:
    """The ending, once at most one side is left. A side that has all got away is not beaten."""
    if not (result := last_side(piece.side for piece in state.in_fight())):
        return None
    others = grouped((each for each in state.contenders() if each.side != result.winner), lambda each: each.side)
    result.away = [side for side, pieces in others.items() if all(piece.fate == "away" for piece in pieces)]
    said = [sentence for side, pieces in others.items() for sentence in fate_of(side, pieces)]
    someone_is_beaten = len(result.away) < len(others)
    if result.winner and (someone_is_beaten or not result.away):
        said.insert(0, f"Victory to {the(result.winner)}.")
    elif not result.away:
        said.insert(0, result.summary)
    result.summary = " ".join(said)
    return result


def fate_of(side: str, pieces: list[Piece]) -> list[str]:
    """What became of a side that has left the fight. It is spoken of as one only if all of it went the same way."""
    by_fate = grouped(pieces, lambda piece: piece.fate)
    if by_fate.keys() == {"away"}:
        return [f"{capital(the(side))} get away."]
    if by_fate.keys() == {"surrendered"}:
        return [f"{capital(the(side))} surrender."]
    said = []
    if surrendered := by_fate.get("surrendered"):
        said.append(f"{in_brief(surrendered)} surrendered.")
    if away := by_fate.get("away"):
        said.append(f"{in_brief(away)} got away.")
    return said
