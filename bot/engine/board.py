"""What a ruleset puts on its board: a row for each piece, with its gauges and notes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from bot.engine.grouping import grouped
from bot.engine.markup import bar, few, figure
from bot.engine.pieces import Fighter, Piece
from bot.engine.sentences import Line

FULL_BAR = 5  # cells
MOST_NAMED = 3
NUMBERED = re.compile(r"(.+) ([0-9]+)")


@dataclass(slots=True, unsafe_hash=True)  # never changed, and `frozen` would make each slower to build
class Gauge:
    label: str
    left: int
    full: int
    empty: int = 0
    cap: int | None = None  # how far it can come back for now, where that is short of full

    @property
    def share(self) -> float:
        return self.share_at(self.left)

    def share_at(self, left: int) -> float:
        return 1 if left >= self.full else (left - self.empty) / max(self.full - self.empty, 1)

    def drawn(self, width: int) -> str:
        """Its label, a bar of so many cells, and its figures. What can come back without healing is hatched."""
        numbers = [self.left, self.full]
        cells = bar(self.share, width)
        if self.cap is not None and self.left < self.cap:
            numbers.insert(1, self.cap)
            hatched = bar(self.share_at(self.cap), width).count("▰") - cells.count("▰")
            cells = cells.replace("▱", "▨", max(hatched, 0))
        return " ".join(filter(None, [self.label, cells, "/".join(map(figure, numbers))]))

    def __str__(self) -> str:
        return self.drawn(FULL_BAR)


@dataclass(slots=True)
class Row:
    piece: Piece
    gauges: list[Gauge]
    notes: list[str | Line] = field(default_factory=list)
    icon: str = ""
    down: bool = False
    under: bool = False  # belongs to the row above, as a passenger does to a car
    many: bool = False  # a band, which a sentence calls "the Saloons"

    @property
    def share(self) -> float:
        return min((gauge.share for gauge in self.gauges), default=1)


@dataclass(slots=True)
class Board:
    phase: str
    notes: list[str | Line]
    sides: dict[str, list[Row]]
    places: dict[int, int] = field(default_factory=dict)  # by piece, where all stand on one line
    gap: str = ""  # that line's distance, in words
    order: list[int] = field(default_factory=list)  # pieces' ids, to show the rows so and not side by side

    @property
    def rows(self) -> list[Row]:
        return [row for rows in self.sides.values() for row in rows]


def by_side(rows: list[Row]) -> dict[str, list[Row]]:
    return grouped(rows, lambda row: row.piece.side)


def is_player(piece: Piece) -> bool:
    return isinstance(piece, Fighter) and bool(piece.character)


def is_felled(row: Row, rules: object) -> bool:
    """Whether it has fallen. Those who ran, gave up or were left behind are out, but did not fall."""
    if isinstance(row.piece, Fighter):
        return bool(row.piece.fallen(rules))
    return row.down and not row.piece.fate


def stem(name: str) -> str:
    """A name without its number: "Waiter" for "Waiter 3"."""
    return numbered[1] if (numbered := NUMBERED.fullmatch(name)) else name


def names(pieces: Iterable[Piece]) -> str:
    """Their names, with the numbered ones run together: "Dot, Waiter 1–3, 5"."""
    return run_together(tuple(piece.name for piece in pieces))


def in_brief(pieces: list[Piece]) -> str:
    """Their names for a sentence: "Dot and Waiter 1–3", or of a crowd the first few."""
    alike = grouped(pieces, lambda piece: stem(piece.name))
    if len(alike) <= MOST_NAMED:
        return few([names(each) for each in alike.values()])
    return few([piece.name for piece in pieces], MOST_NAMED)


@lru_cache(maxsize=256)
def run_together(in_full: tuple[str, ...]) -> str:
    said = []
    for kind, alike in grouped(in_full, stem).items():
        numbers = [name.removeprefix(kind).strip() for name in alike]
        if all(number and not number.startswith("0") for number in numbers):
            said.append(f"{kind} {', '.join(runs(sorted(map(int, numbers))))}")
        else:
            said += alike
    return ", ".join(said)


def runs(numbers: list[int]) -> Iterator[str]:
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    for first, last in zip(firsts, lasts, strict=True):
        yield str(first) if first == last else f"{first}–{last}"
