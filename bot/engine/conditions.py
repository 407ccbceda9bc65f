"""Giving conditions and modifiers, and what the passing of turns and rounds does to them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from bot.engine import limits
from bot.engine.markup import bold, listed, small
from bot.engine.pieces import HIDDEN, SLIPPED_AWAY, STUNNED, SURRENDERED, Fighter, Piece, Status
from bot.engine.refusal import Refusal

if TYPE_CHECKING:
    from bot.engine.play import Play


def bestow(pieces: Iterable[Piece], status: Status) -> None:
    """Give each piece a condition or a modifier at the GM's word, refusing if one has no room for it."""
    for piece in pieces:
        if not piece.has_room_for(status):
            raise Refusal(
                f"{piece.name} has {limits.CONDITIONS} conditions and modifiers, the limit. "
                "End one first, with /gm condition and remove:True."
            )
        piece.gain(status)


def begin_turn(play: "Play[Any]", fighter: Fighter) -> None:
    fighter.acted = True
    put_enemies_to_the_test(play, fighter)


def put_enemies_to_the_test(play: "Play[Any]", fighter: Fighter) -> None:
    """Note that this fighter has had a turn, so that their enemies' cover and the like has had its chance to matter."""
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
        put_enemies_to_the_test(play, fighter)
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
