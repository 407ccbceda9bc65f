"""How a fight has ended: won, got away, surrendered or drawn."""

from typing import Any

from bot.engine.grouping import grouped
from bot.engine.markup import capital, listed
from bot.engine.state import Outcome, State, last_side


def the(side: str) -> str:
    return side if side.lower().startswith("the ") else f"the {side}"


def outcome(state: State[Any]) -> Outcome | None:
    if not (result := last_side(piece.side for piece in state.in_fight())):
        return None
    others = grouped((each for each in state.contenders() if each.side != result.winner), lambda each: each.side)
    said, beaten = [], []
    for side, pieces in others.items():
        fates = {piece.fate for piece in pieces}
        if fates == {"away"}:
            result.away.append(side)
            said.append(f"{capital(the(side))} get away.")
            continue
        beaten.append(side)
        if "surrendered" in fates:
            said.append(f"{capital(the(side))} surrender.")
        if "away" in fates:
            said.append(f"{listed(piece.name for piece in pieces if piece.fate == 'away')} got away.")
    if not result.away or (beaten and result.winner):
        said.insert(0, result.summary)
    elif result.winner:
        said.append(f"{capital(the(result.winner))} hold the field.")
    result.summary = " ".join(said)
    return result
