"""A chase's track: who is at which place, and how far apart."""

from bot.engine.pieces import COVER, Piece
from bot.rules.radio.pieces import Chase
from bot.rules.radio.state import Radio
from bot.rules.radio.tables import REACH


def movers(state: Radio) -> list[Piece]:
    return [*state.running(), *state.on_foot()]


def place(state: Radio, chase: Chase, piece: Piece) -> int:
    """Its place on the track, or that of the vehicle that it is aboard."""
    return chase.places.get((state.carrier(piece) or piece).id, 0)


def places(state: Radio, chase: Chase, *, quarry: bool) -> list[int]:
    """The places of the quarry, or of its pursuers. A boarder counts for their own side."""
    return [place(state, chase, each) for each in state.in_fight() if (each.side == chase.quarry) == quarry]


def line_up(state: Radio, chase: Chase) -> dict[int, int]:
    """The places, with any newcomer level with the hindmost of the quarry or of the pursuers."""
    found = dict(chase.places)
    everyone = movers(state)
    for quarry, start in ((True, chase.lead), (False, 0)):
        group = [mover.id for mover in everyone if (mover.side == chase.quarry) == quarry]
        hindmost = min((found[each] for each in group if each in found), default=start)
        found |= {each: hindmost for each in group if each not in found}
    return found


def advance(chase: Chase, mover: Piece, by: int) -> None:
    chase.places[mover.id] += by
    mover.lapse(COVER)


def beyond_reach(state: Radio, one: Piece, other: Piece) -> int:
    """How many places too far apart they are for a blow or a leap. Outside a chase it is always 0."""
    if not (chase := state.chase):
        return 0
    return max(abs(place(state, chase, one) - place(state, chase, other)) - REACH, 0)
