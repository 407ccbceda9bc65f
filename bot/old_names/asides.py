"""The first release's way to roll outside a fight, which found one fighter at a time."""

from collections.abc import Callable
from typing import Any

from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.rolls import contests


def roll_aside(call: Call, ruleset: AnyRuleset, action: Callable[[Play[Any], Callable[[str], Any]], None]) -> Reply:
    def contest(play: Play[Any], muster: contests.Muster) -> None:
        def find(name: str) -> Fighter:
            found, *others = muster(name)
            if others or not isinstance(found, Fighter):
                raise Refusal("That is not the name of one character or NPC. Name just one.")
            return found

        action(play, find)

    return contests.roll(call, ruleset, contest)
