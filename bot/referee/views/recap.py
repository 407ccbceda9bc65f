"""The end of a fight, on one screen of a phone: the last blow, the outcome, the highlights and the picture."""

import re
from bisect import bisect_left
from functools import cache, cached_property, partial
from typing import NamedTuple

from bot.engine import phone
from bot.engine.board import Row, is_player, names
from bot.engine.grouping import grouped
from bot.engine.lines import Veil
from bot.engine.markup import bold, capital, few, heading, small
from bot.engine.state import Outcome
from bot.referee import controls, durations
from bot.referee.messages import Attachment, Control, Post
from bot.referee.records.character import Character, readable
from bot.referee.records.fight import Fight
from bot.referee.views import charts, highlights, log, posts
from bot.referee.views.course import Course, Mark
from bot.store import characters
from bot.store.tables import REAL_TIME

OVER = heading("🏁 The fight is over")
NOT_OVER = heading("🚨 It is not over yet")
OVERRULE = "The GM can overrule a death: /gm heal, or /gm undo."
REVEALED = small("The figures that were hidden, as the fight ends:")
NUMBERS = ("1️⃣", "2️⃣", "3️⃣")

DICE = re.compile("🎲|[0-9]d[0-9]")
MOST_PATIENTS = 4

# In pixels, on a screen 390 wide
HEIGHT = 685  # a little short of 700, since the heights of text are estimates
FURNITURE = 208  # the sender's name, the board's frame, the file, one row of buttons and the gaps between them
FILE_NAME_WIDTH = 165
BUTTON_ROW = 46
PICTURE = 40  # with no rows
PICTURE_ROW = 20


class Detail(NamedTuple):
    """How much a recap tells."""

    picture_rows: int
    highlights: int
    standings: int
    healing_in_full: bool = False


# From the tallest to the shortest, which is used even if it does not fit.
DETAILS = (
    Detail(picture_rows=8, highlights=3, standings=8, healing_in_full=True),
    Detail(picture_rows=6, highlights=3, standings=6, healing_in_full=True),
    Detail(picture_rows=5, highlights=3, standings=6),
    Detail(picture_rows=4, highlights=3, standings=4),
    Detail(picture_rows=3, highlights=3, standings=3),
    Detail(picture_rows=3, highlights=2, standings=3),
    Detail(picture_rows=3, highlights=2, standings=2),
    Detail(picture_rows=3, highlights=2, standings=1),
    Detail(picture_rows=3, highlights=1, standings=1),
)


def headline(outcome: Outcome) -> str:
    return f"{NOT_OVER if outcome.sequel else OVER}\n{outcome.summary}"


def show(fight: Fight, story: list[str], party: list[Character]) -> None:
    """Owe the channel its recap. `story` ends with the headline, and `party` are the characters just released.

    Whatever of the story there is no room for goes first, in a message of its own. So does the whole board of a
    hidden fight, which the players have not yet seen.
    """
    cut = last_blow(story)
    recap = Recap(fight, party)
    shown = recap.fitted(story[cut:])
    if height(shown) + phone.height(story[:cut]) <= HEIGHT:
        shown.story[:0] = story[:cut]
        cut = 0
    while height(shown) > HEIGHT and story[cut] not in (OVER, NOT_OVER):  # one blow may fell a crowd
        del shown.story[0]
        cut += 1
    if cut:
        fight.call.announce(*story[:cut])
    if fight.state.setup.hidden and not recap.veil.is_hiding and shown.board != recap.frame.board:
        fight.call.announce(REVEALED, *recap.veil.board(fight.board))
    fight.call.post(shown)


def show_again(fight: Fight, story: list[str]) -> None:
    """Post a finished fight's recap once more, under some news such as an undo."""
    assert fight.state.outcome
    call = fight.call
    rows = (characters.get(call.db, key) for key in fight.players())
    party = list(readable(call, (row for row in rows if row)))
    show(fight, [*story, *headline(fight.state.outcome).splitlines()], party)


def last_blow(story: list[str]) -> int:
    """The place of the sentence over the last dice, or 0 if none were rolled."""
    sentence = 0
    start = 0
    for place, line in enumerate(story):
        if not line.startswith(small("")):
            sentence = place
        elif DICE.search(line):
            start = sentence
    return start


def height(shown: Post) -> float:
    text = phone.height(shown.story) + phone.height(shown.board, phone.BOARD_WIDTH)
    strips = [len(picture.data["rows"]) + bool(picture.data["left_out"]) / 2 for picture in shown.pictures]
    pictures = sum(PICTURE + PICTURE_ROW * count for count in strips)
    prompts = sum(phone.height([panel.heading, small(panel.hint)]) + BUTTON_ROW for panel in shown.panels[:-1])
    file_name = Attachment.named(shown.log.title if shown.log else "", "md", "").name
    wrapped_name = phone.height([file_name.replace("-", " ")], FILE_NAME_WIDTH) - phone.LINE
    return FURNITURE + text + pictures + prompts + wrapped_name


class Recap:
    """All that a recap could tell."""

    def __init__(self, fight: Fight, party: list[Character]) -> None:
        self.fight = fight
        self.veil = Veil(fight.state)
        self.frame = posts.post(fight, [], fight.prompts)
        self.frame.panels[-1].buttons += gm_buttons(fight)
        title = fight.state.setup.title
        self.frame.log = log.book(fight.call.db, fight.id, fight.ruleset.name, title, veiled=self.veil.is_hiding)
        self.frame.log.story_only = True
        self.course = Course(fight.state, fight.board, self.frame.log)
        self.marks = [] if self.veil.is_hiding else highlights.best_first(self.course, len(NUMBERS))
        self.has_picture = not self.veil.is_hiding and self.course.is_eventful()
        hurt = [each for each in party if each.fighter.harm or each.fighter.dead]
        self.patients = sorted(hurt, key=lambda each: not each.fighter.dead)

    def fitted(self, story: list[str]) -> Post:
        """The recap in as much detail as there is room for."""
        told = cache(partial(self.told, story))
        first_to_fit = bisect_left(DETAILS[:-1], True, key=lambda detail: height(told(detail)) <= HEIGHT)
        return told(DETAILS[first_to_fit])

    def told(self, story: list[str], detail: Detail) -> Post:
        """The recap in so much detail. Highlights and healing are part of the story, which outlasts the board."""
        marks = sorted(self.marks[: detail.highlights], key=lambda mark: mark.round)
        key = charts.Key()
        shown = self.frame.model_copy()
        if self.has_picture:
            shown.pictures = [self.course.picture(marks, detail.picture_rows, key)]
        healing = self.healing(in_full=detail.healing_in_full)
        shown.story = [*story, *self.highlights(marks), *key.lines(), *healing]
        if self.has_picture or height(shown) > HEIGHT:
            shown.board = self.standings(detail.standings) or self.frame.board
        return shown

    def highlights(self, marks: list[Mark]) -> list[str]:
        lines = [f"{number} {mark.text.removeprefix('⚖️ ')}" for number, mark in zip(NUMBERS, marks, strict=False)]
        return [small(self.course.title), *lines] if lines and not self.course.is_whole else lines

    def healing(self, *, in_full: bool) -> list[str]:
        """When each of the party will be whole."""
        if not self.patients:
            return []
        table = self.fight.call.table
        lines = list(self.outlooks if in_full and len(self.patients) <= MOST_PATIENTS else self.healing_in_brief)
        if table.row.speed != REAL_TIME:
            lines.append(small(table.describe_clock()))
        if any(each.fighter.dead for each in self.patients):
            lines.append(small(OVERRULE))
        return lines

    @cached_property
    def outlooks(self) -> list[str]:
        """A line for each patient, with the real date."""
        return [outlook(each) for each in self.patients]

    @cached_property
    def healing_in_brief(self) -> list[str]:
        """Who died, how long the wounded need, and whom time will not heal, all in one line."""
        dead = [each for each in self.patients if each.fighter.dead]
        living = {each.name: each.time_to_heal() for each in self.patients if not each.fighter.dead}
        mending = [f"{name} {durations.roughly(wait)}" for name, wait in living.items() if wait is not None]
        if len(mending) > MOST_PATIENTS:
            mending[MOST_PATIENTS:] = ["the rest are in /recovery status"]
        said = []
        for fate, met in grouped(dead, lambda each: each.fighter.fallen(each.rules)).items():
            said.append(f"💀 {capital(fate)}: {few([each.name for each in met])}")
        if mending:
            said.append(f"🩹 Game time to heal: {', '.join(mending)}")
        if stuck := [name for name, wait in living.items() if wait is None]:
            said.append(f"🩹 Time will not heal {few(stuck)}: /gm heal does")
        return [small(" · ".join(said))]

    @cached_property
    def all_standings(self) -> list[str]:
        """How each ended, players first, with those who ended alike together."""
        rows = sorted(self.course.rows.values(), key=lambda row: not is_player(row.piece))
        alike = grouped(rows, lambda row: (row.piece.side, self.standing(row)))
        return [f"{names(row.piece for row in met)}: {standing}" for (_, standing), met in alike.items()]

    def standings(self, most: int) -> list[str]:
        """The board in brief."""
        said = self.all_standings[:most]
        if len(self.all_standings) > most:
            said.append(f"{bold('?')} shows the rest")
        return [small(" · ".join(said))] if said else []

    def standing(self, row: Row) -> str:
        """Its figures, or why it is out. A player who is out gets both."""
        if row.piece.fate:
            return "got away" if row.piece.fate == "away" else row.piece.fate
        figures = [gauge.drawn(0) for gauge in self.veil.gauges(row)[:1]]
        notes = self.veil.notes(row)[:1]
        if not row.down:
            return "".join(figures or notes)
        return ", ".join([*(figures if is_player(row.piece) else []), *(notes or ["out"])])


def outlook(character: Character) -> str:
    icon = "💀" if character.fighter.dead else "🩹"
    return small(f"{icon} {bold(character.name)} · {character.outlook()}")


def gm_buttons(fight: Fight) -> list[Control]:
    state = fight.state
    buttons = []
    if any(map(state.is_npc, state.pieces())):
        buttons.append(Control(id=controls.make("keep", fight.id), label="Keep"))
    if fight.call.table.row.speed:
        buttons.append(Control(id=controls.make("stop", "clock"), label="Stop clock"))
    return buttons
