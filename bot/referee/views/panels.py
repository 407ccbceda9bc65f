"""Prompts as buttons and menus, and the row that every board ends with."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bot.engine import plans
from bot.engine.lines import OPEN, Veil
from bot.engine.markup import bold, few, mention, small, when
from bot.engine.play import Play
from bot.engine.prompts import OTHER, Option, Prompt
from bot.engine.state import Answer, Fighter
from bot.referee import controls, durations
from bot.referee.access import is_gm
from bot.referee.messages import Control, Panel
from bot.referee.records import tickets
from bot.referee.records.fight import Fight

GM_FORMS = ("damage", "heal", "condition")


def panels(fight: Fight) -> list[Panel]:
    if not (fight.state.begun or fight.state.outcome):
        return [lobby(fight)]
    prompts = sorted(fight.prompts, key=lambda prompt: not fight.rights.owner(prompt.fighter))  # players' first
    if fight.state.setup.paused:
        prompts = [*filter(tickets.outlasts_pause, prompts)]
    last = footer(fight)
    if any(prompt.fighter and Veil(fight.state).hides(prompt.fighter) for prompt in prompts):  # to see their chances
        last.buttons.insert(0, Control(id=controls.make("choose", fight.id), label="Choose in private"))
    return [*(panel(fight, prompt) for prompt in prompts), last]


def crowded(fight: Fight) -> list[Panel]:
    """For when the prompts do not fit in one message."""
    if fight.state.setup.paused or fight.state.outcome or len(fight.prompts) < 2:
        return []
    users = dict.fromkeys(answerer(fight, prompt.fighter) for prompt in fight.prompts)
    heading = " ".join([bold(f"{len(fight.prompts)} choices to make"), *(mention(user) for user in users if user)])
    choose = Control(id=controls.make("choose", fight.id), label="Choose", style="main")
    return [Panel(heading=heading, buttons=[choose]), footer(fight)]


def answerer(fight: Fight, fighter: Fighter | None) -> int:
    """Their player, or else a GM."""
    gms = fight.call.table.gms
    return fight.rights.owner(fighter) or next((gm for gm in gms if gm == fight.row.gm_id), gms[0] if gms else 0)


def lobby(fight: Fight) -> Panel:
    hint = "Players press Join. Then the GM presses Begin."
    if deadline := fight.state.setup.deadline:
        hint += f" There is a deadline of {durations.span(deadline)} for choices."
    ticket = fight.tickets[tickets.BEGIN]
    join = Control(id=controls.make("join", fight.id, ""), label="Join", style="main")
    begin = Control(id=controls.make("press", fight.id, ticket.id, tickets.BEGIN), label="Begin", style="go")
    return Panel(hint=hint, buttons=[join, begin, gm_button(fight)])


def panel(fight: Fight, prompt: Prompt, *, private: bool = False) -> Panel:
    ticket = fight.tickets[prompt.key]
    veil = OPEN if private and is_gm(fight.call) else Veil(fight.state)
    unsaid = prompt.secret and bool(ticket.target) and not private
    target = prompt.likeliest if unsaid else prompt.aim(ticket.target)

    def press(key: str) -> str:
        if key == OTHER:
            return controls.make("other", fight.id, ticket.id)
        return controls.make("press", fight.id, ticket.id, key)

    aim = partial(controls.make, "aim", fight.id, ticket.id)
    shown = choices(as_seen(fight.play, prompt, veil), veil, target, press, aim, unsaid=unsaid)
    shown.buttons += extras(fight, prompt)
    user = answerer(fight, prompt.fighter)
    name = f"{bold(prompt.name)} {mention(user)}" if user else bold(prompt.name)
    shown.heading = f"{name} · {veil.say(prompt.question)}"
    return shown


def as_seen(play: Play[Any], prompt: Prompt, veil: Veil) -> Prompt:
    """Where what is left of a turn is hidden, its buttons are those of a whole turn, or they would give it away."""
    if (
        not (prompt.fighter and play.question)
        or prompt.secret
        or veil.say(prompt.question) == OPEN.say(prompt.question)
    ):
        return prompt
    state = play.state.model_copy(deep=True)
    double = state.fighters[prompt.fighter.id]
    play.question.foresee(state, double)
    return play.prompt(play.question, state, double)


def extras(fight: Fight, prompt: Prompt) -> list[Control]:
    """What the GM gets beside a prompt's own actions."""
    if prompt is next(filter(tickets.is_ruling, reversed(fight.prompts)), None):  # an id may be in a message only once
        return gm_forms(fight)
    question = fight.play.question
    if prompt.fighter and not prompt.fighter.character and question and question.gm_decides:
        return [Control(id=controls.make("autopilot", fight.id, fight.tickets[prompt.key].id), label="Autopilot")]
    return []


def choices(
    prompt: Prompt,
    veil: Veil,
    target: int,
    press: Callable[[str], str],
    aim: Callable[[int], str],
    *,
    unsaid: bool = False,
) -> Panel:
    """A prompt's buttons and its Target menu. With `unsaid`, neither gives away whom it is aimed at."""
    aimed = next((each.piece for each in prompt.targets if each.piece.id == target), None)

    def button(option: Option) -> Control:
        chance = None if unsaid and option.aims else option.chance_against(target)
        telling = [piece for piece in (prompt.fighter, aimed if option.tells else None) if piece]
        label = option.label if chance is None or veil.hides(*telling) else f"{option.label} · {chance:.0%}"
        style = "main" if option.main else "plain"
        return Control(id=press(option.key), label=label, style=style)

    shown = Panel(hint=prompt.hint, buttons=[button(option) for option in prompt.options if option.reaches(target)])
    if len(prompt.targets) > 1:
        shown.menu_title = "Target: chosen in secret" if unsaid else "Target"
        shown.menu = [
            Control(
                id=aim(each.piece.id),
                label=each.piece.name,
                note=veil.say(each.note),
                chosen=each.piece is aimed and not unsaid,
            )
            for each in prompt.targets
        ]
    return shown


def chosen_in_words(prompt: Prompt, choice: Answer) -> str:
    if not (option := next((each for each in prompt.options if each.key == choice.option), None)):
        return "something that cannot be done as things stand"
    if option.aims is not None:
        names = (each.piece.name for each in prompt.targets if each.piece.id == choice.target)
        return f"{option.label} → {next(names, 'the likeliest target')}"
    details = ", ".join(filter(None, [choice.words, choice.skill]))
    return f"{option.label} ({details})" if details else option.label


def footer(fight: Fight) -> Panel:
    state, notes, buttons = fight.state, [], []
    if state.outcome:
        return Panel(buttons=[gm_button(fight)])
    if chosen := have_chosen(fight):
        notes.append(f"✓ Chosen: {few(chosen)}")
    if coming := tickets.coming_up(fight.play, fight.prompts):
        users = dict.fromkeys(mention(answerer(fight, each)) for each in coming)
        notes.append(f"Next, on the same clock: {few([each.name for each in coming])} {' '.join(users)}. Plan ahead!")
    if due := time_limit(fight):
        notes.append(f"{'Play goes on' if state.rulings else 'Autopilot answers'} {when(due)}")
    if any(fighter.away for fighter in state.fighters.values()):
        notes.append("Autopilot is standing in for whoever missed the deadline.")
        buttons.append(Control(id=controls.make("back", fight.id), label="I'm back"))
    buttons.append(Control(id=controls.make("plan", fight.id), label="Plan ahead"))
    if not state.setup.locked:
        buttons.append(Control(id=controls.make("join", fight.id, ""), label="Join"))
    return Panel(heading="\n".join(map(small, notes)), buttons=[*buttons, gm_button(fight)])


def gm_button(fight: Fight) -> Control:
    return Control(id=controls.make("gm", fight.id), label="GM")


def gm_forms(fight: Fight) -> list[Control]:
    return [Control(id=controls.make("gm-form", fight.id, form), label=form.title()) for form in GM_FORMS]


def have_chosen(fight: Fight) -> list[str]:
    if not (question := fight.play.question) or not question.secret:
        return []
    state, step = fight.state, fight.state.agenda[0]
    chosen = [each for each in question.who(state, step) if plans.key(step.name, each) in state.answers]
    return [state.bearer(each).name for each in chosen]


def time_limit(fight: Fight) -> int | None:
    setup = fight.state.setup
    opened = [fight.tickets[prompt.key].opened_at for prompt in fight.prompts if tickets.is_timed(prompt)]
    return min(opened) + setup.deadline * 1000 if opened and setup.deadline and not setup.paused else None
