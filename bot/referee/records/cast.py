"""A table's cast, and which of a fight's pieces belong to it."""

from typing import Any

from bot.engine import typed
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.records.cast_member import Member as Member
from bot.referee.records.cast_member import crew_of
from bot.referee.records.placed import Placed, everything
from bot.store import cast
from bot.store.cast import CastRow

MOST = 200
MOST_IN_A_FIGHT = 25  # the step that ends a fight saves them all, and must not hold up other servers


def named(call: Call) -> dict[str, CastRow]:
    """The table's cast by name. To anyone but its GMs, it is empty."""
    return {row.name: row for row in cast.at_table(call.db, call.table.id)} if is_gm(call) else {}


def called(call: Call, name: str, ruleset: AnyRuleset) -> CastRow | None:
    """The one with that whole name, if it was kept from that game."""
    names = cast.names(call.db, call.table.id)
    found = next((key for key, other in names.items() if typed.key(other) == typed.key(name)), None)
    row = cast.get(call.db, found) if found else None
    return row if row and row.ruleset == ruleset.name else None


def played(play: Play[Any]) -> dict[int, Placed]:
    """A fight's pieces that are the cast's, by their ids there."""
    pieces = everything(play.ruleset, play.state)
    return {placed.kept: placed for placed in pieces if placed.kept}


def count_in(play: Play[Any]) -> int:
    return sum(bool(piece.kept) for piece in play.state.pieces()) + sum(each.cast_count for each in play.state.reserves)


def require_room(play: Play[Any], more: int) -> None:
    if (total := count_in(play) + more) > MOST_IN_A_FIGHT:
        raise Refusal(
            f"A fight holds {MOST_IN_A_FIGHT} of the cast, and that would make {total}. "
            "Name fewer, or make room with /cast drop."
        )


def untie(play: Play[Any]) -> None:
    """Make a fight's pieces mere copies, with no tie to the cast, as a saved scenario's are."""
    play.state.setup.invited = {}
    play.state.setup.yet_to_act = []
    for placed in played(play).values():
        placed.piece.kept = 0
        placed.save()


def seated(call: Call, play: Play[Any], wanted: dict[int, dict[str, str]]) -> dict[int, dict[str, str]]:
    """Put characters, each with its options for `join`, in the order in which they should join.

    Those with no options go back to the kept vehicle that remembers them, its driver first.
    """
    seats: dict[int, dict[str, str]] = {}
    for vehicle in play.state.pieces():
        row = cast.get(call.db, vehicle.kept) if vehicle.kept else None
        for rider in crew_of(row) if row else []:
            if wanted.get(rider.character) == {}:
                seats[rider.character] = {"vehicle": vehicle.name}
    return seats | {key: options for key, options in wanted.items() if key not in seats}
