"""Autocomplete for setting a fight up and playing it."""

from collections.abc import Callable
from typing import Any

from bot.engine.play import Play
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import HEROES, VILLAINS
from bot.referee import access
from bot.referee.call import Call
from bot.referee.fights import answers
from bot.referee.messages import Suggestion, Suggestions
from bot.referee.play import entering
from bot.referee.records.fight import Fight


def joinable(call: Call, ruleset: AnyRuleset) -> Suggestions:
    fight = Fight.running(call, ruleset)
    entering.require_open(fight)
    return [character.name for character in entering.fit_to_join(fight)]


def sides(call: Call) -> Suggestions:
    return dict.fromkeys([HEROES, VILLAINS, *(piece.side for piece in Fight.running(call).state.pieces())])


def own_sides(call: Call) -> Suggestions:
    return sides(call) if access.is_gm(call) else [HEROES]


def from_play(call: Call, ruleset: AnyRuleset, source: Callable[[Play[Any]], Suggestions]) -> Suggestions:
    return source(Fight.running(call, ruleset).play)


def controlled_people(call: Call, ruleset: AnyRuleset) -> Suggestions:
    fight = Fight.running(call, ruleset)
    return [fighter.name for fighter in fight.state.fighters.values() if fight.rights.controls(fighter)]


def controlled(call: Call) -> Suggestions:
    fight = Fight.running(call)
    crews = {piece.name: fight.state.members(piece) for piece in fight.state.pieces()}
    return [name for name, crew in crews.items() if crew and all(map(fight.rights.controls, crew))]


def autopilots(call: Call) -> Suggestions:
    if access.is_gm(call):
        return [Suggestion("all", "every NPC"), *controlled(call)]
    return controlled(call)


def leavers(call: Call) -> Suggestions:
    fight = Fight.running(call)
    return [fighter.name for fighter in fight.party.values() if fight.rights.controls(fighter)]


def skills(call: Call) -> Suggestions:
    fight = Fight.running(call)
    acting = [prompt.fighter for prompt in answers.own_prompts(fight) if prompt.fighter]
    return fight.ruleset.skills(acting[0]) if acting else []
