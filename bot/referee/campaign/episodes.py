"""The logs of a table's fights."""

from bot.engine.lines import Veil
from bot.engine.refusal import Refusal
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.records.fight import Fight
from bot.referee.views.log import files, read
from bot.store import fights


def show(call: Call) -> Reply:
    if not (row := fights.in_channel(call.db, call.caller.channel)):
        raise Refusal("There has been no fight in this channel, so there is no log. /help shows how to start one.")
    fight = Fight(call, row)
    entries = read(fight)
    if Veil(fight.state).over and not is_gm(call):
        for _, entry in entries:
            if entry.veiled is not None:
                entry.lines, entry.rolls = entry.veiled, []
    return Reply([f"The log of {fight.state.setup.title}."], files=files(fight, entries))
