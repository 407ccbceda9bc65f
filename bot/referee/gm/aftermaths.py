"""Making an override stand in a follow-on fight, without the healing that came before it.

Jake ends a fight with 4 wounds, time heals them, and the GM deals him 1. He has 1, but would start a chase with 5.
So an override between fights is made twice: on the subject, and on a twin whom time has not healed.
"""

from collections.abc import Callable
from typing import Any

from bot.engine.dice import Dice
from bot.engine.pieces import Fighter, Piece
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.state import State
from bot.referee.call import Call
from bot.referee.records.subject import Subject

Apply = Callable[[Play[Any], list[Piece]], None]


class Replay:
    """Made before an override falls on some pieces, each paired with the subject that it is or stands for, if any."""

    def __init__(self, call: Call, targets: list[tuple[Piece, Subject | None]]) -> None:
        self.call = call
        self.earlier_rolls = len(call.dice.rolls)
        self.twins: dict[Subject, Subject] = {}
        copies: dict[int, Piece] = {}
        for piece, subject in targets:
            if subject and (twin := subject.without_time()):
                copies[id(piece)] = self.twins.setdefault(subject, twin).piece
            else:
                copies[id(piece)] = piece.model_copy(deep=True)
        self.pieces = [copies[id(piece)] for piece, _ in targets if isinstance(piece, Fighter)]

    def leave_aftermaths(self, apply: Apply) -> None:
        """Make the override on the twins, with the rolls that it had. Their subjects take the result when saved."""
        if not self.twins:
            return
        first = next(iter(self.twins))
        dice = Dice(roll.total for roll in self.call.dice.rolls[self.earlier_rolls :])
        state: State[Any] = first.ruleset.state(rules=first.rules)
        try:
            apply_to_people(Play(first.ruleset, state, dice), self.pieces, apply)
        except Refusal:  # it makes sense only as they now are
            return
        for twin in self.twins.values():
            twin.wait_on(was_healing=True)
            twin.note_aftermath()
            self.call.aftermaths[twin.key] = twin.row.aftermath


def apply_to_people(play: Play[Any], pieces: list[Piece], apply: Apply) -> None:
    """Apply an override outside any fight. The people among its pieces are put into the play for it."""
    people = {id(piece): piece for piece in pieces if isinstance(piece, Fighter)}
    for number, person in enumerate(people.values(), 1):
        person.id = number
        play.state.fighters[number] = person
    play.notice_wounds()
    apply(play, pieces)
    play.notice_wounds()
