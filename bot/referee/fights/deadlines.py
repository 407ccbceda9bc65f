"""Play by post: a nudge at half time, then autopilot."""

from bot.engine import limits, typed
from bot.engine.markup import bold, few, mention, when
from bot.engine.prompts import Prompt
from bot.engine.refusal import Refusal
from bot.engine.state import Fighter
from bot.referee import durations
from bot.referee.call import Call
from bot.referee.messages import Post, Reply
from bot.referee.play.advance import play_on
from bot.referee.play.posting import show
from bot.referee.records import tickets
from bot.referee.records.fight import Fight
from bot.referee.records.tickets import Ticket
from bot.referee.views.decrees import decree
from bot.referee.views.panels import answerer
from bot.store.fights import FightRow


def set_deadline(call: Call, time: str, reason: str | None) -> Reply:
    fight = Fight.running(call)
    seconds = 0 if typed.key(time) == "off" else durations.read(time)
    if 0 < seconds < limits.SHORTEST_DEADLINE:
        raise Refusal(f"A deadline must be at least {limits.SHORTEST_DEADLINE}s. Try 12 hours, or off.")
    fight.state.setup.deadline = seconds
    for ticket in fight.tickets.values():
        ticket.opened_at = fight.row.paused_at or call.now
        ticket.nudged = False
    allowed = f"sets a deadline of {durations.span(seconds)}; then autopilot answers"
    fight.play.emit(decree(allowed if seconds else "lifts the deadline", reason))
    play_on(fight, "/gm deadline", "override", reminding=bool(seconds))
    return Reply()


def fall_due(call: Call, row: FightRow) -> None:
    """The timer's work on one fight: a nudge at half time, or autopilot at the deadline."""
    fight = Fight(call, row)
    timed = [*filter(tickets.is_timed, fight.prompts)]
    if not timed or any(prompt.key not in fight.tickets for prompt in fight.prompts):
        show(fight, [], fight.save(), anew=True)  # a new release asks what the last did not
    elif late := [prompt for prompt in timed if is_late(fight, fight.tickets[prompt.key])]:
        time_up(fight, late)
    else:
        nudge(fight, timed)


def runs_out(fight: Fight, ticket: Ticket) -> int:
    return ticket.opened_at + fight.state.setup.deadline * 1000


def is_late(fight: Fight, ticket: Ticket | None) -> bool:
    return ticket is not None and runs_out(fight, ticket) <= fight.call.now


def nudge(fight: Fight, timed: list[Prompt]) -> None:
    """Ping those whose time is half gone: whoever is asked now, and whoever shares their time and has no plan."""
    state = fight.state
    waits = {prompt.key: (prompt.name, prompt.fighter) for prompt in timed}
    waits |= {tickets.coming_turn_key(state, each): (each.name, each) for each in fight.players().values()}
    slow = {
        key: ticket
        for key in waits
        if (ticket := fight.tickets.get(key))
        and not ticket.nudged
        and tickets.due_at(ticket, state.setup.deadline) <= fight.call.now
    }
    for ticket in slow.values():
        ticket.nudged = True
    fight.save_tickets()
    if slow:
        names = few([bold(waits[key][0]) for key in slow])
        end = min(runs_out(fight, each) for each in slow.values())
        notify(fight, [waits[key][1] for key in slow], f"⏳ Half the time is gone for {names}. It ends {when(end)}.")


def time_up(fight: Fight, late: list[Prompt]) -> None:
    if late[0].fighter:
        hand_to_autopilot(fight, late)
    else:
        go_on_without_gm(fight, late)
    play_on(fight, "a missed deadline", "deadline")


def go_on_without_gm(fight: Fight, late: list[Prompt]) -> None:
    """Drop the rulings that play waits for, and let autopilot answer what the rules have asked the GM."""
    question = fight.play.question
    for prompt in late:
        if question and prompt.about:
            fight.play.answer(prompt, question.autopilot(fight.state, prompt.about))
    fight.state.rulings = []
    fight.tickets = {key: each for key, each in fight.tickets.items() if key.startswith(tickets.LEAVE)}
    fight.play.emit("⏰ Time is up for the GM's ruling, and play goes on.")
    notify(fight, [None], "The deadline for a ruling has passed. /gm undo goes back to it.")


def hand_to_autopilot(fight: Fight, late: list[Prompt]) -> None:
    """Put the late on autopilot. Those who shared their time miss it too, as their turns come."""
    missed: list[Fighter] = []
    while late:
        fighters = [prompt.fighter for prompt in late if prompt.fighter]
        for fighter in [member for each in fighters for member in fight.team(each)]:
            fighter.away = True
        missed += fighters
        fight.play.emit(f"⏰ Time is up for {few([bold(prompt.name) for prompt in late])}. Autopilot takes over.")
        fight.play.run()
        late = [prompt for prompt in fight.play.prompts() if shared_the_time(fight, prompt)]
    names = few([bold(each.name) for each in missed])
    notify(fight, [*missed], f"The deadline has passed. Autopilot plays {names} until you press I'm back.")


def shared_the_time(fight: Fight, prompt: Prompt) -> bool:
    """Whether a prompt that has just opened is for someone whose time to plan has already run out."""
    return prompt.fighter is not None and is_late(
        fight, fight.tickets.get(tickets.coming_turn_key(fight.state, prompt.fighter))
    )


def notify(fight: Fight, fighters: list[Fighter | None], text: str) -> None:
    """Ping those who answer for these fighters, None being the GM. It is posted apart, to keep ids out of the log."""
    users = sorted({answerer(fight, each) for each in fighters} - {0})
    fight.call.post(Post(story=[" ".join([text, *map(mention, users)])], pings=users, plain=True))
