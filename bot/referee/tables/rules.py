"""/table rule. Each game declares its own house rules, and `records/table.py` those of every game."""

from pydantic.fields import FieldInfo

from bot.engine import typed
from bot.engine.markup import bold, figure, listed, small
from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.records.table import EveryGame, Rulebook
from bot.rules import REGISTERED

RULEBOOKS: list[Rulebook] = [EveryGame(), *REGISTERED]


def full_name(book: Rulebook, rule: str) -> str:
    return f"{book.name}.{rule}" if book.name else rule


HOUSE_RULES: dict[str, tuple[Rulebook, str, FieldInfo]] = {
    full_name(book, rule): (book, rule, field)
    for book in RULEBOOKS
    for rule, field in book.house_rules.model_fields.items()
}


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return figure(value) if isinstance(value, int) else str(value)


def values(book: Rulebook, rule: str) -> list[str]:
    """All that a house rule may be set to, as typed."""
    schema = book.house_rules.model_json_schema()["properties"][rule]
    if schema["type"] == "integer":
        return [str(number) for number in range(schema["minimum"], schema["maximum"] + 1)]
    return list(schema.get("enum", ["on", "off"]))


def find_rule(name: str) -> tuple[Rulebook, str, FieldInfo]:
    """The house rule that was typed. Its game may be left out, unless two games have a rule of that name."""
    if exact := typed.same(name, HOUSE_RULES):
        return exact
    bare = typed.matching(name, {rule for _, rule, _ in HOUSE_RULES.values()})
    meant = [full for full, (_, rule, _) in HOUSE_RULES.items() if rule in bare]
    if len(meant) > 1:
        raise Refusal(f"{typed.quoted(name)} could be {listed(meant, 'or')}. Type the whole name.")
    return HOUSE_RULES[meant[0]] if meant else typed.pick(name, HOUSE_RULES, "house rule")


def set_rule(call: Call, name: str, text: str) -> Reply:
    book, rule, field = find_rule(name)
    name = full_name(book, rule)
    allowed = values(book, rule)
    value: object
    if field.annotation is int:
        value = typed.number(text, name, int(allowed[0]), int(allowed[-1]))
    elif field.annotation is bool:
        value = typed.flag(text, name)
    else:
        value = typed.word(text, allowed, f"value of {name}")
    call.table.set_house_rule(book, rule, value)
    since = "Fights already started keep the rules that they started with." if book.name else "It holds from now on."
    call.announce(f"📜 House rule {bold(name)} is now {bold(shown(value))}.", small(f"{field.description}. {since}"))
    return Reply()
