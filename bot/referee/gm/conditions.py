"""Modifiers and conditions that the GM gives."""

from bot.engine import limits, typed
from bot.engine.markup import bold, counted, signed
from bot.engine.refusal import Refusal
from bot.engine.state import Modifier
from bot.referee.call import Call
from bot.referee.changes.decrees import decree, receipt
from bot.referee.changes.naming import members
from bot.referee.changes.playing import play_on
from bot.referee.messages import Reply
from bot.referee.records.fight import Fight

MOST_MODIFIERS = 5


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
    return receipt(play_on(fight, f"/gm modifier for {piece.name}", "override"))
