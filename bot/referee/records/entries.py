"""One entry of a fight's log: what was told, what was rolled, and how everyone stood."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from bot.engine.dice import Term
from bot.engine.lines import OPEN, Board, Line, Veil
from bot.engine.play import Play
from bot.engine.state import State
from bot.referee.records.chronicle import Chronicle, Reading, reading_of
from bot.store.formats import READ_ONCE

Kind = Literal["command", "press", "override", "deadline", "undo"]
Label = str | Line  # a Line where the table is to hear less of the step than the GM, or nothing
Rolled = tuple[str, str, int, int, int, list[int]]  # who, why, count, sides, total, faces


class Entry(BaseModel):
    """Stored format. It holds words rather than events, so that changing a rule never rewrites a story."""

    model_config = READ_ONCE
    kind: Kind
    label: str
    lines: list[str]
    veiled: list[str] | None = None  # what players of a hidden fight were shown, where that differs
    rolls: list[Rolled] = Field(default_factory=list)
    choices: list[tuple[str, str, str, str]] = Field(default_factory=list)  # who, option, target, answered by
    modifiers: dict[int, list[Term]] = Field(default_factory=dict)  # by place in `rolls`
    readings: list[Reading] = Field(default_factory=list)  # for the recap, in order

    @property
    def public(self) -> list[str]:
        return self.lines if self.veiled is None else self.veiled

    def take_readings(self, board: Board, state: State[Any]) -> None:
        """Close the entry with how everyone stands now."""
        self.readings.append(reading_of(board, state))

    def record(self, play: Play[Any]) -> None:
        """Copy a play's dice and choices, and the notes that it took."""
        names = {piece.id: piece.name for piece in play.state.pieces()}
        for place, roll in enumerate(play.dice.rolls):
            self.rolls.append((names.get(roll.by, ""), roll.why, roll.count, roll.sides, roll.total, roll.faces))
            if terms := [(name, amount) for name, amount in roll.terms if amount]:
                self.modifiers[place] = terms
        for who, said in play.choices:
            self.choices.append((who.name, said.option, names.get(said.target, ""), said.by))
        if isinstance(play, Chronicle):
            if self.kind == "override" and self.public:
                play.note_ruling(self.public[0])
            self.readings += play.readings


def entry(kind: Kind, label: Label, lines: list[str | Line], veil: Veil = OPEN, play: Play[Any] | None = None) -> Entry:
    """A new entry, with its lines in words both for the GM and for those behind the veil."""
    told = label if isinstance(label, str) else label.instead or "a ruling"
    made = Entry(kind=kind, label=told, lines=OPEN.story(lines))
    if veil.is_hiding and (veiled := veil.story(lines)) != made.lines:
        made.veiled = veiled
    if play:
        made.record(play)
    return made
