"""Applying a game's rules to people who are in no fight."""

from typing import Any

from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.engine.ruleset import AnyRuleset
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.store import characters, fights


def scratch(call: Call, ruleset: AnyRuleset) -> Play[Any]:
    """Make an empty fight that never begins and is never saved."""
    return Play(ruleset, ruleset.state(rules=call.table.house_rules(ruleset)), dice_for(call))


def dice_for(call: Call) -> Dice:
    """The caller's dice. While a fight runs, the channel's entered dice are for its GMs and players alone."""
    fight = fights.in_channel(call.db, call.caller.channel)
    if not fight or not fight.running or is_gm(call):
        return call.dice
    return call.dice if call.caller.user in characters.owners(call.db, fight.id).values() else Dice()
