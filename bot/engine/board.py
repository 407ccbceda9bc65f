"""Laying a board out for a phone: a line each, with like NPCs sharing one, and those who are out another."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import cycle, pairwise
from typing import TYPE_CHECKING

from bot.engine.grouping import grouped
from bot.engine.markup import bold, capital, figure, plain, small, struck
from bot.engine.state import HEROES, VILLAINS, Fighter, Piece

if TYPE_CHECKING:
    from bot.engine.lines import Board, Row, Veil

UP, UNDER, AUTOPILOT = "▶️", "╰", "🤖"
COLOURS, SPARE_COLOURS = {HEROES: "🟦", VILLAINS: "🟥"}, "🟨🟩🟪🟧🟫⬜"
ROOM = 266  # pixels inside the board's frame, on a screen 390 wide
WIDTHS = {
    "\N{VARIATION SELECTOR-16}": 0,
    " ·‧,.'Iijl": 4.4,
    "frt/()": 6.5,
    "cs": 8,
    "▰": 12,
    "mwMW▨╰": 15,
    "▱": 17,
    "▶": 20,
}
PIXELS = {letter: width for letters, width in WIDTHS.items() for letter in letters}
BAR_WIDTHS, WIDEST_GAP = (5, 3, 0), 5
NUMBERED = re.compile(r"(.+) ([0-9]+)")


class Layout:
    def __init__(self, board: "Board", veil: "Veil", up: int = 0) -> None:
        self.board, self.veil, self.up = board, veil, up
        self.sides = sorted(board.sides, key=lambda side: side != HEROES)
        others = [side for side in self.sides if side not in COLOURS]
        self.colours = COLOURS | dict(zip(others, cycle(SPARE_COLOURS)))

    def lines(self) -> list[str]:
        lines = [small(text) for note in self.board.notes if (text := self.veil.say(note))]
        if self.board.places:
            lines.append(self.places())
        out: list[Row] = []
        for side in self.sides:
            rows, kept = self.board.sides[side], list["Row"]()
            for index, row in enumerate(rows):
                (kept if not row.down or keeps_its_row(row, passengers(rows, index)) else out).append(row)
            if kept and side not in COLOURS:
                lines.append(small(capital(side)))
            for alike in self.gathered(kept):
                lines += self.row(alike, side)
        return [*lines, self.out(out)] if out else lines

    def gathered(self, rows: list["Row"]) -> Iterable[list["Row"]]:
        """Goes by what this audience is shown, so that sharing a row never tells on a hidden figure."""
        groups: dict[object, list[Row]] = {}
        stems = [stem(row.piece.name) for row in rows]
        for index, row in enumerate(rows):
            likeness: object = index
            alone = not (row.under or passengers(rows, index))
            has_twins = stems.count(stems[index]) > 1
            if has_twins and row.share >= 1 and alone and not is_player(row.piece) and row.piece.id != self.up:
                shown = [*self.figures(row, 0), *self.veil.notes(row), *self.veil.remarks(row.piece)]
                likeness = (stems[index], row.icon, *shown)
            groups.setdefault(likeness, []).append(row)
        return groups.values()

    def row(self, alike: list["Row"], side: str) -> list[str]:
        """Whatever does not fit beside the figures goes under them, in small print."""
        row, name = alike[0], names(each.piece for each in alike)
        icon = UP if row.piece.id == self.up else row.icon or (UNDER if row.under else self.colours[side])
        lead = f"{icon} {struck(name) if row.down else bold(name)}"
        if isinstance(row.piece, Fighter) and (row.piece.away or row.piece.autopilot) and not row.down:
            lead += AUTOPILOT
        notes, remarks = self.veil.notes(row), [] if row.down else self.veil.remarks(row.piece)
        line = self.fitted(lead, row, notes)
        if not fits(line) and self.veil.gauges(row):
            line, remarks = self.fitted(lead, row, []), [*notes, *remarks]
        longer = " · ".join([line, *remarks])
        return [longer] if not remarks or fits(longer) else [line, small(f"{UNDER} {' · '.join(remarks)}")]

    def fitted(self, lead: str, row: "Row", notes: list[str]) -> str:
        """A row that would wrap gives up some of its bar, and then all of it: the figures say the same."""
        for width in BAR_WIDTHS:
            if fits(line := f"{lead} {' · '.join([*self.figures(row, width), *notes])}".strip()):
                break
        return line

    def figures(self, row: "Row", bar_width: int) -> list[str]:
        gauges = self.veil.gauges(row)
        shown = [gauge.drawn(0 if row.down else bar_width) for gauge in gauges[:1]]
        return shown + [f"{gauge.label} {figure(gauge.left)}" for gauge in gauges[1:] if gauge.share < 1]

    def out(self, rows: list["Row"]) -> str:
        fates = grouped(rows, lambda row: next(iter(self.veil.notes(row)), "out"))
        return small(" · ".join(f"{capital(fate)}: {names(row.piece for row in met)}" for fate, met in fates.items()))

    def places(self) -> str:
        """Where names would wrap, a side that stands together is only its colour."""
        line = self.line_of_places(named=True)
        return line if fits(line) else small(self.line_of_places(named=False))

    def line_of_places(self, *, named: bool) -> str:
        places, spots = self.board.places, dict[int, list[str]]()
        for side in self.sides:
            placed = [row.piece for row in self.board.sides[side] if row.piece.id in places]
            for place in {places[piece.id] for piece in placed}:
                here = [piece for piece in placed if places[piece.id] == place]
                if named or len(here) < len(placed):
                    spots.setdefault(place, []).append(f"{self.colours[side]} {names(here)}")
                else:
                    spots.setdefault(place, []).append(self.colours[side] * min(len(here), WIDEST_GAP))
        order = sorted(spots)
        words = [word for place in order[:1] for word in spots[place]]
        for last, place in pairwise(order):
            words += [*"‧" * min(place - last, WIDEST_GAP), *spots[place]]
        return " · ".join(filter(None, [" ".join(words), self.board.gap]))


def is_player(piece: Piece) -> bool:
    return isinstance(piece, Fighter) and bool(piece.character)


def is_felled(row: "Row", rules: object) -> bool:
    """Those who ran, gave up or were left behind are out, but did not fall."""
    if isinstance(row.piece, Fighter):
        return bool(row.piece.fallen(rules))
    return row.down and not row.piece.fate


def passengers(rows: list["Row"], index: int) -> list["Row"]:
    found: list[Row] = []
    for row in [] if rows[index].under else rows[index + 1 :]:
        if not row.under:
            break
        found.append(row)
    return found


def keeps_its_row(row: "Row", aboard: list["Row"]) -> bool:
    """A player wants their figures most when they are down."""
    return any(not each.down or is_player(each.piece) for each in [row, *aboard])


def stem(name: str) -> str:
    return numbered[1] if (numbered := NUMBERED.fullmatch(name)) else name


def names(pieces: Iterable[Piece]) -> str:
    return shortened(tuple(piece.name for piece in pieces))


@lru_cache(maxsize=256)
def shortened(in_full: tuple[str, ...]) -> str:
    """Such as "Dot, Waiter 1–3, 5"."""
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


@lru_cache(maxsize=1024)  # most rows are the same from one turn to the next
def fits(line: str) -> bool:
    """An estimate, since each phone has its own fonts."""
    wide = unicodedata.east_asian_width
    return sum(PIXELS.get(letter, 20 if wide(letter) == "W" else 9.7) for letter in plain(line)) <= ROOM
