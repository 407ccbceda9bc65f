"""What rulesets' wording hands over. Each piece says whose figures it shows, so one place can hide them."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from bot.engine.markup import bar, bold, figure, signed, small, struck
from bot.engine.state import HEROES, Fighter, Piece, State

WORDS = {1: "unharmed", 0.75: "knocked about", 0.25: "in a bad way"}


@dataclass(slots=True)
class Line:
    text: str
    reveals: tuple[Piece, ...] = ()
    instead: str = ""  # said in its place while those figures are hidden


@dataclass(slots=True)
class Working(Line):
    """Dice, in small print under a sentence. Those that follow one another share a line."""


@dataclass(slots=True)
class Gauge:
    label: str
    left: int
    full: int
    empty: int = 0
    cap: int | None = None  # how far it can come back for now, where that is short of full

    @property
    def share(self) -> float:
        return 1 if self.left >= self.full else (self.left - self.empty) / max(self.full - self.empty, 1)

    def __str__(self) -> str:
        return f"{self.label} {bar(self.share)} {figure(self.left)}/{figure(self.full)}".strip()


@dataclass(slots=True)
class Row:
    piece: Piece
    gauges: list[Gauge]
    notes: list[str | Line] = field(default_factory=list)
    icon: str = ""
    down: bool = False
    under: bool = False  # belongs to the row above, as a passenger does to a car


@dataclass(slots=True)
class Board:
    phase: str
    notes: list[str | Line]
    sides: dict[str, list[Row]]
    places: dict[int, int] = field(default_factory=dict)  # by piece, where all stand on one line
    gap: str = ""  # that line's distance, in words


class Veil:
    """Words lines and boards for one audience. In a hidden fight, players get no NPC's figure until it ends."""

    def __init__(self, state: State[Any] | None = None) -> None:
        self.over = state if state and state.setup.hidden and not state.outcome else None

    def hides(self, *pieces: Piece) -> bool:
        return self.over is not None and any(map(self.over.is_npc, pieces))

    def story(self, lines: list[str | Line]) -> list[str]:
        told: list[str] = []
        said = [(text, isinstance(line, Working)) for line in lines if (text := self.say(line))]
        for is_working, run in groupby(said, key=lambda each: each[1]):
            texts = [text for text, _ in run]
            told += (
                [small(" · ".join(texts))] if is_working else [part for t in texts for part in t.split("\n") if part]
            )
        return told

    def say(self, line: str | Line) -> str:
        if isinstance(line, str):
            return line
        return line.instead if self.hides(*line.reveals) else line.text

    def row(self, row: Row) -> list[str]:
        piece, notes = row.piece, [text for note in row.notes if (text := self.say(note))]
        gauges = [str(gauge) for gauge in row.gauges]
        if gauges and self.hides(piece):
            gauges, notes = [], notes if row.down else [WORDS[roughly(row.gauges[0].share)], *notes]
        if isinstance(piece, Fighter):
            notes += [text for note in modifier_notes(piece) if (text := self.say(note))]
            notes += ["autopilot"] * (not row.down and bool(piece.away or piece.autopilot))
        name = f"{row.icon} {struck(piece.name) if row.down else bold(piece.name)}".strip()
        if len(gauges) > 1:
            return [" · ".join([name, *notes]), *map(small, gauges)]
        return [" · ".join([" ".join([name, *gauges]), *notes])]

    def looks(self, board: Board) -> dict[int, float]:
        """How much each piece has left, as far as this audience can tell."""
        rows = [row for rows in board.sides.values() for row in rows if row.gauges]
        shares = [(row.piece, row.gauges[0].share) for row in rows]
        return {piece.id: roughly(share) if self.hides(piece) else share for piece, share in shares}

    def board(self, board: Board) -> list[str]:
        lines = [small(text) for note in board.notes if (text := self.say(note))]
        for side, rows in sorted(board.sides.items(), key=lambda each: each[0] != HEROES):
            lines += [small(side.upper()), *(line for row in rows for line in self.row(row))]
        return lines


OPEN = Veil()


def modifier_notes(fighter: Fighter) -> list[str | Line]:
    return [Line(f"{signed(each.amount)} {each.reason}", (fighter,)) for each in fighter.modifiers]


def roughly(share: float) -> float:
    return 1 if share >= 1 else 0.75 if share > 0.5 else 0.25


def by_side(rows: list[Row]) -> dict[str, list[Row]]:
    sides: dict[str, list[Row]] = {}
    for row in rows:
        sides.setdefault(row.piece.side, []).append(row)
    return sides
