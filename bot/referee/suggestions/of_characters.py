"""Autocomplete for characters and house rules."""

from bot.engine.ruleset import AnyRuleset
from bot.referee import access
from bot.referee.call import Call
from bot.referee.messages import Suggestion, Suggestions
from bot.referee.records import lookup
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
