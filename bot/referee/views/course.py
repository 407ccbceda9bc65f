"""How a fight went, round by round, from the readings in its log. The recap's picture is drawn from this."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from pydantic import BaseModel

from bot.engine.board import Board, Gauge, Row, is_player
from bot.engine.lines import roughly
from bot.engine.markup import plain
from bot.engine.pieces import HEROES
from bot.engine.state import State
from bot.referee.messages import Logbook, Picture
from bot.referee.records.chronicle import Reading
from bot.referee.views import charts
from bot.store import formats

# The log is unpacked inside the transaction, so of a very long fight only the end is read.
MOST_ENTRIES = 300
MOST_PACKED = 48 << 10
MOST_GAUGES = 3000  # readings times pieces, so that a crowd costs no more


class Readings(BaseModel):
    """The part of a log's entry that is wanted here, which is much quicker to unpack than the whole."""

    readings: list[Reading] = []


class Mark(NamedTuple):
    """A highlight, and where its number goes in the picture."""

    text: str
    piece: int
    round: int


class Course:
    def __init__(self, state: State[Any], board: Board, book: Logbook) -> None:
        self.state = state
        gauged = [row for row in board.rows if row.gauges]
        self.rows = {row.piece.id: row for row in sorted(gauged, key=lambda row: row.piece.side != HEROES)}
        readings = latest(book, MOST_GAUGES // max(len(gauged), 1))
        lobby = [reading for reading in readings if not reading.round]
        self.readings = [*lobby[-1:], *readings[len(lobby) :]]
        self.is_whole = bool(lobby)
        self.ends = {reading.round: reading for reading in self.readings}  # of each round
        self.shares: dict[int, list[float]] = {}  # by piece, for those that have been drawn
        self.falls = {piece: self.falls_of(piece) for piece in self.rows}
        self.wounds = {piece: self.wounds_of(piece) for piece in self.rows}

    @property
    def title(self) -> str:
        return "How it went" if self.is_whole else f"How it went, from round {self.readings[0].round}"

    def hides(self, row: Row) -> bool:
        """Whether its figures are kept out. A picture gets passed around, and a hidden fight's NPCs may be back."""
        return self.state.setup.hidden and self.state.is_npc(row.piece)

    def gauge(self, row: Row, reading: Reading) -> Gauge | None:
        """As it stood then, if the piece was there."""
        piece = row.piece.id
        if piece not in reading.full:
            return None
        return Gauge("", reading.left[piece], reading.full[piece], row.gauges[0].empty)

    def share(self, row: Row, reading: Reading) -> float:
        """What it had left. One that is down has nothing, whatever its armour."""
        gauge = self.gauge(row, reading)
        if not gauge or row.piece.id in reading.down:
            return 0
        return roughly(gauge.share) if self.hides(row) else max(gauge.share, 0)

    def shares_of(self, row: Row) -> list[float]:
        """What it had left at each round's end."""
        if row.piece.id not in self.shares:
            self.shares[row.piece.id] = [round(self.share(row, end), 2) for end in self.ends.values()]
        return self.shares[row.piece.id]

    def falls_of(self, piece: int) -> list[int]:
        """The rounds in which it went down."""
        return [
            now.round
            for last, now in pairwise(self.readings)
            if piece in now.down and piece in last.left and piece not in last.down
        ]

    def wounds_of(self, piece: int) -> list[Reading]:
        """The readings that found it newly hurt. A change of sheet is no wound."""
        return [
            now
            for last, now in pairwise(self.readings)
            if piece in last.full and last.full[piece] == now.full.get(piece) and now.left[piece] < last.left[piece]
        ]

    def is_eventful(self) -> bool:
        return any(self.wounds[row.piece.id] or self.falls[row.piece.id] for row in self.rows.values())

    def picture(self, marks: Sequence[Mark], most_rows: int, key: charts.Key) -> Picture:
        """A strip for each piece, with what it had left at the start and at the end of each round."""
        rounds = list(self.ends)
        strips = [
            {
                "name": key.label(row.piece.name),
                "colour": charts.colour(row.piece.side),
                "shares": self.shares_of(row),
                "falls": sorted({rounds.index(number) for number in self.falls[row.piece.id]}),
                "marks": [
                    (rounds.index(mark.round), str(number))
                    for number, mark in enumerate(marks, 1)
                    if mark.piece == row.piece.id
                ],
            }
            for row in self.principals(marks, most_rows)
        ]
        alt = " ".join([f"{self.title}: what each had left after each round.", *(plain(mark.text) for mark in marks)])
        return charts.picture("rounds", alt, rows=strips, rounds=rounds, left_out=len(self.rows) - len(strips))

    def principals(self, marks: Sequence[Mark], most: int) -> list[Row]:
        """The rows that there is room for: those of the highlights, then any who were hurt, with players first."""
        marked = {mark.piece for mark in marks}

        def interest(row: Row) -> tuple[bool, ...]:
            suffered = bool(self.wounds[row.piece.id] or self.falls[row.piece.id])
            return row.piece.id in marked, suffered, is_player(row.piece), row.down

        chosen = {row.piece.id for row in sorted(self.rows.values(), key=interest, reverse=True)[:most]}
        return [row for piece, row in self.rows.items() if piece in chosen]


def latest(book: Logbook, most: int) -> list[Reading]:
    """The readings of the steps that stand, or the last of them. An entry of an earlier release has none."""
    newest_first: list[Reading] = []
    room = MOST_PACKED
    for _, _, _, undone, packed in reversed(book.rows[-MOST_ENTRIES:]):
        room -= len(packed)
        if room < 0 or len(newest_first) >= most:
            break
        if not undone:
            with suppress(formats.Damaged):
                newest_first += reversed(formats.unpack(Readings, packed).readings)
    return newest_first[::-1]
