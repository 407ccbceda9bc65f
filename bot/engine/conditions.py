"""What the passing of turns and rounds does to conditions and modifiers."""

from typing import TYPE_CHECKING, Any

from bot.engine.markup import bold, listed, small
from bot.engine.pieces import HIDDEN, SLIPPED_AWAY, STUNNED, Fighter, Status

if TYPE_CHECKING:
    from bot.engine.play import Play


def slip_away(play: "Play[Any]") -> bool:
    """Whether any side has, by being all hidden."""
    left = list(play.state.in_fight())
    seen = {piece.side for piece in left if not piece.has(HIDDEN)}
    if not (unseen := [piece for piece in left if piece.side not in seen]):
        return False
    for piece in unseen:
        piece.statuses = (Status(name=SLIPPED_AWAY),)
    play.emit(f"No sign of {listed(bold(piece.name) for piece in unseen)}: slipped clean away.")
    play.ruleset.settle(play)
    return True


def end_turn(play: "Play[Any]", fighter: Fighter) -> None:
    state = play.state
    if fighter.acted:
        fighter.acted = False
    for piece in state.timed_by(fighter):
        if piece.statuses and (ended := [name for name in piece.count_turn() if name != STUNNED]):
            play.emit(small(f"{piece.name}: {listed(ended)} ends."))
    if fighter.modifiers:
        counted_off = (each.model_copy(update={"turns": max(each.turns - 1, 0)}) for each in fighter.modifiers)
        fighter.modifiers = tuple(each for each in counted_off if each.turns or each.last_round >= state.round)
