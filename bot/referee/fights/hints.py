"""The ? button: what the caller's choices would do, and what the figures and marks on this board mean."""

from bot.engine import plans
from bot.engine.conditions import WITH_RULES
from bot.engine.lines import OPEN, Veil
from bot.engine.markup import bold, plain, small
from bot.engine.pieces import COVER, HIDDEN, Fighter
from bot.engine.prompts import OTHER, Prompt
from bot.engine.refusal import Refusal
from bot.referee.access import Who, is_gm
from bot.referee.call import Call
from bot.referee.controls import NUMBER, button
from bot.referee.messages import Reply
from bot.referee.records import tickets
from bot.referee.records.fight import Fight, row_here
from bot.referee.views.board import board

MOST_PROMPTS = 2  # a GM may be asked for forty NPCs at once

# Each is explained only while it is on the board.
MARKS = {"🟦": "🟦 heroes", "🟥": "🟥 villains", "▶": "▶️ whose turn it is", "🤖": "🤖 on autopilot"}
RULINGS = {
    tickets.CONTINUE: "plays on with nothing changed.",
    HIDDEN: "stops anyone aiming at them, until they attack.",
    COVER: "makes them harder to hit, until they are hit or move.",
    tickets.SURRENDER: "asks who gives up, and takes them out of the fight.",
}


@button("hint", NUMBER, Who.ANYONE, shown_as="?")
def show(call: Call, fight_id: str) -> Reply:
    row = row_here(call)
    if not row or row.id != int(fight_id):
        raise Refusal("That button is old: its fight has ended. /fight log tells the story.")
    fight = Fight(call, row)
    if fight.state.outcome:
        return Reply(about_recap(fight))
    veil = OPEN if is_gm(call) else Veil(fight.state)
    return Reply([*about_choices(fight, veil), *about_board(fight)])


def about_choices(fight: Fight, veil: Veil) -> list[str]:
    """What the caller is being asked now, or else will be asked next."""
    if not fight.state.begun:
        return about_lobby(fight)
    if asked := [prompt for prompt in fight.prompts if fight.rights.is_theirs(prompt.fighter)]:
        told = (line for prompt in asked[:MOST_PROMPTS] for line in about_prompt(fight, prompt, veil, "now"))
        return [*dict.fromkeys(told)]
    if not (fighter := own_fighter(fight)):
        return ["Nothing is being asked of you. Join brings a character of yours in."]
    coming = [*plans.plannable(fight.play, fighter).values()][:MOST_PROMPTS]
    lines = dict.fromkeys(line for prompt in coming for line in about_prompt(fight, prompt, veil, "next"))
    return [*lines, f"It is not {fighter.name}'s turn. {bold('Plan ahead')} lets you choose now, in private."]


def own_fighter(fight: Fight) -> Fighter | None:
    standing = (each for each in fight.players().values() if fight.state.is_in(each))
    return next(filter(fight.rights.owns, standing), None)


def about_lobby(fight: Fight) -> list[str]:
    lines = [f"{bold('Join')} lets you pick a character: a ready-made one, your own, or a new one."]
    if is_gm(fight.call):
        lines.append(f"{bold('Add')} brings in foes from the shelf, and {bold('Begin')} starts the first round.")
    else:
        lines.append(f"The GM then presses {bold('Begin')}. You are pinged when it is your turn, and press a button.")
    return lines


def about_recap(fight: Fight) -> list[str]:
    """The whole of the last board, which the recap has no room for, and what comes next."""
    lines = board(fight, Veil(fight.state))
    lines.append("Wounds stay: /recovery status says when they heal.")
    if is_gm(fight.call):
        lines.append(f"{bold('Keep')} saves NPCs for another day. {bold('Stop clock')} holds all healing.")
    return lines


def about_prompt(fight: Fight, prompt: Prompt, veil: Veil, when: str) -> list[str]:
    if tickets.is_ruling(prompt):
        rulings = [f"{bold(option.label)} {RULINGS[option.key]}" for option in prompt.options]
        return [bold("Your ruling"), *rulings]
    if not prompt.about:
        return [f"Play is waiting for you: {prompt.question}."]
    lines = [bold(f"{prompt.about.name}'s choices {when}")]
    if any(option.damage is not None for option in prompt.options):
        lines.append("Attacks show the chance to hit and the usual damage, best first.")
    lines += filter(None, map(veil.say, fight.ruleset.explain(fight.state, prompt.about, prompt)))
    has_other = any(option.key == OTHER for option in prompt.options)
    if has_other and not any(plain(line).startswith("Other") for line in lines):
        lines.append(f"{bold('Other')} is any idea of your own, for the GM to rule on.")
    return lines


def about_board(fight: Fight) -> list[str]:
    """In small print: what the figures mean, and then the marks."""
    state = fight.state
    veil = Veil(state)
    figures = [*fight.ruleset.legend(state)]
    if veil.is_hiding:
        figures.append("The GM has hidden the NPCs' figures.")
    shown = "".join(board(fight, veil))
    marks = [meaning for mark, meaning in MARKS.items() if mark in shown]
    for name, meaning in WITH_RULES.items():
        if any(piece.has(name) for piece in state.pieces()):
            figures.append(f"{bold(name.title())} {meaning}")
    return [small(line) for line in (" ".join(figures), " · ".join(marks)) if line]
