"""How a fight went, from its log: everyone's condition step by step, and the moments worth retelling."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from pydantic import BaseModel

from bot.engine.board import is_player, names
from bot.engine.lines import Gauge, Row, roughly
from bot.engine.markup import bold, figure, plain, small
from bot.engine.state import HEROES, Fighter, Piece
from bot.referee.messages import Logbook, Picture
from bot.referee.records.fight import Fight
from bot.referee.views import charts
from bot.store import formats

MOST_STEPS, MOST_PACKED = 300, 48 << 10  # these are unpacked inside the transaction
MOST_READINGS = 1000  # steps times pieces, so that a crowd costs no more
MARKS = ("1️⃣", "2️⃣", "3️⃣")
CLOSE = 0.5


class Moment(BaseModel):
    """The part of a log's entry that is wanted here, which is much quicker to unpack than the whole."""

    round: int = 0
    left: dict[int, int] = {}
    full: dict[int, int] = {}
    down: list[int] = []

    def gauge(self, row: Row) -> Gauge | None:
        """As it stood then, if they were there."""
        piece = row.piece.id
        return Gauge("", self.left[piece], self.full[piece], row.gauges[0].empty) if piece in self.full else None


class Loss(NamedTuple):
    piece: Piece
    step: int
    before: int
    after: Gauge


class Highlight(NamedTuple):
    text: str
    piece: int
    step: int


class Course:
    def __init__(self, fight: Fight, book: Logbook) -> None:
        self.state = fight.state
        rows = [row for row in fight.board.rows if row.gauges]
        self.rows = sorted(rows, key=lambda row: row.piece.side != HEROES)
        entries = latest(book, MOST_READINGS // max(len(rows), 1))
        lobby = [entry for entry in entries if not entry.round]
        self.steps = [*lobby[-1:], *entries[len(lobby) :]]
        self.whole = bool(self.steps) and not self.steps[0].round
        self.lost = {row.piece.id: list(self.losses(row)) for row in self.rows}

    def hides(self, row: Row) -> bool:
        """A picture gets passed around, and a hidden fight's NPCs may be back next week."""
        return self.state.setup.hidden and self.state.is_npc(row.piece)

    def share(self, row: Row, step: Moment) -> float:
        if not (gauge := step.gauge(row)) or (is_dead(row) and row.piece.id in step.down):
            return 0
        share = max(gauge.share, 0)
        if self.hides(row):
            return 0 if row.piece.id in step.down and share < 1 else roughly(share)
        return share

    def losses(self, row: Row) -> Iterator[Loss]:
        """A step that changed their sheet is no wound."""
        piece = row.piece.id
        for at, (last, step) in enumerate(pairwise(self.steps), 1):
            same_sheet = piece in last.full and last.full[piece] == step.full.get(piece)
            if same_sheet and step.left[piece] < last.left[piece] and (after := step.gauge(row)):
                yield Loss(row.piece, at, last.left[piece], after)

    def fell(self, row: Row) -> int | None:
        """The first step that found them on their feet and left them down."""
        piece = row.piece.id
        for at, (last, step) in enumerate(pairwise(self.steps), 1):
            if piece in step.down and piece in last.left and piece not in last.down:
                return at
        return None

    def highlights(self) -> list[Highlight]:
        found = [*self.first_down(), *self.biggest_drop(), *self.closest_call(), *self.unscathed()]
        return sorted(found[: len(MARKS)], key=lambda highlight: highlight.step)

    def record(self, title: str) -> str:
        """In a hidden fight, an NPC may hold the real one."""
        return f"{title} in the party" if self.state.setup.hidden else title

    def first_down(self) -> Iterator[Highlight]:
        falls = [(at, row) for row in self.rows if (at := self.fell(row))]
        if falls and self.whole:
            first = min(at for at, _ in falls)
            fallen = [row.piece for at, row in falls if at == first]
            yield Highlight(f"First down: {bold(names(fallen))}.", fallen[0].id, first)

    def biggest_drop(self) -> Iterator[Highlight]:
        """One step may hold several blows."""
        losses = [loss for row in self.rows if not self.hides(row) for loss in self.lost[row.piece.id]]
        if losses:
            piece, at, before, after = max(losses, key=lambda loss: loss.before - loss.after.left)
            text = f"{self.record('Biggest drop')}: {bold(piece.name)}, {figure(before)} to {figure(after.left)}."
            yield Highlight(text, piece.id, at)

    def closest_call(self) -> Iterator[Highlight]:
        survivors = [row for row in self.rows if not self.hides(row) and not row.down and self.fell(row) is None]
        lows = [loss for row in survivors for loss in self.lost[row.piece.id] if loss.after.share <= CLOSE]
        if lows:
            piece, at, _, low = min(lows, key=lambda loss: loss.after.share)
            text = f"{self.record('Closest call')}: {bold(piece.name)}, at {figure(low.left)}/{figure(low.full)}."
            yield Highlight(text, piece.id, at)

    def unscathed(self) -> Iterator[Highlight]:
        hurt = {row.piece.id for row in self.rows if self.lost[row.piece.id]}
        party = [row for row in self.rows if is_player(row.piece) and row.share >= 1 and not row.down]
        lucky = [row.piece for row in party if row.piece.id not in hurt]
        if lucky and hurt and self.whole:
            yield Highlight(f"Not a scratch: {bold(names(lucky))}.", lucky[0].id, len(self.steps) - 1)

    def told(self) -> tuple[list[str], list[Picture]]:
        """The highlights as text, and the picture that marks them. A fight that hurt no one has neither."""
        if not (highlights := self.highlights()):
            return [], []
        lines = [f"{mark} {highlight.text}" for mark, highlight in zip(MARKS, highlights, strict=False)]
        title = "How it went" if self.whole else f"How it went, from round {self.steps[0].round}"
        if not self.whole:
            lines.insert(0, small(title))
        marked = {highlight.piece for highlight in highlights}
        ranked = sorted(self.rows, key=lambda row: (row.piece.id not in marked, not is_player(row.piece)))
        drawn = {row.piece.id for row in ranked[: charts.MOST_ROWS]}
        if len(drawn) < len(self.rows):
            title += f" ({len(drawn)} of {len(self.rows)})"
        key = charts.Key()
        rows = [self.strip(row, key, highlights) for row in self.rows if row.piece.id in drawn]
        alt = f"{title}: what each had left, step by step. {plain(' '.join(each.text for each in highlights))}"
        return [*lines, *key.lines()], [charts.picture("course", alt, title=title, rows=rows, rounds=self.rounds())]

    def strip(self, row: Row, key: charts.Key, highlights: list[Highlight]) -> dict[str, object]:
        piece = row.piece
        return {
            "name": key.label(piece.name),
            "colour": charts.colour(piece.side),
            "shares": [round(self.share(row, step), 2) for step in self.steps],
            "fell": self.fell(row),
            "marks": [(each.step, str(n)) for n, each in enumerate(highlights, 1) if each.piece == piece.id],
        }

    def rounds(self) -> list[tuple[int, str]]:
        """The step at which each begins. A step that runs on into the next round is drawn in the one that it left."""
        starts: dict[int, int] = {}
        for at, step in enumerate(self.steps[:-1], 1):
            starts.setdefault(max(step.round, 1), at if starts else 0)
        return [(at, str(number)) for number, at in starts.items()]


def is_dead(row: Row) -> bool:
    """A fall from the sky kills without a wound."""
    return isinstance(row.piece, Fighter) and row.piece.dead


def latest(book: Logbook, most: int) -> list[Moment]:
    """The steps that stand, or the last of them in a very long fight."""
    entries, room = list[Moment](), MOST_PACKED
    for _, _, _, undone, packed in reversed(book.rows[-MOST_STEPS:]):
        if (room := room - len(packed)) < 0 or len(entries) == most:
            break
        with suppress(formats.Damaged):
            if not undone and (entry := formats.unpack(Moment, packed)).full:
                entries.append(entry)
    return entries[::-1]
