"""How a fight went, from its log: everyone's condition step by step, and the moments worth retelling."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from pydantic import BaseModel

from bot.engine.board import is_player, names
from bot.engine.lines import Row, roughly
from bot.engine.markup import bold, figure, plain, small
from bot.engine.state import HEROES, Fighter
from bot.referee.messages import Logbook, Picture
from bot.referee.records.fight import Fight
from bot.referee.views import charts
from bot.store import formats

MOST_STEPS, MOST_PACKED = 300, 48 << 10  # these are unpacked on the database's thread
MARKS = ("1️⃣", "2️⃣", "3️⃣")
CLOSE = 0.5


class Moment(BaseModel):
    """The part of a log's entry that is wanted here, which is much quicker to unpack than the whole."""

    round: int = 0
    left: dict[int, int] = {}
    down: list[int] = []


class Highlight(NamedTuple):
    text: str
    piece: int
    step: int


class Course:
    def __init__(self, fight: Fight, book: Logbook) -> None:
        self.state = fight.state
        rows = [row for row in fight.ruleset.board(fight.state).rows if row.gauges]
        self.rows = sorted(rows, key=lambda row: row.piece.side != HEROES)
        entries = latest(book)
        self.steps = entries[max(sum(not entry.round for entry in entries) - 1, 0) :]  # from the lobby's last
        self.whole = bool(self.steps) and not self.steps[0].round

    def hides(self, row: Row) -> bool:
        """A picture gets passed around, and a hidden fight's NPCs may be back next week."""
        return self.state.setup.hidden and self.state.is_npc(row.piece)

    def share(self, row: Row, step: Moment) -> float:
        if row.piece.id not in step.left or (is_dead(row) and row.piece.id in step.down):
            return 0
        share = max(row.gauges[0].share_at(step.left[row.piece.id]), 0)
        if self.hides(row):
            return 0 if row.piece.id in step.down and share < 1 else roughly(share)
        return share

    def losses(self, row: Row) -> Iterator[tuple[int, int, int]]:
        """Each step that hurt them, with what they had before it and after."""
        lefts, full = [step.left.get(row.piece.id) for step in self.steps], row.gauges[0].full
        for at, (before, after) in enumerate(pairwise(lefts), 1):
            if before is not None and after is not None and after < before <= full:  # or the GM changed the sheet
                yield at, before, after

    def fell(self, row: Row) -> int | None:
        """The step whose wound put them down. Those who ran, gave up or were left behind did not fall."""
        steps = range(len(self.steps)) if is_dead(row) else [at for at, _, _ in self.losses(row)]
        return None if row.piece.fate else next((at for at in steps if row.piece.id in self.steps[at].down), None)

    def highlights(self) -> list[Highlight]:
        found = [*self.first_down(), *self.steepest_fall(), *self.closest_call(), *self.unscathed()]
        return sorted(found[: len(MARKS)], key=lambda highlight: highlight.step)

    def first_down(self) -> Iterator[Highlight]:
        falls = [(at, row) for row in self.rows if (at := self.fell(row))]
        if falls and self.whole:
            first = min(at for at, _ in falls)
            fallen = [row.piece for at, row in falls if at == first]
            yield Highlight(f"First down: {bold(names(fallen))}.", fallen[0].id, first)

    def steepest_fall(self) -> Iterator[Highlight]:
        losses = [(row, *loss) for row in self.rows if not self.hides(row) for loss in self.losses(row)]
        if losses:
            row, at, before, after = max(losses, key=lambda loss: loss[2] - loss[3])
            text = f"Hardest knock: {bold(row.piece.name)}, from {figure(before)} to {figure(after)}."
            yield Highlight(text, row.piece.id, at)

    def closest_call(self) -> Iterator[Highlight]:
        survivors = [row for row in self.rows if not self.hides(row) and not row.down and self.fell(row) is None]
        lows = [(row, at, left) for row in survivors for at, _, left in self.losses(row)]
        if lows:
            row, at, left = min(lows, key=lambda low: low[0].gauges[0].share_at(low[2]))
            if row.gauges[0].share_at(left) <= CLOSE:
                text = f"Closest call: {bold(row.piece.name)} held on at {figure(left)}/{figure(row.gauges[0].full)}."
                yield Highlight(text, row.piece.id, at)

    def unscathed(self) -> Iterator[Highlight]:
        party = [row for row in self.rows if is_player(row.piece) and row.share >= 1 and not row.down]
        lucky = [row.piece for row in party if not any(self.losses(row))]
        if lucky and self.whole and any(any(self.losses(row)) for row in self.rows):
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


def latest(book: Logbook) -> list[Moment]:
    """The steps that stand, or the last of them in a very long fight."""
    entries, room = [], MOST_PACKED
    for _, _, _, undone, packed in reversed(book.rows[-MOST_STEPS:]):
        if (room := room - len(packed)) < 0:
            break
        with suppress(formats.Damaged):
            if not undone and (entry := formats.unpack(Moment, packed)).left:
                entries.append(entry)
    return entries[::-1]
