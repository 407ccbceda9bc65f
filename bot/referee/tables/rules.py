"""A table's house rules."""

from pydantic.fields import FieldInfo

from bot.engine import typed
from bot.engine.markup import bold, figure, small
from bot.engine.ruleset import AnyRuleset
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.rules import REGISTERED

HOUSE_RULES: dict[str, tuple[AnyRuleset, str, FieldInfo]] = {
    f"{ruleset.name}.{name}": (ruleset, name, field)
    for ruleset in REGISTERED
    for name, field in ruleset.house_rules.model_fields.items()
}


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return figure(value) if isinstance(value, int) else str(value)


def values(ruleset: AnyRuleset, rule: str) -> list[str]:
    schema = ruleset.house_rules.model_json_schema()["properties"][rule]
    if schema["type"] == "integer":
        return [str(number) for number in range(schema["minimum"], schema["maximum"] + 1)]
    return list(schema.get("enum", ["on", "off"]))


def find_rule(name: str) -> tuple[AnyRuleset, str, FieldInfo]:
    bare = {rule[1]: rule for rule in HOUSE_RULES.values()}
    return typed.pick(name, bare if typed.matching(name, bare) else HOUSE_RULES, "house rule")


def set_rule(call: Call, name: str, text: str) -> Reply:
    ruleset, rule, field = find_rule(name)
    name, allowed = f"{ruleset.name}.{rule}", values(ruleset, rule)
    value: object
    if field.annotation is int:
        value = typed.number(text, name, int(allowed[0]), int(allowed[-1]))
    else:
        value = typed.flag(text, name) if field.annotation is bool else typed.word(text, allowed, f"value of {name}")
    call.table.set_house_rule(ruleset, rule, value)
    later = "Fights already started keep the rules that they started with."
    call.announce(f"📜 House rule {bold(name)} is now {bold(shown(value))}.", small(f"{field.description}. {later}"))
    return Reply()
