"""Over random fights of every game, the recap and its picture agree with the log.

The oracle is the slow way: it reads the whole board after every single step.
"""

import re
from typing import NamedTuple

import pytest

from bot.engine.board import in_brief, is_felled
from bot.engine.dice import Dice
from bot.engine.lines import Veil
from bot.engine.markup import plain
from bot.referee.messages import Logbook
from bot.referee.records import entries
from bot.referee.records.chronicle import Chronicle
from bot.referee.views import charts, highlights
from bot.referee.views import course as courses
from bot.store import formats
from tests.rules.every.bout import Bout
from tests.rules.every.kits import every_ruleset

SEEDS = range(20)
EVERYTHING = 1000


class Sight(NamedTuple):
    round: int
    shares: dict  # by piece
    down: set
    rolled: set  # whoever threw dice in this step, with the squad of each


class Watched(Chronicle):
    def __init__(self, sights, *args):
        super().__init__(*args)
        self.sights = sights

    def look(self, rolls=()):
        state = self.state
        rows = [row for row in self.ruleset.board(state).rows if row.gauges]
        rollers = [state.fighters[roll.by] for roll in rolls if roll.by in state.fighters]
        shares = {row.piece.id: row.gauges[0].share for row in rows}
        down = {row.piece.id for row in rows if is_felled(row, state.rules)}
        self.sights.append(Sight(state.round, shares, down, {state.bearer(each).id for each in rollers}))

    def run(self):
        self.look()
        super().run()

    def take_step(self):
        before = len(self.dice.rolls)
        taken = super().take_step()
        self.look(self.dice.rolls[before:])
        return taken


class LoggedBout(Bout):
    """Keeps a log as the referee does. Now and then a press is followed by rounds that no one is asked about."""

    def __init__(self, ruleset, seed):
        self.sights, self.entries, self.kind = [], [], "press"
        super().__init__(ruleset, seed)

    def play(self):
        return Watched(self.sights, self.ruleset, self.state, Dice(source=self.dice))

    def finish(self, play):
        play.run()
        while not (self.state.agenda or self.state.outcome) and self.source.random() < 0.8:
            self.state.pressed = True
            play.run()
        entry = entries.entry(self.kind, "", play.lines(), Veil(self.state), play)
        entry.take_readings(self.ruleset.board(self.state), self.state)
        self.entries.append(entry)

    def course(self):
        rows = [(number, 0, None, False, formats.pack(each)) for number, each in enumerate(self.entries, 1)]
        return courses.Course(self.state, self.ruleset.board(self.state), Logbook(ruleset="", title="", rows=rows))

    def falls(self):
        """Each fall: the piece, and the step in which it went down."""
        steps = zip(self.sights, self.sights[1:], strict=False)
        return [(piece, now) for last, now in steps for piece in now.down - last.down if piece in last.shares]


@pytest.fixture(autouse=True)
def whole_logs(monkeypatch):
    for limit in ("MOST_ENTRIES", "MOST_PACKED", "MOST_GAUGES"):
        monkeypatch.setattr(courses, limit, 10**8)


def fought(ruleset, seed, *, hidden=False):
    bout = LoggedBout(ruleset, seed)
    bout.state.setup.hidden = hidden
    for presses, _ in enumerate(bout.presses()):
        if presses % 7 == 3 and seed % 2 and not bout.state.outcome:
            bout.kind = "override"
            bout.overrule()
            bout.kind = "press"
    return bout


def check_picture(bout, course):
    data = course.picture([], EVERYTHING, charts.Key()).data
    told = [
        int(found[1]) for e in bout.entries for line in e.lines if (found := re.fullmatch(r"Round (\d+)", plain(line)))
    ]
    assert data["rounds"] == [0, *told]
    ends = {sight.round: sight for sight in bout.sights}
    for piece, strip in zip(course.rows, data["rows"], strict=True):
        left = [0 if piece in end.down else max(end.shares.get(piece, 0), 0) for end in ends.values()]
        assert strip["shares"] == pytest.approx(left, abs=0.006)
        assert strip["falls"] == sorted({sight.round for fallen, sight in bout.falls() if fallen == piece})


def check_highlights(bout, course):
    """Returns how many falls were put down to someone."""
    credited = [(deed, round_) for deed, round_ in highlights.recorded(course) if deed.kind == "fall" and deed.who]
    for deed, round_ in credited:
        steps = [sight for piece, sight in bout.falls() if piece == deed.whom and sight.round == round_]
        assert any(deed.who in step.rolled for step in steps)
    for mark in highlights.best_first(course, EVERYTHING):
        seen = [sight for sight in bout.sights if mark.piece in sight.shares]
        if "without a scratch" in mark.text:
            assert seen[-1].shares[mark.piece] >= 1 and not any(mark.piece in sight.down for sight in seen)
        if "hung on" in mark.text:
            assert not any(piece == mark.piece for piece, _ in bout.falls())
            assert any(sight.shares[mark.piece] <= 1 / 3 for sight in seen if sight.round == mark.round)
        if re.search("took out|came to grief|died", mark.text):
            assert any(piece == mark.piece and sight.round == mark.round for piece, sight in bout.falls())
    return len(credited)


def check_outcome(state):
    summary = state.outcome.summary
    for side in {piece.side for piece in state.contenders()}:
        pieces = [piece for piece in state.contenders() if piece.side == side]
        fates = {piece.fate for piece in pieces}
        if not state.outcome.sequel:
            assert (f"The {side} get away" in summary) <= (fates == {"away"})
            assert (f"The {side} surrender" in summary) <= (fates == {"surrendered"})
        if f"Victory to the {side}" in summary:
            assert {piece.side for piece in state.in_fight()} == {side}
        elif "away" in fates and len(fates) > 1 and state.outcome.winner != side and not state.outcome.sequel:
            assert f"{in_brief([piece for piece in pieces if piece.fate == 'away'])} got away" in summary


@every_ruleset
def test_the_recap_agrees_with_the_log(ruleset):
    credited = 0
    for seed in SEEDS:
        bout = fought(ruleset, seed)
        course = bout.course()
        check_picture(bout, course)
        credited += check_highlights(bout, course)
        check_outcome(bout.state)
    assert credited >= len(SEEDS) / 2


@every_ruleset
def test_a_hidden_fights_recap_has_no_figure_of_an_npc(ruleset):
    for seed in SEEDS[:8:2]:
        bout = fought(ruleset, seed, hidden=True)
        course = bout.course()
        marks = highlights.best_first(course, EVERYTHING)
        strips = course.picture(marks, EVERYTHING, charts.Key()).data["rows"]
        npcs = {piece for piece, row in course.rows.items() if bout.state.is_npc(row.piece)}
        assert npcs
        for piece, strip in zip(course.rows, strips, strict=True):
            assert piece not in npcs or set(strip["shares"]) <= {0, 0.25, 0.75, 1}
        assert not [mark for mark in marks if mark.piece in npcs and re.search(r"\d/\d", mark.text)]
