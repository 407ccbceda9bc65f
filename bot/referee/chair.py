"""The GM's say over how a fight runs: dice, modifiers, skipping, removing and pausing."""

import re

from bot.engine import limits, typed
from bot.engine.lines import Line
from bot.engine.markup import bold, counted, listed, signed
from bot.engine.refusal import Refusal
from bot.engine.state import Answer, Modifier, Piece
from bot.referee import journal
from bot.referee.answers import whose_turn
from bot.referee.call import Call
from bot.referee.commit import commit
from bot.referee.fight import Fight
from bot.referee.messages import Reply
from bot.referee.running import members

MOST_MODIFIERS = 5


def decree(what: str, reason: str | None, *reveals: Piece) -> Line:
    because = f" Reason: {typed.prose(reason, 'reason')}" if reason else ""
    veiled = f"⚖️ The GM makes a ruling about {listed(piece.name for piece in reveals)}."
    return Line(f"⚖️ The GM {what}.{because}", reveals, veiled)


def receipt(entry: journal.Entry) -> Reply:
    """In a hidden fight, the channel is not told what came of a ruling. The GM is."""
    withheld = [line for line in entry.lines if line not in entry.public]
    return Reply(["✓ For your eyes only:", *withheld]) if withheld else Reply()


def enter_dice(call: Call, text: str, reason: str | None) -> Reply:
    words = [] if typed.key(text) == "clear" else re.findall(r"[^\s,;]+", text)
    if len(words) > limits.ENTERED_DICE:
        raise Refusal(f"That is {len(words)} results. Enter at most {limits.ENTERED_DICE} at a time.")
    if not words and typed.key(text) != "clear":
        raise Refusal("There are no results there. Give one number a roll, such as “19 18 8 16”, or “clear”.")
    call.dice.entered = [typed.number(word, "Each result", 1, 9999) for word in words]
    said = decree(f"enters the next {counted(len(words), 'roll')}" if words else "clears the entered dice", reason)
    journal.aside(call, journal.entry("override", "/gm dice", [said]))
    call.announce(said.text)
    return Reply()


def modify(call: Call, who: str, amount: int, reason: str, rounds: int) -> Reply:
    fight = Fight.running(call)
    state, piece, reason = fight.state, fight.state.find(who), typed.prose(reason, "reason")
    if not typed.within(amount, "amount", -limits.MODIFIER, limits.MODIFIER):
        raise Refusal("A modifier of 0 would change nothing. Give an amount such as 2 or −1.")
    typed.within(rounds, "rounds", 1, limits.ROUNDS)
    first = state.round + (not state.agenda)  # between rounds, it is for the next
    name = reason if len(reason) <= limits.NAME else reason[: limits.NAME - 1] + "…"
    for fighter in members(fight, piece):
        live = [each for each in fighter.modifiers if each.last_round >= first]
        if len(live) >= MOST_MODIFIERS:
            raise Refusal(f"{fighter.name} has {MOST_MODIFIERS} modifiers, the limit. Wait for one to run out.")
        fighter.modifiers = (*live, Modifier(reason=name, amount=amount, last_round=first + rounds - 1))
    what = f"gives {bold(piece.name)} {signed(amount)} to skill rolls for {counted(rounds, 'round')}"
    fight.play.emit(decree(what, reason, piece))
    return receipt(commit(fight, f"/gm modifier for {piece.name}", "override"))


def skip(call: Call, who: str | None, reason: str | None) -> Reply:
    fight = Fight.under_way(call)
    fight.require_unpaused()
    named = members(fight, fight.state.find(who)) if who else fight.state.fighters.values()
    prompts = [prompt for prompt in fight.prompts if any(prompt.fighter is fighter for fighter in named)]
    if not prompts or not (question := fight.play.question):
        raise Refusal(f"There is no choice of {'theirs' if who else 'anyone’s'} to skip. {whose_turn(fight)}")
    names = listed(prompt.name for prompt in prompts[:5]) + " and the rest" * (len(prompts) > 5)
    fight.play.emit(decree(f"skips {names}", reason))
    for prompt in prompts:
        fight.play.answer(prompt, Answer(question.skip, by="skip"))
        del fight.tickets[prompt.key]
    commit(fight, f"/gm skip of {names}", "override")
    return Reply()


def remove(call: Call, who: str, reason: str | None) -> Reply:
    fight = Fight.running(call)
    piece = fight.state.find(who)
    fight.play.emit(decree(f"removes {bold(piece.name)}", reason))
    fight.ruleset.remove(fight.play, piece)
    commit(fight, f"/gm remove of {piece.name}", "override")
    return Reply()


def pause(call: Call, reason: str | None) -> Reply:
    fight = Fight.under_way(call)
    fight.require_unpaused()
    fight.state.setup.paused = True
    fight.play.emit(decree("pauses the fight", reason))
    commit(fight, "/gm pause", "override")
    return Reply()


def resume(call: Call, reason: str | None) -> Reply:
    fight = Fight.under_way(call)
    if not fight.state.setup.paused:
        raise Refusal("The fight is not paused. /fight status posts its buttons again.")
    fight.state.setup.paused = False
    fight.play.emit(decree("resumes the fight", reason))
    commit(fight, "/gm resume", "override", reminding=True)
    return Reply()
