"""Play by post: a nudge at half time, then autopilot."""

from bot.engine import limits, typed
from bot.engine.markup import bold, mention, when
from bot.engine.prompts import Prompt
from bot.engine.refusal import Refusal
from bot.referee import durations
from bot.referee.call import Call
from bot.referee.changes.decrees import decree
from bot.referee.changes.playing import play_on
from bot.referee.changes.showing import show
from bot.referee.messages import Post, Reply
from bot.referee.records import tickets
from bot.referee.records.fight import Fight
from bot.referee.views.panels import answerer, few
from bot.store.fights import FightRow


def set_deadline(call: Call, time: str, reason: str | None) -> Reply:
    fight = Fight.running(call)
    seconds = 0 if typed.key(time) == "off" else durations.read(time)
    if 0 < seconds < limits.SHORTEST_DEADLINE:
        raise Refusal(f"A deadline must be at least {limits.SHORTEST_DEADLINE}s. Try 12 hours, or off.")
    fight.state.setup.deadline = seconds
    for ticket in fight.tickets.values():
        ticket.opened_at, ticket.nudged = fight.row.paused_at or call.now, False
    allowed = f"allows {durations.span(seconds)} for each choice; then autopilot answers"
    fight.play.emit(decree(allowed if seconds else "lifts the deadline", reason))
    play_on(fight, "/gm deadline", "override")
    return Reply()


def fall_due(call: Call, row: FightRow) -> None:
    fight = Fight(call, row)
    deadline = fight.state.setup.deadline
    if fight.tickets.keys() != {prompt.key for prompt in fight.prompts}:  # a new release asks what the last did not
        show(fight, [], fight.save(), anew=True)
        return
    timed = [(prompt, fight.tickets[prompt.key]) for prompt in fight.prompts if tickets.is_timed(prompt)]
    if late := [prompt for prompt, ticket in timed if ticket.opened_at + deadline * 1000 <= call.now]:
        time_up(fight, late)
        return
    slow = [(prompt, ticket) for prompt, ticket in timed if tickets.due_at(ticket, deadline) <= call.now]
    for _, ticket in slow:
        ticket.nudged = True
    fight.save_tickets()
    names, end = few([bold(prompt.name) for prompt, _ in slow]), slow[0][1].opened_at + deadline * 1000
    notify(fight, [prompt for prompt, _ in slow], f"⏳ Half the time is gone for {names}. It runs out {when(end)}.")


def time_up(fight: Fight, late: list[Prompt]) -> None:
    for prompt in late:
        assert prompt.fighter
        for fighter in fight.team(prompt.fighter):
            fighter.away = True
    names = few([bold(prompt.name) for prompt in late])
    notify(fight, late, f"The deadline has passed. Autopilot plays {names} until you press I'm back.")
    fight.play.emit(f"⏰ Time is up for {names}. Autopilot takes over.")
    play_on(fight, "a missed deadline", "deadline")


def notify(fight: Fight, prompts: list[Prompt], text: str) -> None:
    """Apart from the story, since no user's id may enter the log."""
    users = sorted({answerer(fight, prompt) for prompt in prompts} - {0})
    fight.call.post(Post(story=[" ".join([text, *map(mention, users)])], pings=users, plain=True))
