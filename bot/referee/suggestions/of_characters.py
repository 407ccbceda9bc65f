"""Autocomplete for characters and house rules."""

from functools import partial

from bot.engine import limits
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.referee import access
from bot.referee.call import Call
from bot.referee.characters import roster
from bot.referee.messages import Suggestion, Suggestions
from bot.referee.people import directory
from bot.referee.records import lookup
from bot.referee.rolls import checks, contests, rollers
from bot.referee.tables import rules


def editable(call: Call, ruleset: AnyRuleset) -> Suggestions:
    return [name for name, row in lookup.mine(call).items() if row.ruleset == ruleset.name]


def visible(call: Call) -> Suggestions:
    return directory.here(call).offer(directory.a_character)


def exportable(call: Call) -> Suggestions:
    players = [each for each in directory.here(call).labelled.values() if each.is_player]
    return [each.label for each in players if access.may_export(call, directory.row_of(each))]


def deletable(call: Call) -> Suggestions:
    return [name for name, row in lookup.mine(call).items() if not row.fight_id]


def house_rules(_: Call) -> Suggestions:
    return [Suggestion(name, field.description or "") for name, (_, _, field) in rules.HOUSE_RULES.items()]


def house_rule_values(_: Call, name: str) -> Suggestions:
    return rules.values(*rules.find_rule(name)[:2])


def showable(call: Call) -> Suggestions:
    return directory.here(call).offer(roster.can_be_shown)


def own(call: Call) -> Suggestions:
    return lookup.mine(call)


def opponents(call: Call, who: str = "") -> Suggestions:
    """Those of the checkers' game, where it is known who checks."""
    everyone = directory.here(call)
    try:
        checking = checks.checkers(everyone, who)
    except Refusal:
        return everyone.offer(rollers.can_roll)
    return everyone.offer(partial(checks.can_oppose, checking))


def checkers(call: Call) -> Suggestions:
    return checks.picker(directory.here(call)).offer()


def skills_of(call: Call, who: str) -> Suggestions:
    checking = checks.checkers(directory.here(call), who)[: limits.LIST]
    return dict.fromkeys(skill for each in checking for skill in each.placed.ruleset.skills(rollers.roller(each)))


def bystanders(call: Call, ruleset: AnyRuleset) -> Suggestions:
    return contests.picker(call, ruleset).offer()
