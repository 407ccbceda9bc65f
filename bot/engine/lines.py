"""Putting lines and boards into words for one audience. This is the one place that hides a hidden fight's figures."""

from itertools import groupby
from typing import Any

from bot.engine.board import Board as Board
from bot.engine.board import Gauge as Gauge
from bot.engine.board import Row as Row
from bot.engine.board import by_side as by_side
from bot.engine.layout import Layout
from bot.engine.markup import bold, counted, signed, small, struck
from bot.engine.pieces import Status
from bot.engine.sentences import Line as Line
from bot.engine.sentences import Working as Working
from bot.engine.state import Fighter, Piece, State

WORDS = {1: "unharmed", 0.75: "knocked about", 0.25: "in a bad way"}


class Veil:
    """Words lines and boards for one audience. In a hidden fight, players get no NPC's figure until it ends."""

    def __init__(self, state: State[Any] | None = None) -> None:
        ended = state and state.outcome and not state.outcome.sequel  # a pursuit is no end
        self.hidden_fight = state if state and state.setup.hidden and not ended else None

    @property
    def is_hiding(self) -> bool:
        return self.hidden_fight is not None

    def hides(self, *pieces: Piece) -> bool:
        return self.hidden_fight is not None and any(map(self.hidden_fight.is_npc, pieces))

    def story(self, lines: list[str | Line]) -> list[str]:
        """The lines as this audience reads them. Dice that follow one another share a line of small print."""
        told: list[str] = []
        heard = [line for line in lines if self.say(line)]
        for is_working, run in groupby(heard, key=lambda line: isinstance(line, Working)):
            texts = [self.say(line) for line in run]
            if is_working:
                told.append(small(" · ".join(texts)))
            else:
                told += [part for text in texts for part in text.split("\n") if part]
        return told

    def say(self, line: str | Line) -> str:
        if isinstance(line, str):
            return line
        return line.instead if self.hides(*line.reveals) else line.text

    def gauges(self, row: Row) -> list[Gauge]:
        dead = isinstance(row.piece, Fighter) and row.piece.dead
        return [] if dead or self.hides(row.piece) else row.gauges

    def notes(self, row: Row) -> list[str]:
        """The row's own notes, after a word for how it looks if its figures are hidden."""
        notes = [text for note in row.notes if (text := self.say(note))]
        if row.gauges and not row.down and self.hides(row.piece):
            notes.insert(0, WORDS[roughly(row.share)])
        return notes

    def remarks(self, piece: Piece) -> list[str]:
        """Its conditions and modifiers, which the engine shows so that no ruleset has to."""
        notes: list[str | Line] = [status_note(piece, status) for status in piece.statuses if not piece.fate]
        return [text for note in notes if (text := self.say(note))]

    def row(self, row: Row) -> list[str]:
        """One piece in full, away from the board."""
        piece = row.piece
        gauges = [str(gauge) for gauge in self.gauges(row)]
        notes = [*self.notes(row), *self.remarks(piece)]
        name = f"{row.icon} {struck(piece.name) if row.down else bold(piece.name)}".strip()
        if len(gauges) > 1:
            return [" · ".join([name, *notes]), *map(small, gauges)]
        return [" · ".join([" ".join([name, *gauges]), *notes])]

    def looks(self, board: Board) -> dict[int, float]:
        """How much each piece has left, as far as this audience can tell."""
        shares = [(row.piece, row.share) for row in board.rows if row.gauges]
        return {piece.id: roughly(share) if self.hides(piece) else share for piece, share in shares}

    def board(self, board: Board, up: int = 0) -> list[str]:
        return Layout(board, self, up).lines()


OPEN = Veil()


def modifier_notes(fighter: Fighter) -> list[str | Line]:
    """The notes for a fighter's modifiers alone. Rulesets written for the first release call this."""
    return [status_note(fighter, status) for status in fighter.statuses if status.is_modifier]


def status_note(piece: Piece, status: Status) -> Line:
    """Such as "dazzled −2, +1 to be hit (2 turns)", or for a modifier "+2 luck"."""
    if status.is_modifier:
        return Line(f"{signed(status.own)} {status.name}", (piece,))
    turns = f" ({counted(status.turns, 'turn')})" if status.turns else ""
    effects = {signed(status.own): status.own, f"{signed(status.against)} to be hit": status.against}
    numbers = ", ".join(words for words, amount in effects.items() if amount)
    return Line(f"{status.name} {numbers}".strip() + turns, (piece,), status.name + turns)


def roughly(share: float) -> float:
    """A share as it looks from outside: one of the three that `WORDS` has a word for."""
    if share >= 1:
        return 1
    return 0.75 if share > 0.5 else 0.25
