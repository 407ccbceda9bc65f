"""A piece together with where it is in a fight: on the board, or in reserve."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.engine import reserves
from bot.engine.pieces import Fighter, Piece
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Reserve, State, cast_ids

OF_ONE_FIGHT = {"id", "name", "side", "kept", "statuses"}


@dataclass
class Placed:
    ruleset: AnyRuleset
    piece: Piece
    state: State[Any]  # what holds the piece: the fight, or one of a reserve's scenes
    reserve: Reserve | None = None
    index: int = 0  # among the reserve's scenes: 0 is the reserve itself, and the rest are its crew

    @property
    def character(self) -> int:
        """The id of the player's character that it is, or 0."""
        return self.piece.character if isinstance(self.piece, Fighter) else 0

    @property
    def name(self) -> str:
        return self.piece.name

    @property
    def kept(self) -> int:
        """Its id in the cast, or 0. One that a player has taken over is the cast's no longer."""
        return 0 if self.character else self.piece.kept

    def scene(self) -> State[Any]:
        """Copy it into a scene of its own, as it would be between fights."""
        scene: State[Any] = self.ruleset.lift(self.state, self.piece)
        scene.rest()
        return scene

    def riders(self) -> list[Fighter]:
        """Those of its own side who are aboard it, the driver first."""
        if isinstance(self.piece, Fighter):
            return []
        if self.reserve:
            crew = map(self.ruleset.state.model_validate, self.reserve.scenes[1:])
            return [fighter for scene in crew for fighter in scene.fighters.values()]
        aboard = [each for each in self.state.members(self.piece) if self.state.carrier(each) is self.piece]
        return [each for each in aboard if each.side == self.piece.side]

    def save(self) -> None:
        """Write a change back to the reserve. A piece on the board needs no saving."""
        if self.reserve:
            self.reserve.scenes[self.index] = reserves.as_stored(self.state)
            if self.index == 0:
                self.reserve.name = self.piece.name


class InReserve(Placed):
    """A piece in reserve. Its scene is read only when it is needed, since forty squads take long to read."""

    reserve: Reserve

    def __init__(self, ruleset: AnyRuleset, reserve: Reserve, index: int) -> None:
        self.ruleset = ruleset
        self.reserve = reserve
        self.index = index
        self.stored = reserve.scenes[index]

    @cached_property
    def state(self) -> State[Any]:  # type: ignore[override]
        scene: State[Any] = self.ruleset.state.model_validate(self.stored)
        return scene

    @cached_property
    def piece(self) -> Piece:  # type: ignore[override]
        return reserves.main_piece(self.state)

    @property
    def character(self) -> int:
        return 0

    @property
    def name(self) -> str:
        return self.piece.name if self.index else self.reserve.name

    @property
    def kept(self) -> int:
        return next(cast_ids(self.stored), 0)


def on_board(ruleset: AnyRuleset, state: State[Any]) -> list[Placed]:
    return [Placed(ruleset, piece, state) for piece in state.pieces()]


def in_reserve(ruleset: AnyRuleset, state: State[Any]) -> Iterator[Placed]:
    for reserve in state.reserves:
        for index in range(len(reserve.scenes)):
            yield InReserve(ruleset, reserve, index)


def everything(ruleset: AnyRuleset, state: State[Any]) -> list[Placed]:
    return [*on_board(ruleset, state), *in_reserve(ruleset, state)]


def lasting_figures(piece: Piece) -> dict[str, Any]:
    """The fields that go with a piece from one fight to the next, apart from its name."""
    if isinstance(piece, Fighter):
        return {field: getattr(piece, field) for field in ("sheet", "condition", *piece.BELONGINGS)}
    return {field: value for field, value in piece if field not in OF_ONE_FIGHT}
