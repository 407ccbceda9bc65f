"""Conditions and modifiers: giving them, and counting their turns. `pieces.Status` is one of them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from bot.engine import limits, typed
from bot.engine.markup import bold, listed, small
from bot.engine.pieces import COVER, HIDDEN, SLIPPED_AWAY, STUNNED, SURRENDERED, Fighter, Piece, Status
from bot.engine.refusal import Refusal

if TYPE_CHECKING:
    from bot.engine.play import Play
    from bot.engine.state import State


# The conditions that have rules of their own, each with what the ? button says of it
WITH_RULES = {
    COVER: "makes them harder to hit.",
    HIDDEN: "means that they cannot be aimed at.",
    STUNNED: "costs them their turn.",
    SURRENDERED: "means that they are out, and no target.",
}


def make(name: str, turns: int | None, own: int, against: int, in_use: Iterable[str] = ()) -> Status:
    """A condition as a GM gives it, by command or in a file. A name that is known already keeps its spelling."""
    name = typed.name(name, "condition")
    if typed.loose(name) == typed.loose(SLIPPED_AWAY):
        raise Refusal("A side slips away by itself, if all of it is hidden as a round starts. Give them hidden.")
    return Status(
        name=typed.same(name, {each: each for each in [*WITH_RULES, *in_use]}) or name,
        turns=0 if turns is None else typed.within(turns, "turns", 1, limits.ROUNDS),
        own=typed.within(own, "own", -limits.MODIFIER, limits.MODIFIER),
        against=typed.within(against, "against", -limits.MODIFIER, limits.MODIFIER),
    )


def give(state: "State[Any]", piece: Piece, condition: Status) -> None:
    """Give a condition at the GM's word: to the piece, or to a squad's members. One that cannot apply is refused."""
    takers = state.condition_takers(piece)
    needs_a_person = condition.own or condition.name == STUNNED
    if needs_a_person and not any(isinstance(each, Fighter) for each in takers):
        raise Refusal(f"A condition on {piece.name} bears only on attacks at it. Give this one to someone aboard.")
    for taker in takers:
        require_room(taker, condition)
        taker.gain(condition)


def require_room(piece: Piece, status: Status) -> None:
    if not piece.has_room_for(status):
        raise Refusal(
            f"{piece.name} has {limits.CONDITIONS} conditions and modifiers, the limit. "
            "End one first, with /gm condition and remove:True."
        )


def begin_turn(play: "Play[Any]", fighter: Fighter) -> None:
    fighter.acted = True
    start_enemies_counting(play, fighter)


def start_enemies_counting(play: "Play[Any]", fighter: Fighter) -> None:
    """Let the enemies' cover and the like start counting its turns, now that it has had a chance to matter."""
    for piece in play.state.pieces():
        if piece.statuses and piece.side != fighter.side:
            for status in piece.statuses:
                status.untested = False


def end_turn(play: "Play[Any]", fighter: Fighter) -> None:
    """Count a turn off the conditions that go by this fighter's turns."""
    state = play.state
    if fighter.acted:
        fighter.acted = False
    elif state.is_in(fighter):  # a turn in which they could do nothing is still a turn
        start_enemies_counting(play, fighter)
    for piece in state.timed_by(fighter):
        if piece.statuses and state.is_in(fighter):
            count_turn(play, piece)


def end_round(play: "Play[Any]") -> None:
    """Count the round as a turn for those who take none, such as a parked van, and end the modifiers that are spent."""
    state = play.state
    bearers = [piece for piece in state.pieces() if piece.statuses]
    if not (bearers and state.round):
        return
    taking_turns = {piece.id for fighter in state.standing() for piece in state.timed_by(fighter)}
    ended = []
    for piece in bearers:
        if piece.id not in taking_turns:
            ended += count_turn(play, piece)
        piece.drop_spent_modifiers(state.round + 1)
    if SURRENDERED in ended:
        play.ruleset.settle(play)


def count_turn(play: "Play[Any]", piece: Piece) -> list[str]:
    """Count one turn off a piece's conditions, and announce and return those that end."""
    ended = piece.count_turn()
    piece.drop_spent_modifiers(play.state.round)
    if news := [name for name in ended if name != STUNNED]:  # the lost turn was news enough
        play.emit(small(f"{piece.name}: {listed(news)} {'ends' if len(news) == 1 else 'end'}."))
    return ended


def slip_away(play: "Play[Any]") -> bool:
    """Take out of the fight any side that is all hidden, and say if there was one."""
    left = list(play.state.in_fight())
    sides_in_sight = {piece.side for piece in left if not piece.has(HIDDEN)}
    unseen = [piece for piece in left if piece.side not in sides_in_sight]
    if not unseen:
        return False
    for piece in unseen:
        piece.statuses = (Status(name=SLIPPED_AWAY),)
    play.emit(f"No sign of {listed(bold(piece.name) for piece in unseen)}: slipped clean away.")
    play.ruleset.settle(play)
    return True
