"""One entry of a fight's log: what was told, what was rolled, and how everyone stood."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from bot.engine.board import is_felled
from bot.engine.dice import Term
from bot.engine.lines import OPEN, Board, Line, Veil
from bot.engine.play import Play
from bot.engine.state import State

Kind = Literal["command", "press", "override", "deadline", "undo"]
Label = str | Line  # a Line where the table is to hear less of the step than the GM, or nothing
Rolled = tuple[str, str, int, int, int, list[int]]  # who, why, count, sides, total, faces


class Entry(BaseModel):
    """Stored format. It holds words rather than events, so that changing a rule never rewrites a story."""

    kind: Kind
    label: str
    lines: list[str]
    veiled: list[str] | None = None  # what players of a hidden fight were shown, where that differs
    rolls: list[Rolled] = Field(default_factory=list)
    choices: list[tuple[str, str, str, str]] = Field(default_factory=list)  # who, option, target, answered by
    modifiers: dict[int, list[Term]] = Field(default_factory=dict)  # by place in `rolls`
    # For the recap's picture
    round: int = 0
    left: dict[int, int] = Field(default_factory=dict)  # by piece, its first gauge after this step
    full: dict[int, int] = Field(default_factory=dict)  # and that gauge's top, which the GM may change
    down: list[int] = Field(default_factory=list)

    def take_readings(self, board: Board, state: State[Any]) -> None:
        rows, self.round = board.rows, state.round
        self.down = [row.piece.id for row in rows if is_felled(row, state.rules)]
        self.full = {row.piece.id: row.gauges[0].full for row in rows if row.gauges}
        self.left = {row.piece.id: row.gauges[0].left for row in rows if row.gauges}

    @property
    def public(self) -> list[str]:
        return self.lines if self.veiled is None else self.veiled


def entry(kind: Kind, label: Label, lines: list[str | Line], veil: Veil = OPEN, play: Play[Any] | None = None) -> Entry:
    told = label if isinstance(label, str) else label.instead or "a ruling"
    made = Entry(kind=kind, label=told, lines=OPEN.story(lines))
    if veil.is_hiding and (veiled := veil.story(lines)) != made.lines:
        made.veiled = veiled
    if play:
        names = {piece.id: piece.name for piece in play.state.pieces()}
        made.rolls = [(names.get(r.by, ""), r.why, r.count, r.sides, r.total, r.faces) for r in play.dice.rolls]
        added = ([term for term in roll.terms if term[1]] for roll in play.dice.rolls)
        made.modifiers = {place: terms for place, terms in enumerate(added) if terms}
        made.choices = [(who.name, said.option, names.get(said.target, ""), said.by) for who, said in play.choices]
    return made
