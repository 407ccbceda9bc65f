"""From a button's id to what it does."""

from bot.engine.refusal import Refusal
from bot.referee import answers, casting, privacy, recovery, running, undo, view
from bot.referee.call import Call
from bot.referee.fight import Fight
from bot.referee.messages import Reply
from bot.store import fights


def press(call: Call, kind: str, parts: tuple[str, ...], *, private: bool) -> Reply:
    match kind, parts:
        case "stop", _:
            return recovery.stop_clock(call)
        case "undo", (newest, steps):
            return undo.confirmed(call, int(newest), int(steps))
        case "forget-me", (asked_at,):
            return privacy.forget_me(call, int(asked_at))
        case "forget-server", (asked_at,):
            return privacy.forget_server(call, int(asked_at))
        case "cancel", _:
            return Reply(["Nothing was changed."])
    row = fights.in_channel(call.db, call.caller.channel)
    if not row or row.id != int(parts[0]):
        raise Refusal("That button is old: its fight is over. /fight status shows what is happening here now.")
    return press_in_fight(Fight(call, row), kind, parts[1:], private=private)


def press_in_fight(fight: Fight, kind: str, parts: tuple[str, ...], *, private: bool) -> Reply:
    match kind, parts:
        case "press", (ticket, option):
            reply = answers.press(fight, int(ticket), option)
            if private and fight.state.answers and not fight.state.outcome:  # their next secret choice, if any
                theirs = [prompt for prompt in fight.prompts if fight.rights.is_theirs(prompt.fighter)]
                reply.panels = [view.panel(fight, prompt, private=True) for prompt in theirs]
            return reply
        case "aim", (ticket, target):
            return answers.aim(fight, int(ticket), int(target))
        case _ if fight.state.outcome:
            return answers.stale(fight)
        case "choose", _:
            return answers.choose(fight)
        case "back", _:
            return running.come_back(fight)
        case "own", (seat, character):
            return casting.join_own(fight, seat, int(character))
        case "ready", (seat, name):
            return casting.join_ready_made(fight, seat, name)
    return casting.offer(fight, parts[0])
