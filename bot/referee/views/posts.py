"""A fight as a message: what happened, the board, and who is up."""

from bot.engine.lines import Veil
from bot.engine.markup import few
from bot.engine.prompts import Prompt
from bot.referee.access import is_gm
from bot.referee.messages import Post
from bot.referee.records import tickets
from bot.referee.records.fight import Fight
from bot.referee.views.board import board
from bot.referee.views.panels import answerer, crowded, panels


def post(fight: Fight, story: list[str], fresh: list[Prompt]) -> Post:
    """The fight's newest message. It pings those whose prompts are `fresh`, or whose time to plan has just begun."""
    shown = Post(story=story, board=board(fight, Veil(fight.state)), live=True)
    shown.panels = panels(fight)
    shown.crowded = crowded(fight)
    planners = fight.called
    if fight.state.setup.paused:
        fresh = [*filter(tickets.outlasts_pause, fresh)]
        planners = []
    due = [prompt for prompt in fresh if fight.rights.owner(prompt.fighter) or not is_gm(fight.call)]
    pinged = [*(prompt.fighter for prompt in due), *planners]
    shown.pings = sorted({answerer(fight, each) for each in pinged} - {0, fight.call.caller.user})
    return shown


def whose_turn(fight: Fight) -> str:
    """Where play stands, for the end of a refusal."""
    state = fight.state
    if state.outcome:
        return "The fight has ended since. /fight log tells the story."
    if state.setup.paused:
        return "The fight is paused. The GM can carry on with /gm resume."
    stage = f"It is now round {state.round}" if state.round else "The fight is being set up"
    waiting = few([prompt.name if prompt.fighter else "the GM" for prompt in fight.prompts])
    return f"{stage}, waiting for {waiting}. /fight status posts the current buttons."
