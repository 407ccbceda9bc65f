"""A game's own roll between teams, which needs no fight and changes no one."""

import re
from collections.abc import Callable
from typing import Any

from bot.engine import typed
from bot.engine.play import Play
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.people.directory import Directory, Named, of_game
from bot.referee.people.groups import Picker
from bot.referee.play.scratch import scratch
from bot.referee.records.fight import Fight
from bot.referee.rolls import rollers

Muster = Callable[[str], list[Any]]  # reads a team: its fighters, and the text of each entry that is a bare number


def picker(call: Call, ruleset: AnyRuleset) -> Picker:
    def check(named: Named) -> None:
        of_game(ruleset.name, named)
        rollers.can_roll(named)

    return Picker(Directory(call, Fight.find(call)), check, people=True)


def roll(call: Call, ruleset: AnyRuleset, contest: Callable[[Play[Any], Muster], None]) -> Reply:
    finder = picker(call, ruleset)
    everyone: list[Named] = []

    def muster(text: str) -> list[Fighter | str]:
        team: list[Fighter | str] = []
        for entry in finder.entries(text):
            if re.fullmatch(typed.NUMBER, entry) and not finder.directory.knows(entry):  # one may be called 007
                team.append(entry)
            else:
                found = finder.read(entry)
                everyone.extend(found)
                team += map(rollers.roller, found)
        return team

    play = scratch(call, ruleset)
    contest(play, muster)
    private = any(map(rollers.is_unseen, everyone))
    return rollers.announce(call, finder.directory.fight, play, f"/{call.command}", private=private)
