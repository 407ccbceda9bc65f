"""The GM's people and vehicles by name, wherever they are: on the board, in reserve or in the cast."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.engine import reserves
from bot.engine.board import is_player
from bot.engine.lines import OPEN
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Piece, Reserve, State
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.records import cast
from bot.referee.records.fight import Fight
from bot.store.cast import CastRow


@dataclass
class Npc:
    ruleset: AnyRuleset
    state: State[Any]
    piece: Piece
    in_reserve: bool = False

    def sheet(self) -> list[str]:
        rows = [row for row in self.ruleset.board(self.state).rows if row.piece is self.piece]
        return [
            *(OPEN.row(rows[0]) if rows else [self.piece.name]),
            *self.ruleset.describe_piece(self.state, self.piece),
        ]


def npcs(call: Call) -> dict[str, Callable[[], Npc]]:
    """Each is loaded only when it is wanted. Only a GM knows of those off the board."""
    found: dict[str, Callable[[], Npc]] = {
        name: partial(in_cast, call, row) for name, row in cast.resting(call).items()
    }
    if fight := Fight.find(call):
        if is_gm(call):
            found |= {reserve.name: partial(in_reserve, fight, reserve) for reserve in fight.state.reserves}
        for piece in fight.state.pieces():
            if not is_player(piece):
                found[piece.name] = partial(Npc, fight.ruleset, fight.state, piece)
    return found


def in_reserve(fight: Fight, reserve: Reserve) -> Npc:
    scene = reserves.scenes_of(fight.play, reserve)[0]
    return Npc(fight.ruleset, scene, reserves.subject(scene), in_reserve=True)


def in_cast(call: Call, row: CastRow) -> Npc:
    member = cast.Member(call, row)
    return Npc(member.ruleset, member.state, member.piece)
