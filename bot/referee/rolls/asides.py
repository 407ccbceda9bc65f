"""Rolls that need no fight and change no one."""

from collections.abc import Callable
from typing import Any

from bot.engine import typed
from bot.engine.lines import Veil
from bot.engine.play import Play
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.people.naming import scratch
from bot.referee.records import entries, journal, lookup
from bot.referee.records.fight import Fight
from bot.referee.records.journal import secret
from bot.referee.rolls import people
from bot.store.characters import CharacterRow


def names(call: Call, fight: Fight | None, ruleset: AnyRuleset) -> list[str]:
    """For autocomplete."""
    found = people.candidates(call, fight if fight and fight.ruleset is ruleset else None)
    return [n for n, each in found.items() if not isinstance(each, CharacterRow) or each.ruleset == ruleset.name]


def roll_aside(call: Call, ruleset: AnyRuleset, action: Callable[[Play[Any], Callable[[str], Any]], None]) -> Reply:
    """The action is given a way to find a fighter here, a character of the server or one of the cast, by name."""
    fight, play = Fight.find(call), scratch(call, ruleset)
    options = people.candidates(call, fight)
    loaded: dict[int, people.Roller] = {}

    def find(name: str) -> Fighter:
        if not typed.matching(name, options):
            options.update(lookup.by_name(lookup.called(call, name)))
        found = typed.pick(name, options, "character, or NPC in this fight,")
        if id(found) not in loaded:
            loaded[id(found)] = people.load(call, fight, found)
            loaded[id(found)].require(ruleset)
        return loaded[id(found)].fighter

    action(play, find)
    return announce(call, fight, play, f"/{call.command}", private=any(each.unseen for each in loaded.values()))


def announce(call: Call, fight: Fight | None, play: Play[Any], label: str, *, private: bool) -> Reply:
    """A private roll is in no log."""
    entry = entries.entry("command", label, play.lines(), Veil(fight.state if fight else None), play)
    if private:
        if call.dice.entered != call.entered:
            journal.step(call, secret(label))
        return Reply(entry.lines if is_gm(call) else entry.public)
    journal.aside(call, entry)
    call.announce(*entry.public)
    if entry.veiled is not None and is_gm(call):
        return Reply(["For your eyes only:", *entry.lines])
    return Reply([line for line in entry.public if not line.startswith("#")][:1])
