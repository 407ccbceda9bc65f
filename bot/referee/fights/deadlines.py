"""Play by post: a nudge at half time, then autopilot."""

from bot.engine import limits, typed
from bot.engine.markup import bold, listed
from bot.engine.refusal import Refusal
from bot.referee import durations
from bot.referee.call import Call
from bot.referee.changes.decrees import decree
from bot.referee.changes.playing import play_on
from bot.referee.messages import Reply
from bot.referee.records import tickets
from bot.referee.records.fight import Fight
from bot.referee.views import posts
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
        call.post(posts.post(fight, [], fight.save()))
        return
    timed = [(prompt, fight.tickets[prompt.key]) for prompt in fight.prompts if prompt.fighter]
    if late := [prompt for prompt, ticket in timed if ticket.opened_at + deadline * 1000 <= call.now]:
        for prompt in late:
            assert prompt.fighter
            for fighter in fight.team(prompt.fighter):
                fighter.away = True
        fight.play.emit(f"⏰ Time is up for {listed(bold(prompt.name) for prompt in late)}. Autopilot takes over.")
        play_on(fight, "a missed deadline", "deadline")
        return
    slow = [(prompt, ticket) for prompt, ticket in timed if tickets.due_at(ticket, deadline) <= call.now]
    for _, ticket in slow:
        ticket.nudged = True
    fight.save_tickets()
    names = listed(bold(prompt.name) for prompt, _ in slow)
    call.post(posts.post(fight, [f"⏳ Half the time is gone for {names}."], [prompt for prompt, _ in slow]))
