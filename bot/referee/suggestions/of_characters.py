"""Autocomplete for characters and house rules."""

from bot.engine import limits
from bot.engine.ruleset import AnyRuleset
from bot.referee import access
from bot.referee.call import Call
from bot.referee.messages import Suggestion, Suggestions
from bot.referee.people import groups
from bot.referee.records import lookup
from bot.referee.records.fight import Fight
from bot.referee.records.npcs import npcs
from bot.referee.rolls import asides, checks, people
from bot.referee.tables import rules


def editable(call: Call, ruleset: AnyRuleset) -> Suggestions:
    return [name for name, row in lookup.mine(call).items() if row.ruleset == ruleset.name]


def visible(call: Call) -> Suggestions:
    return lookup.visible(call)


def exportable(call: Call) -> Suggestions:
    return [name for name, row in lookup.visible(call).items() if access.may_export(call, row)]


def deletable(call: Call) -> Suggestions:
    return [name for name, row in lookup.mine(call).items() if not row.fight_id]


def house_rules(_: Call) -> Suggestions:
    return [Suggestion(name, field.description or "") for name, (_, _, field) in rules.HOUSE_RULES.items()]


def house_rule_values(_: Call, name: str) -> Suggestions:
    return rules.values(*rules.find_rule(name)[:2])


def showable(call: Call) -> Suggestions:
    return [*(npcs(call) if access.is_gm(call) else ()), *lookup.visible(call)]


def own(call: Call) -> Suggestions:
    return lookup.mine(call)


def opponents(call: Call) -> Suggestions:
    return people.candidates(call, Fight.find(call))


def checkers(call: Call) -> Suggestions:
    fight = Fight.find(call)
    if not access.is_gm(call):
        return {**checks.own(call, fight), **lookup.mine(call)}
    return [Suggestion(groups.PARTY, "the players' characters"), *people.candidates(call, fight)]


def skills_of(call: Call, who: str) -> Suggestions:
    fight = Fight.find(call)
    sheets = [people.load(call, fight, each) for each in checks.checkers(call, fight, who)[: limits.LIST]]
    return dict.fromkeys(skill for each in sheets for skill in each.ruleset.skills(each.fighter))


def bystanders(call: Call, ruleset: AnyRuleset) -> Suggestions:
    return asides.names(call, Fight.find(call), ruleset)
