"""A table's GMs and house rules, and the server's GM role."""

from pydantic.fields import FieldInfo

from bot.engine import limits, typed
from bot.engine.markup import bold, figure, listed, mention, raw, small
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.rules import REGISTERED
from bot.store import tables

HOUSE_RULES: dict[str, tuple[AnyRuleset, str, FieldInfo]] = {
    f"{ruleset.name}.{name}": (ruleset, name, field)
    for ruleset in REGISTERED
    for name, field in ruleset.house_rules.model_fields.items()
}


def appoint(call: Call, user: int, *, remove: bool, is_bot: bool) -> Reply:
    table, caller = call.table, call.caller
    if remove:
        if user not in table.gms:
            raise Refusal(f"{mention(user)} is not a GM here. /table show lists those who are.")
        table.set_gms([gm for gm in table.gms if gm != user])
        call.announce(f"{mention(caller.user)} removes {mention(user)} as a GM of this table.")
        return Reply()
    if is_bot:
        raise Refusal("A bot cannot be a GM. Name a person.")
    if user in table.gms:
        raise Refusal(f"{mention(user)} is already a GM here. To take that away, add remove:True.")
    if len(table.gms) >= limits.LIST:
        raise Refusal(f"A table has at most {limits.LIST} GMs. Remove one first.")
    claiming = [] if is_gm(call) or caller.manages_server else [caller.user]
    table.set_gms([*dict.fromkeys([*table.gms, *claiming, user])])
    call.announce(f"{mention(caller.user)} appoints a GM. This table is run by {listed(map(mention, table.gms))}.")
    return Reply()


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


def show(call: Call) -> Reply:
    table, role = call.table, tables.gm_role(call.db, call.caller.guild)
    gms = listed(map(mention, table.gms)) or "none yet. Starting a fight, or /table gm, claims it"
    lines = [f"{bold('Table')} {raw(f'<#{table.id}>')}", f"GMs: {gms}.", table.describe_clock()]
    lines += [f"Only {raw(f'<@&{role}>')} can claim a table in this server."] * bool(role)
    for name, (ruleset, rule, field) in HOUSE_RULES.items():
        lines += [f"{name}: {bold(shown(getattr(table.house_rules(ruleset), rule)))}", small(field.description or "")]
    return Reply(lines)


def set_gm_role(call: Call, role: int | None) -> Reply:
    role = None if role == call.caller.guild else role  # that is @everyone
    tables.set_gm_role(call.db, call.caller.guild, role)
    who = f"Only {raw(f'<@&{role}>')}" if role else "Anyone"
    call.announce(f"{who} can now claim a table in this server. Present GMs keep theirs.")
    return Reply()
