"""/gm dice: real dice, or the results that the GM wants."""

import re

from bot.engine import limits, typed
from bot.engine.lines import Line
from bot.engine.markup import counted
from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.play.posting import show
from bot.referee.records import entries, journal
from bot.referee.records.fight import Fight
from bot.referee.records.journal import secret
from bot.referee.views.decrees import decree


def enter_dice(call: Call, text: str, reason: str | None) -> Reply:
    words = [] if typed.key(text) == "clear" else re.findall(r"[^\s,;]+", text)
    if len(words) > limits.ENTERED_DICE:
        raise Refusal(f"That is {len(words)} results. Enter at most {limits.ENTERED_DICE} at a time.")
    if not words and typed.key(text) != "clear":
        raise Refusal("There are no results there. Give one number a roll, such as “19 18 8 16”, or “clear”.")
    call.dice.entered = [typed.number(word, "Each result", 1, 9999) for word in words]
    fight = Fight.find(call)
    said = decree(f"enters the next {counted(len(words), 'roll')}" if words else "clears the entered dice", reason)
    label = Line(f"/gm dice of {typed.quoted(' '.join(words) or 'clear')}", instead="/gm dice")
    if fight and fight.draft:
        journal.step(call, secret(label.text))
    else:
        journal.outside_play(call, entries.entry("override", label, [said]), label)
    if fight:
        show(fight, [said.text], [])  # the board counts them
    else:
        call.announce(said.text)
    return Reply()
