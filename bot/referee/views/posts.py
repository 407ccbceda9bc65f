"""A fight as a message: what happened, the board, and who is up."""

from bot.engine.lines import OPEN, Veil
from bot.engine.markup import bold, listed, mention, small, when
from bot.engine.prompts import Option, Prompt
from bot.referee import controls
from bot.referee.access import is_gm
from bot.referee.messages import Control, Panel, Post
from bot.referee.records import tickets
from bot.referee.records.fight import Fight
from bot.referee.views.board import board


def post(fight: Fight, story: list[str], fresh: list[Prompt]) -> Post:
    """Pings only those whose prompts have just opened."""
    state, caller = fight.state, fight.call.caller.user
    shown = Post(story=story, board=board(fight, Veil(state)))
    shown.panels = panels(fight)
    if state.setup.paused:
        fresh = [*filter(tickets.outlasts_pause, fresh)]
    elif len(fight.prompts) > 1:
        waiting = " ".join(map(mention, dict.fromkeys(filter(None, (answerer(fight, p) for p in fight.prompts)))))
        choose = Control(id=controls.make("choose", fight.id), label="Choose", style="main")
        heading = f"{bold(f'{len(fight.prompts)} choices to make')} {waiting}"
        shown.crowded = [Panel(heading=heading, buttons=[choose]), *absent(fight)]
    due = [prompt for prompt in fresh if fight.rights.owner(prompt.fighter) or not is_gm(fight.call)]
    shown.pings = sorted({answerer(fight, prompt) for prompt in due} - {0, caller})
    return shown


def panels(fight: Fight) -> list[Panel]:
    if fight.state.setup.paused:
        return [panel(fight, prompt) for prompt in fight.prompts if tickets.outlasts_pause(prompt)]
    return [*(panel(fight, prompt) for prompt in fight.prompts), *absent(fight)]


def answerer(fight: Fight, prompt: Prompt) -> int:
    gms = fight.call.table.gms
    return fight.rights.owner(prompt.fighter) or next((gm for gm in gms if gm == fight.row.gm_id), gms[0] if gms else 0)


def panel(fight: Fight, prompt: Prompt, *, private: bool = False) -> Panel:
    ticket, setup = fight.tickets[prompt.key], fight.state.setup
    veil = OPEN if private and is_gm(fight.call) else Veil(fight.state)
    unsaid = prompt.secret and bool(ticket.target) and not private
    target = prompt.likeliest if unsaid else prompt.aim(ticket.target)
    aimed = next((each.piece for each in prompt.targets if each.piece.id == target), None)

    def button(option: Option) -> Control:
        chance = None if unsaid and option.aims else option.chance_against(target)
        telling = [piece for piece in (prompt.fighter, aimed if option.tells else None) if piece]
        label = option.label if chance is None or veil.hides(*telling) else f"{option.label} · {chance:.0%}"
        control = controls.make("press", fight.id, ticket.id, option.key)
        return Control(id=control, label=label, style="main" if option.main else "plain")

    buttons = [button(option) for option in prompt.options if option.reaches(target)]
    if prompt.key == tickets.BEGIN:
        buttons[0].style = "go"
        return Panel(hint="Players press Join. Then the GM presses Begin.", buttons=[join_button(fight), *buttons])

    user = answerer(fight, prompt)
    heading = f"{bold(prompt.name)} {mention(user) + ' ' if user else ''}· {veil.say(prompt.question)}"
    if setup.deadline and prompt.fighter:
        heading += f"\n{small('Autopilot answers')} {when(ticket.opened_at + setup.deadline * 1000)}"
    shown = Panel(heading=heading, hint=prompt.hint, buttons=buttons)
    if len(prompt.targets) > 1:
        shown.menu_title = "Target: chosen in secret" if unsaid else "Target"
        shown.menu = [
            Control(
                id=controls.make("aim", fight.id, ticket.id, each.piece.id),
                label=each.piece.name,
                note=veil.say(each.note),
                chosen=each.piece is aimed and not unsaid,
            )
            for each in prompt.targets
        ]
    return shown


def join_button(fight: Fight) -> Control:
    return Control(id=controls.make("join", fight.id, ""), label="Join", style="main")


def absent(fight: Fight) -> list[Panel]:
    if fight.state.outcome or not any(fighter.away for fighter in fight.state.fighters.values()):
        return []
    button = Control(id=controls.make("back", fight.id), label="I'm back")
    return [Panel(hint="Autopilot is standing in for whoever missed the deadline.", buttons=[button])]


def whose_turn(fight: Fight) -> str:
    state, names = fight.state, [prompt.name for prompt in fight.prompts]
    if state.outcome:
        return "The fight has ended since. /fight log tells the story."
    if state.setup.paused:
        return "The fight is paused. The GM can carry on with /gm resume."
    stage = f"It is now round {state.round}" if state.round else "The fight is being set up"
    waiting = listed(names[:5] + ["others"] * (len(names) > 5))
    return f"{stage}, waiting for {waiting}. /fight status posts the current buttons."
