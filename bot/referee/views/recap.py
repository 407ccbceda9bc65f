"""The end of a fight: the outcome, its highlights, and when each of the party will be whole."""

from bot.engine.lines import Veil
from bot.engine.markup import bold, heading, small
from bot.engine.state import Outcome
from bot.referee import controls
from bot.referee.messages import Control, Post
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight
from bot.referee.views import log, posts
from bot.referee.views.highlights import Course
from bot.store.tables import REAL_TIME

OVERRULE = "The GM can overrule a death: /gm heal raises the fallen, and /gm undo takes back the blow."


def headline(outcome: Outcome) -> str:
    return f"{heading('🏁 The fight is over')}\n{outcome.summary}"


def post(fight: Fight, story: list[str], party: list[Character]) -> Post:
    shown = posts.post(fight, story, fight.prompts)
    veiled, highlights = Veil(fight.state).is_hiding, list[str]()
    shown.log = log.book(fight.call.db, fight.id, fight.ruleset.name, fight.state.setup.title, veiled=veiled)
    if not veiled:
        highlights, shown.pictures = Course(fight, shown.log).told()
    shown.story = [*story, *highlights, *afterwards(fight, party)]  # a story outlasts its board
    shown.panels[-1].buttons += gm_buttons(fight)
    return shown


def afterwards(fight: Fight, party: list[Character]) -> list[str]:
    lines = [
        f"{'💀' if each.fighter.dead else '🩹'} {bold(each.name)} · {each.outlook()}"
        for each in party
        if each.fighter.harm
    ]
    if lines and fight.call.table.row.speed != REAL_TIME:
        lines.append(small(fight.call.table.describe_clock()))
    if any(character.fighter.dead for character in party):
        lines.append(small(OVERRULE))
    return lines


def gm_buttons(fight: Fight) -> list[Control]:
    table, state, buttons = fight.call.table, fight.state, []
    if any(map(state.is_npc, state.pieces())):
        buttons.append(Control(id=controls.make("keep", fight.id), label="Keep"))
    if table.row.speed:
        buttons.append(Control(id=controls.make("stop", "clock"), label="Stop clock"))
    return buttons
