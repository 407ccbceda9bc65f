"""The GM button: a private panel with the NPCs' figures, and all that a GM needs in the middle of a fight."""

from bot.engine.lines import OPEN, Veil
from bot.engine.markup import listed, small
from bot.engine.refusal import Refusal
from bot.engine.state import Reserve
from bot.referee import controls
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.controls import NUMBER, button
from bot.referee.gm import pacing, undo
from bot.referee.messages import Control, Panel, Reply
from bot.referee.records.fight import Fight
from bot.referee.views.board import board, sheets
from bot.referee.views.panels import add_button, gm_forms
from bot.referee.views.posts import whose_turn


@button("gm", NUMBER, Who.GM, shown_as="GM")
def show(call: Call, fight_id: str) -> Reply:
    fight = Fight.of_button(call, fight_id, even_if_over=True)
    figures = board(fight, OPEN) if Veil(fight.state).is_hiding else []
    npcs = sheets(fight, filter(fight.state.is_npc, fight.state.pieces()))
    return Reply([*npcs, *reserves(fight)] or ["There are no NPCs here."], panels(fight), board=figures)


def reserves(fight: Fight) -> list[str]:
    waiting = [*map(reserve_in_brief, fight.state.reserves)]
    return [small(f"In reserve: {listed(waiting)}")] if waiting else []


def reserve_in_brief(reserve: Reserve) -> str:
    if reserve.held_up:
        return f"{reserve.name} (held up: {reserve.held_up})"
    return f"{reserve.name} (round {reserve.round})" if reserve.round else reserve.name


def panels(fight: Fight) -> list[Panel]:
    state = fight.state
    pace = Panel()
    if step := undo.next_in_line(fight.call):
        pace.hint = f"Undo takes back {step.label}."
        pace.buttons.append(undo.control(step, "Undo"))
    if state.outcome:
        return [pace]
    if state.begun:
        key, label = ("resume", "Resume") if state.setup.paused else ("pause", "Pause")
        pace.buttons.append(Control(id=controls.make("gm-pause", fight.id, key), label=label))
    if not state.setup.paused and (asked := [prompt.fighter for prompt in fight.prompts if prompt.fighter]):
        skip = controls.make("gm-skip", fight.id, fight.row.last_prompt)
        pace.buttons.append(Control(id=skip, label=f"Skip {asked[0].name}" if len(asked) == 1 else "Skip all"))
    pace.buttons.append(Control(id=controls.make("end", fight.id), label="End", style="danger"))
    return [pace, Panel(buttons=[*gm_forms(fight), add_button(fight)])]


def with_panel(call: Call, fight_id: str, reply: Reply) -> Reply:
    """Add the panel's buttons, as they now are, to an answer that takes the panel's place."""
    reply.lines = reply.lines or [call.headline]
    reply.panels = panels(Fight.of_button(call, fight_id, even_if_over=True))
    return reply


@button("gm-pause", f"{NUMBER}:(pause|resume)", Who.GM, shown_as="Pause and Resume")
def pause(call: Call, fight_id: str, which: str) -> Reply:
    Fight.of_button(call, fight_id)
    return with_panel(call, fight_id, pacing.pause(call, None) if which == "pause" else pacing.resume(call, None))


@button("gm-skip", f"{NUMBER}:{NUMBER}", Who.GM, shown_as="Skip")
def skip(call: Call, fight_id: str, newest_prompt: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
    if fight.row.last_prompt != int(newest_prompt):
        raise Refusal(f"That button is old: play has moved on, so no one was skipped. {whose_turn(fight)}")
    return with_panel(call, fight_id, pacing.skip(call, None, None))
