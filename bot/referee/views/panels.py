"""Prompts as buttons and menus, and the row that every board ends with."""

from functools import partial
from typing import Any

from bot.engine import plans
from bot.engine.lines import OPEN, Veil
from bot.engine.markup import bold, few, mention, small, when
from bot.engine.play import Play
from bot.engine.prompts import OTHER, Prompt
from bot.engine.state import Fighter
from bot.referee import controls, durations
from bot.referee.access import is_gm
from bot.referee.messages import Control, Panel
from bot.referee.records import tickets
from bot.referee.records.fight import Fight
from bot.referee.views.choices import TARGET, choices

GM_FORMS = ("damage", "heal", "condition")


def panels(fight: Fight) -> list[Panel]:
    """All that stands under the board: each open prompt, the players' first, and then the footer."""
    if not (fight.state.begun or fight.state.outcome):
        return [lobby(fight)]
    prompts = sorted(fight.prompts, key=lambda prompt: not fight.rights.owner(prompt.fighter))
    if fight.state.setup.paused:
        prompts = [*filter(tickets.outlasts_pause, prompts)]
    last = footer(fight)
    veil = Veil(fight.state)
    if any(prompt.fighter and veil.hides(prompt.fighter) for prompt in prompts):  # so that the GM can see the chances
        last.buttons.insert(0, Control(id=controls.make("choose", fight.id), label="Choose in private"))
    return [*(panel(fight, prompt) for prompt in prompts), last]


def crowded(fight: Fight) -> list[Panel]:
    """A single Choose button, to be shown instead if the prompts do not fit in one message."""
    if fight.state.setup.paused or fight.state.outcome or len(fight.prompts) < 2:
        return []
    users = dict.fromkeys(answerer(fight, prompt.fighter) for prompt in fight.prompts)
    heading = " ".join([bold(f"{len(fight.prompts)} choices to make"), *(mention(user) for user in users if user)])
    choose = Control(id=controls.make("choose", fight.id), label="Choose", style="main")
    return [Panel(heading=heading, buttons=[choose]), footer(fight)]


def answerer(fight: Fight, fighter: Fighter | None) -> int:
    """The user who answers for a fighter: their player, or else a GM, by choice the one who started the fight."""
    if owner := fight.rights.owner(fighter):
        return owner
    gms = fight.call.table.gms
    return fight.row.gm_id if fight.row.gm_id in gms else next(iter(gms), 0)


def lobby(fight: Fight) -> Panel:
    hint = "Players Join. Then the GM presses Begin."
    if deadline := fight.state.setup.deadline:
        hint += f" There is a deadline of {durations.span(deadline)} for choices."
    ticket = fight.tickets[tickets.BEGIN]
    join = Control(id=controls.make("join", fight.id, ""), label="Join", style="main")
    begin = Control(id=controls.make("press", fight.id, ticket.id, tickets.BEGIN), label="Begin", style="go")
    return Panel(hint=hint, buttons=[join, begin, add_button(fight), gm_button(fight), hint_button(fight)])


def panel(fight: Fight, prompt: Prompt, *, private: bool = False) -> Panel:
    """An open prompt, for the channel or for the caller alone."""
    ticket = fight.tickets[prompt.key]
    veil = OPEN if private and is_gm(fight.call) else Veil(fight.state)
    secret_target = prompt.secret and bool(ticket.target) and not private
    target = prompt.likeliest if secret_target else prompt.aim(ticket.target)

    def press(key: str) -> str:
        if key == OTHER:
            return controls.make("other", fight.id, ticket.id)
        return controls.make("press", fight.id, ticket.id, key)

    aim = partial(controls.make, "aim", fight.id, ticket.id)
    shown = choices(as_seen(fight.play, prompt, veil), veil, target, press, aim, secret_target=secret_target)
    if prompt.secret and not private:
        choose_nothing(shown)
    shown.buttons += gm_extras(fight, prompt)
    user = answerer(fight, prompt.fighter)
    name = f"{bold(prompt.name)} {mention(user)}" if user else bold(prompt.name)
    shown.heading = f"{name} · {veil.say(prompt.question)}"
    return shown


def choose_nothing(shown: Panel) -> None:
    """Move a menu's chosen entry into its title.

    Discord sends nothing for the entry that a menu already shows, and a secret choice never changes the public menu.
    """
    for entry in shown.menu:
        if entry.chosen:
            shown.menu_title = entry.label
            entry.label = entry.label.removeprefix(TARGET)
            entry.chosen = False


def as_seen(play: Play[Any], prompt: Prompt, veil: Veil) -> Prompt:
    """The prompt as this audience may see it. A hidden NPC has a whole turn's buttons, however much it has spent."""
    hides_what_is_left = veil.say(prompt.question) != OPEN.say(prompt.question)
    if not (hides_what_is_left and prompt.fighter and play.question) or prompt.secret:
        return prompt
    state = play.state.model_copy(deep=True)
    double = state.fighters[prompt.fighter.id]
    play.question.foresee(state, double)
    return play.prompt(play.question, state, double)


def gm_extras(fight: Fight, prompt: Prompt) -> list[Control]:
    """What the GM gets beside a prompt's own actions."""
    if prompt is next(filter(tickets.is_ruling, reversed(fight.prompts)), None):  # an id may be in a message only once
        return gm_forms(fight)
    question = fight.play.question
    if prompt.fighter and not prompt.fighter.character and question and question.gm_decides:
        return [Control(id=controls.make("autopilot", fight.id, fight.tickets[prompt.key].id), label="Autopilot")]
    return []


def footer(fight: Fight) -> Panel:
    """The row that ends a board once the fight has begun, under any notes on who is waited for."""
    state = fight.state
    if state.outcome:
        return Panel(buttons=[gm_button(fight), hint_button(fight)])
    notes = waiting_notes(fight)
    buttons = []
    if any(fighter.away for fighter in state.fighters.values()):
        notes.append("Autopilot is standing in for whoever missed the deadline.")
        buttons.append(Control(id=controls.make("back", fight.id), label="I'm back"))
    buttons.append(Control(id=controls.make("plan", fight.id), label="Plan ahead"))
    if not state.setup.locked:
        buttons.append(Control(id=controls.make("join", fight.id, ""), label="Join"))
    return Panel(heading="\n".join(map(small, notes)), buttons=[*buttons, gm_button(fight), hint_button(fight)])


def waiting_notes(fight: Fight) -> list[str]:
    notes = []
    if chosen := have_chosen(fight):
        notes.append(f"✓ Chosen: {few(chosen)}")
    if coming := tickets.coming_up(fight.play, fight.prompts):
        users = dict.fromkeys(mention(answerer(fight, each)) for each in coming)
        notes.append(f"Next, on the same clock: {few([each.name for each in coming])} {' '.join(users)}. Plan ahead!")
    if due := time_limit(fight):
        notes.append(f"{'Play goes on' if fight.state.rulings else 'Autopilot answers'} {when(due)}")
    return notes


def hint_button(fight: Fight) -> Control:
    return Control(id=controls.make("hint", fight.id), label="?")


def add_button(fight: Fight) -> Control:
    return Control(id=controls.make("add", fight.id), label="Add")


def gm_button(fight: Fight) -> Control:
    return Control(id=controls.make("gm", fight.id), label="GM")


def gm_forms(fight: Fight) -> list[Control]:
    return [Control(id=controls.make("gm-form", fight.id, form), label=form.title()) for form in GM_FORMS]


def have_chosen(fight: Fight) -> list[str]:
    """The names of those whose secret choices are in."""
    if not (question := fight.play.question) or not question.secret:
        return []
    state = fight.state
    step = state.agenda[0]
    chosen = [each for each in question.who(state, step) if plans.key(step.name, each) in state.answers]
    return [state.bearer(each).name for each in chosen]


def time_limit(fight: Fight) -> int | None:
    """When the first of the open prompts runs out of time, if there is a deadline."""
    setup = fight.state.setup
    opened = [fight.tickets[prompt.key].opened_at for prompt in fight.prompts if tickets.is_timed(prompt)]
    return min(opened) + setup.deadline * 1000 if opened and setup.deadline and not setup.paused else None
