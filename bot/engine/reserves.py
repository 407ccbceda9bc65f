"""Off the board: reserves, and the scenes in which they and the cast wait.

A scene is a fight that holds one piece alone, so that the rules can heal, change and draw it as they would in play.
"""

from typing import TYPE_CHECKING, Any

from bot.engine import limits
from bot.engine.endings import the
from bot.engine.markup import bold
from bot.engine.pieces import Piece
from bot.engine.refusal import Refusal
from bot.engine.state import Reserve, State

if TYPE_CHECKING:
    from bot.engine.play import Play


def subject(scene: State[Any]) -> Piece:
    """Whom the scene is of. Anything else in it is a part of that, as a squad's vehicles are."""
    return next(scene.pieces())


def lift(play: "Play[Any]", piece: Piece) -> list[State[Any]]:
    """Copies of the piece and then of its named crew. The fight is left as it is."""
    return [play.ruleset.lift(play.state, each) for each in (piece, *play.state.named_crew(piece))]


def bring(play: "Play[Any]", scenes: list[State[Any]], side: str | None = None, vehicle: str | None = None) -> Piece:
    """The first comes on, and the rest as its crew."""
    first, *crew = scenes
    piece = play.ruleset.bring(play, first, side or subject(first).side, vehicle)
    for scene in crew:
        play.ruleset.bring(play, scene, piece.side, piece.name)
    return piece


def hold(
    play: "Play[Any]", scenes: list[State[Any]], round: int, side: str | None = None, vehicle: str | None = None
) -> None:
    state, piece = play.state, subject(scenes[0])
    if len(state.reserves) >= limits.PEOPLE:
        raise Refusal(f"{limits.PEOPLE} are in reserve, which is the limit. Bring some on with /cast bring.")
    if round and round <= state.round:
        raise Refusal(f"Round {state.round} has begun already. Give a later round, or leave it out.")
    stored = [scene.model_dump(mode="json") for scene in scenes]
    state.reserves.append(
        Reserve(name=piece.name, side=side or piece.side, round=round, vehicle=vehicle, scenes=stored)
    )


def withdraw(play: "Play[Any]", piece: Piece, round: int = 0) -> None:
    """From the board into reserve."""
    if any(fighter.character for fighter in play.state.members(piece)):
        raise Refusal(f"{piece.name} is a player's, or has one aboard. Only NPCs and their vehicles wait in reserve.")
    carrier = play.state.carrier(piece)
    hold(play, lift(play, piece), round, vehicle=carrier.name if carrier else None)
    play.ruleset.remove(play, piece)


def scenes_of(play: "Play[Any]", reserve: Reserve) -> list[State[Any]]:
    return [play.ruleset.state.model_validate(scene) for scene in reserve.scenes]


def arrive(play: "Play[Any]", reserve: Reserve, side: str | None = None, vehicle: str | None = None) -> Piece:
    """Someone may have taken their name meanwhile, since refusing it would have given them away."""
    state, scenes = play.state, scenes_of(play, reserve)
    for scene in scenes:
        piece = subject(scene)
        try:
            state.require_free(piece.name)
        except Refusal:
            stem = piece.name.rstrip("0123456789").rstrip() or piece.name
            scene.rename(piece, f"{stem} {max(state.last_number(stem), 1) + 1}")
    piece = bring(play, scenes, side or reserve.side, vehicle or reserve.vehicle)
    state.reserves = [each for each in state.reserves if each is not reserve]
    return piece


def call_reserves(play: "Play[Any]", round: int) -> None:
    """One who cannot come on, for want of room or of their vehicle, waits for the next round."""
    for reserve in [each for each in play.state.reserves if 0 < each.round <= round]:
        try:
            arrive(play.rehearsal(), reserve)
        except Refusal:
            continue
        arrive(play, reserve)


def lift_fighter(state: State[Any], piece: Piece) -> State[Any]:
    fighter = state.fighters[piece.id]
    parts = {"name", "side", "sheet", "condition", "kept", "autopilot", "understudy", "wounded", *fighter.BELONGINGS}
    copy = type(fighter).model_validate(fighter.model_dump(include=parts) | {"id": 1})
    return type(state)(rules=state.rules, fighters={1: copy}, last_id=1)


def bring_fighter(play: "Play[Any]", scene: State[Any], side: str, vehicle: str | None) -> Piece:
    if vehicle:
        raise Refusal(f"The {play.ruleset.name} rules have no vehicles. Leave vehicle out.")
    (fighter,) = scene.fighters.values()
    fighter.side = side
    entered: Piece = play.state.enter(fighter)
    play.emit(f"Enter {bold(fighter.name)} for {the(side)}.")
    return entered
