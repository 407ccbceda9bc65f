"""Laying a board out for a phone: a line each, with like NPCs sharing one, and those who are out another."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle, pairwise, takewhile
from typing import NamedTuple, Protocol

from bot.engine.board import FULL_BAR, Board, Gauge, Row, is_player, names, stem
from bot.engine.grouping import grouped
from bot.engine.markup import bold, capital, figure, small, struck
from bot.engine.phone import fits
from bot.engine.pieces import HEROES, VILLAINS, Fighter, Piece
from bot.engine.sentences import Line

UP, UNDER, AUTOPILOT = "▶️", "╰", "🤖"
COLOURS = {HEROES: "🟦", VILLAINS: "🟥"}
SPARE_COLOURS = "🟨🟩🟪🟧🟫⬜"
SHORT_BAR, NO_BAR = 3, 0
WIDEST_GAP = 5
REMEMBERED = 256  # listings, since most are the same from one turn to the next


class Audience(Protocol):
    """What those who read the board may be shown."""

    def say(self, line: str | Line) -> str: ...

    def gauges(self, row: Row) -> list[Gauge]: ...

    def notes(self, row: Row) -> list[str]: ...

    def remarks(self, piece: Piece) -> list[str]: ...


class Listing(NamedTuple):
    """One row, or several that look alike, ready to be fitted to a line."""

    side: str
    title: str  # its icon and its names
    gauges: tuple[Gauge, ...]
    notes: tuple[str, ...]
    remarks: tuple[str, ...]
    down: bool

    def line(self, bar_width: int, notes: Sequence[str] = ()) -> str:
        shown = figures(self.gauges, NO_BAR if self.down else bar_width)
        return f"{self.title} {' · '.join([*shown, *notes])}".strip()


@lru_cache(maxsize=REMEMBERED)
def lines_of(listing: Listing, bar_width: int) -> tuple[str, ...]:
    """Fit a listing to a line, with what is left over under it. A name too long for any bar goes without."""
    line = listing.line(bar_width, listing.notes)
    extras = listing.remarks
    if listing.gauges and not fits(line):
        extras = listing.notes + listing.remarks
        line = listing.line(bar_width)
        if not fits(line):
            line = listing.line(NO_BAR)
    if not extras:
        return (line,)
    longer = " · ".join([line, *extras])
    return (longer,) if fits(longer) else (line, small(f"{UNDER} {' · '.join(extras)}"))


@lru_cache(maxsize=REMEMBERED)
def needs_short_bar(listing: Listing) -> bool:
    """Whether a shorter bar would save it its bar, or a second line."""
    if fits(listing.line(FULL_BAR, listing.notes)):
        return False
    if fits(listing.line(SHORT_BAR, listing.notes)):
        return True
    return fits(listing.line(SHORT_BAR)) and not fits(listing.line(FULL_BAR))


class Layout:
    def __init__(self, board: Board, audience: Audience, up: int = 0) -> None:
        self.board = board
        self.audience = audience
        self.up = up
        self.sides = sorted(board.sides, key=lambda side: side != HEROES)
        self.other_sides = [side for side in self.sides if side not in COLOURS]
        self.colours = COLOURS | dict(zip(self.other_sides, cycle(SPARE_COLOURS)))

    def lines(self) -> list[str]:
        lines = [small(text) for note in self.board.notes if (text := self.audience.say(note))]
        if self.board.places:
            lines.append(self.places())
        listings, out = self.listings()
        lines += self.fitted(listings)
        if out:
            lines.append(self.fates(out))
        return lines

    def listings(self) -> tuple[list[Listing], list[Row]]:
        """Those who get a line, in order, and the rows of those who are out."""
        placed = [(side, row) for side in self.sides for row in self.board.sides[side]]
        if self.board.order:
            turns = {piece: turn for turn, piece in enumerate(self.board.order)}
            placed.sort(key=lambda each: turns.get(each[1].piece.id, len(turns)))
        rows = [row for _, row in placed]
        stems = [stem(row.piece.name) for row in rows]
        groups: list[tuple[str, list[Row]]] = []
        open_groups: dict[object, list[Row]] = {}
        out = []
        for index, (side, row) in enumerate(placed):
            aboard = passengers(rows, index)
            if row.down and not keeps_its_row(row, aboard):
                out.append(row)
                continue
            may_share = stems.count(stems[index]) > 1 and not aboard and self.is_one_of_a_crowd(row)
            likeness = (side, *self.looks(row)) if may_share else index
            if likeness not in open_groups:
                if self.board.order:  # only neighbours may share, or the order would be untrue
                    open_groups.clear()
                open_groups[likeness] = []
                groups.append((side, open_groups[likeness]))
            open_groups[likeness].append(row)
        return [self.listing(side, alike) for side, alike in groups], out

    def is_one_of_a_crowd(self, row: Row) -> bool:
        return row.share >= 1 and not (row.under or is_player(row.piece) or row.piece.id == self.up)

    def looks(self, row: Row) -> list[str]:
        """Only what this audience is shown, so that sharing a line never tells on a hidden figure."""
        seen = self.audience
        shown = [*figures(seen.gauges(row), NO_BAR), *seen.notes(row), *seen.remarks(row.piece)]
        return [stem(row.piece.name), row.icon, *shown]

    def listing(self, side: str, alike: list[Row]) -> Listing:
        row = alike[0]
        piece = row.piece
        name = names(each.piece for each in alike) if len(alike) > 1 else piece.name
        icon = UP if piece.id == self.up else row.icon or (UNDER if row.under else self.colours[side])
        title = f"{icon} {struck(name) if row.down else bold(name)}"
        if isinstance(piece, Fighter) and (piece.away or piece.autopilot) and not row.down:
            title += AUTOPILOT
        is_wreck = row.down and not isinstance(piece, Fighter)  # its armour may be whole, and no longer counts
        gauges = [] if is_wreck else self.audience.gauges(row)
        remarks = [] if row.down else self.audience.remarks(piece)
        return Listing(side, title, tuple(gauges), tuple(self.audience.notes(row)), tuple(remarks), row.down)

    def fitted(self, listings: list[Listing]) -> list[str]:
        """All bars have one width, so that they can be compared. A side with no colour of its own is named."""
        bar_width = SHORT_BAR if any(map(needs_short_bar, listings)) else FULL_BAR
        lines = []
        unnamed = list(self.other_sides)
        if self.board.order and unnamed:
            lines.append(small(" · ".join(f"{self.colours[side]} {capital(side)}" for side in unnamed)))
            unnamed.clear()
        for listing in listings:
            if listing.side in unnamed:
                unnamed.remove(listing.side)
                lines.append(small(capital(listing.side)))
            lines += lines_of(listing, bar_width)
        return lines

    def fates(self, out: list[Row]) -> str:
        by_fate = grouped(out, lambda row: next(iter(self.audience.notes(row)), "out"))
        return small(" · ".join(f"{capital(fate)}: {names(row.piece for row in met)}" for fate, met in by_fate.items()))

    def places(self) -> str:
        """The line on which all stand. Where names would wrap, a side that stands together is only its colour."""
        line = self.line_of_places(named=True)
        return line if fits(line) else small(self.line_of_places(named=False))

    def line_of_places(self, *, named: bool) -> str:
        places = self.board.places
        spots: dict[int, list[str]] = {}
        for side in self.sides:
            placed = [row.piece for row in self.board.sides[side] if row.piece.id in places]
            for place, here in grouped(placed, lambda piece: places[piece.id]).items():
                if named or len(here) < len(placed):
                    spots.setdefault(place, []).append(f"{self.colours[side]} {names(here)}")
                else:
                    spots.setdefault(place, []).append(self.colours[side] * min(len(here), WIDEST_GAP))
        order = sorted(spots)
        words = [word for place in order[:1] for word in spots[place]]
        for last, place in pairwise(order):
            words += [*"‧" * min(place - last, WIDEST_GAP), *spots[place]]
        return " · ".join(filter(None, [" ".join(words), self.board.gap]))


def figures(gauges: Sequence[Gauge], bar_width: int) -> list[str]:
    """The first gauge in full, and any other once it is no longer whole."""
    shown = [gauge.drawn(bar_width) for gauge in gauges[:1]]
    return shown + [f"{gauge.label} {figure(gauge.left)}" for gauge in gauges[1:] if gauge.share < 1]


def passengers(rows: list[Row], index: int) -> list[Row]:
    """The rows that belong to the one at `index`."""
    return [] if rows[index].under else list(takewhile(lambda row: row.under, rows[index + 1 :]))


def keeps_its_row(row: Row, aboard: list[Row]) -> bool:
    """Whether one that is out still gets a line: for those aboard, or for a player, who wants their figures."""
    return any(not each.down or is_player(each.piece) for each in [row, *aboard])
