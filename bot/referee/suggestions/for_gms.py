"""Autocomplete for the GM's commands. Each asks the directory with the same check as its command."""

from collections.abc import Callable
from typing import Any

from bot.engine.conditions import WITH_RULES
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter
from bot.referee.call import Call
from bot.referee.campaign import reserving
from bot.referee.gm import overrides, pacing
from bot.referee.gm import targets as overridden
from bot.referee.messages import Suggestions
from bot.referee.people import groups
from bot.referee.people.directory import Named
from bot.referee.records.fight import Fight


def pieces(call: Call) -> Suggestions:
    return [piece.name for piece in Fight.running(call).state.pieces()]


def pieces_or_groups(call: Call) -> Suggestions:
    return [*pieces(call), *groups.offered(Fight.running(call))]


def reservable(call: Call) -> Suggestions:
    return reserving.picker(Fight.running(call)).offer()


def removable(call: Call) -> Suggestions:
    return pacing.removal_picker(Fight.running(call)).offer()


def targets_or_groups(call: Call) -> Suggestions:
    return overridden.picker(call).offer()


def conditions(call: Call) -> Suggestions:
    given = [status.name for piece in Fight.running(call).state.pieces() for status in piece.statuses]
    return dict.fromkeys([*WITH_RULES, *given])


def asked(call: Call) -> Suggestions:
    fight = Fight.running(call)
    fight.require_unpaused()
    return [prompt.name for prompt in fight.prompts if prompt.fighter]


def targets(call: Call, ruleset: AnyRuleset | None = None) -> Suggestions:
    finder = overridden.picker(call, ruleset)
    return finder.directory.offer(finder.check)


def attackers(call: Call, ruleset: AnyRuleset) -> Suggestions:
    finder = overridden.picker(call, ruleset)

    def can_strike(named: Named) -> None:
        finder.check(named)
        if not isinstance(named.piece, Fighter) or named.piece.fallen(named.state.rules):
            raise Refusal(f"{named.name} cannot strike.")

    return finder.directory.offer(can_strike)


def first_target(call: Call, text: str) -> Named:
    return overridden.picker(call, people=True).pick(text)[0]


def from_piece(call: Call, ruleset: AnyRuleset, source: Callable[[Any], Suggestions], name: str) -> Suggestions:
    named = first_target(call, name)
    return source(named.piece) if named.ruleset == ruleset.name else []


def fields(call: Call, target: str) -> Suggestions:
    named = first_target(call, target)
    return overrides.fields(named.placed.ruleset, named.piece)


def damage_kinds(call: Call, target: str) -> Suggestions:
    return first_target(call, target).placed.ruleset.damage_kinds
