"""Rolls that need no fight and change no one."""

from collections.abc import Callable
from typing import Any

from bot.engine import typed
from bot.engine.lines import Veil
from bot.engine.play import Play
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter
from bot.referee.call import Call
from bot.referee.changes.naming import scratch
from bot.referee.messages import Reply
from bot.referee.records import journal, lookup
from bot.referee.records.fight import Fight
from bot.store.characters import CharacterRow


def candidates(call: Call, fight: Fight | None, ruleset: AnyRuleset) -> dict[str, Fighter | CharacterRow]:
    here = {each.name: each for each in fight.state.fighters.values()} if fight and fight.ruleset is ruleset else {}
    taken = set(map(typed.key, here))
    return {**here, **{name: row for name, row in lookup.visible(call).items() if typed.key(name) not in taken}}


def roll_aside(call: Call, ruleset: AnyRuleset, action: Callable[[Play[Any], Callable[[str], Any]], None]) -> Reply:
    """The action is given a way to find a fighter here, or a character of the server, by name."""
    fight, play = Fight.find(call), scratch(call, ruleset)
    options = candidates(call, fight, ruleset)
    loaded: dict[int, Fighter] = {}

    def find(name: str) -> Fighter:
        found = typed.pick(name, options, "character, or NPC in this fight,")
        if isinstance(found, Fighter):
            return found
        lookup.require_ruleset(found, ruleset)
        return loaded.setdefault(found.id, lookup.current(call, found).fighter)

    action(play, find)
    entry = journal.entry("command", f"/{call.command}", play.lines(), Veil(fight.state if fight else None), play)
    journal.aside(call, entry)
    call.announce(*entry.public)
    return Reply()
