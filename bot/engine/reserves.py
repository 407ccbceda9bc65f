"""Off the board: reserves, and the scenes in which they and the cast wait.

A scene is a fight that holds one piece alone, so that the rules can heal, change and draw it as they would in play.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from bot.engine import limits
from bot.engine.markup import bold
from bot.engine.pieces import Fighter, Piece
from bot.engine.refusal import Refusal
from bot.engine.state import Reserve, State
from bot.engine.story import the

if TYPE_CHECKING:
    from bot.engine.play import Play


def main_piece(scene: State[Any]) -> Piece:
    """The piece that a scene is of. Anything else in it is a part of that, as a squad's vehicles are."""
    return next(scene.pieces())


def as_stored(scene: State[Any]) -> dict[str, Any]:
    """Write a reserve's scene. A squad's leaves its defaults out, since every press must read all of the reserves."""
    return scene.model_dump(mode="json", exclude_defaults=len(scene.fighters) > 1)


def lift(play: "Play[Any]", piece: Piece) -> list[State[Any]]:
    """Copy a piece, and then each of its named crew, into a scene. The fight is left as it is."""
    return [play.ruleset.lift(play.state, each) for each in (piece, *play.state.named_crew(piece))]


def lift_in_play(play: "Play[Any]", piece: Piece) -> list[State[Any]]:
    """Lift a piece that is to come back to this same fight, and so keeps its conditions and its spent first aid."""
    scenes = lift(play, piece)
    originals = {each.name: each for each in play.state.pieces()}
    for copy in (each for scene in scenes for each in scene.pieces()):
        original = originals.get(copy.name, copy)
        copy.statuses = original.statuses
        if isinstance(copy, Fighter) and isinstance(original, Fighter):
            copy.aided = original.aided
    return scenes


def bring(
    play: "Play[Any]",
    scenes: list[State[Any]],
    side: str | None = None,
    vehicle: str | None = None,
    placing: Mapping[str, Mapping[str, str]] | None = None,
) -> Piece:
    """Bring on the first scene's piece, and the others as its crew, each with any conditions that it has."""
    placing = placing or {}
    statuses = {each.name: each.statuses for scene in scenes for each in scene.pieces() if each.statuses}
    first, *crew = scenes
    piece = play.ruleset.bring(
        play, first, side or main_piece(first).side, vehicle, **placing.get(main_piece(first).name, {})
    )
    for scene in crew:
        play.ruleset.bring(play, scene, piece.side, piece.name, **placing.get(main_piece(scene).name, {}))
    for each in play.state.pieces() if statuses else ():
        each.statuses = statuses.get(each.name, each.statuses)
    return piece


@contextmanager
def all_or_none(play: "Play[Any]") -> Iterator[None]:
    """Wrap an entrance. If it is refused part of the way through, whatever had come on is taken off again."""
    state = play.state
    last_id = state.last_id
    events = len(play.events)
    try:
        yield
    except Refusal:
        while state.last_id > last_id and (new := next((p for p in state.pieces() if p.id > last_id), None)):
            play.ruleset.remove(play, new)
        state.last_id = last_id
        del play.events[events:]
        raise


def hold(
    play: "Play[Any]", scenes: list[State[Any]], round: int, side: str | None = None, vehicle: str | None = None
) -> None:
    """Put the first scene's piece in reserve, with the others as its crew."""
    state = play.state
    if len(state.reserves) >= limits.PEOPLE:
        raise Refusal(f"{limits.PEOPLE} are in reserve, which is the limit. Bring some on with /cast bring.")
    if round and round <= state.round:
        raise Refusal(f"Round {state.round} has begun already. Give a later round, or leave it out.")
    piece = main_piece(scenes[0])
    stored = [as_stored(scene) for scene in scenes]
    state.reserves.append(
        Reserve(name=piece.name, side=side or piece.side, round=round, vehicle=vehicle, scenes=stored)
    )


def require_no_players(state: State[Any], piece: Piece) -> None:
    if any(fighter.character for fighter in state.members(piece)):
        raise Refusal(f"{piece.name} is a player's, or has one aboard. Only NPCs and their vehicles wait in reserve.")


def withdraw(play: "Play[Any]", piece: Piece, round: int = 0) -> None:
    """Move a piece from the board into reserve."""
    require_no_players(play.state, piece)
    carrier = play.state.carrier(piece)
    hold(play, lift_in_play(play, piece), round, vehicle=carrier.name if carrier else None)
    play.ruleset.remove(play, piece)


def scenes_of(play: "Play[Any]", reserve: Reserve) -> list[State[Any]]:
    return [play.ruleset.state.model_validate(scene) for scene in reserve.scenes]


def strike_off(play: "Play[Any]", reserve: Reserve, index: int) -> None:
    """Drop one of a reserve's scenes. If it is a vehicle's, each of the crew waits alone."""
    if index:
        del reserve.scenes[index]
        return
    crew = scenes_of(play, reserve)[1:]
    play.state.reserves = [each for each in play.state.reserves if each is not reserve]
    for scene in crew[: limits.PEOPLE - len(play.state.reserves)]:
        hold(play, [scene], reserve.round, reserve.side)


def end_conditions(play: "Play[Any]") -> None:
    """End the reserves' conditions, as the end of a fight does those on the board."""
    for reserve in play.state.reserves:
        scenes = scenes_of(play, reserve)
        for piece in (each for scene in scenes for each in scene.pieces()):
            piece.lose_conditions()
        reserve.scenes = [as_stored(scene) for scene in scenes]


def arrive(play: "Play[Any]", reserve: Reserve, side: str | None = None, vehicle: str | None = None) -> Piece:
    """Bring a reserve on. A refusal leaves the fight as it was."""
    state = play.state
    state.require_room(sum(len(scene["fighters"]) for scene in reserve.scenes))
    scenes = scenes_of(play, reserve)
    placing = {}
    for scene in scenes:
        piece = main_piece(scene)
        place = reserve.placing.get(piece.name, {})
        if state.has_name(piece.name):  # refusing that name to another would have given the reserve away
            scene.rename(piece, state.next_name(piece.name))
        placing[piece.name] = place
    if not vehicle and reserve.vehicle and state.has_name(reserve.vehicle):
        vehicle = reserve.vehicle
    with all_or_none(play):
        piece = bring(play, scenes, side or reserve.side, vehicle, placing)
    state.reserves = [each for each in state.reserves if each is not reserve]
    return piece


def call_reserves(play: "Play[Any]", round: int) -> None:
    """Bring on those whose round has come. One who cannot come notes why, and tries again in the next."""
    for reserve in [each for each in play.state.reserves if 0 < each.round <= round]:
        try:
            arrive(play, reserve)
        except Refusal as refusal:
            if reserve.held_up != str(refusal):
                reserve.held_up = str(refusal)
                reserve.gm_knows = False
                reserve.dm_sent = False


def lift_fighter(state: State[Any], piece: Piece) -> State[Any]:
    """The usual `Ruleset.lift`, for a game whose pieces are all people."""
    fighter = state.fighters[piece.id]
    parts = {"name", "side", "sheet", "condition", "kept", "autopilot", "understudy", "wounded", *fighter.BELONGINGS}
    copy = type(fighter).model_validate(fighter.model_dump(include=parts) | {"id": 1})
    return type(state)(rules=state.rules, fighters={1: copy}, last_id=1)


def bring_fighter(play: "Play[Any]", scene: State[Any], side: str, vehicle: str | None) -> Piece:
    """The usual `Ruleset.bring`, for a game whose pieces are all people."""
    if vehicle:
        raise Refusal(f"The {play.ruleset.name} rules have no vehicles. Leave vehicle out.")
    (fighter,) = scene.fighters.values()
    fighter.side = side
    entered: Piece = play.state.enter(fighter)
    play.emit(f"Enter {bold(fighter.name)} for {the(side)}.")
    return entered
