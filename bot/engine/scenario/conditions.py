"""An entry's `conditions`: text such as "hidden, stunned 2", or tables with the options of /gm condition."""

import re
from collections.abc import Sequence
from typing import Any

from bot.engine import conditions, limits, typed
from bot.engine.pieces import Status
from bot.engine.refusal import Refusal
from bot.engine.scenario import options

WITH_TURNS = re.compile(r"(.+) ([0-9]+)")


def read(value: object) -> list[Status]:
    items = value if isinstance(value, list) else [value]
    if len(items) > limits.LIST:
        raise Refusal(f"That is {len(items)} conditions. Give {limits.CONDITIONS} at most.")
    tables: list[dict[str, Any]] = []
    for item in items:
        if isinstance(item, dict):
            tables.append(options.table(item, "A condition"))
        elif isinstance(item, str):
            tables += map(from_text, typed.entries(options.text(item, "conditions"), "conditions"))
        else:
            raise Refusal('conditions must be text in quotes, such as "hidden, stunned 2".')
    return [from_table(each) for each in tables]


def from_text(text: str) -> dict[str, Any]:
    match = WITH_TURNS.fullmatch(text)
    return {"name": match[1], "turns": match[2]} if match else {"name": text}


def from_table(given: dict[str, Any]) -> Status:
    options.require_known(given, ("name", "turns", "own", "against"), "a condition")
    return conditions.make(
        options.text(given.get("name", ""), "name"),
        options.number(given["turns"], "turns", 1, limits.ROUNDS) if "turns" in given else None,
        options.number(given.get("own", 0), "own", -limits.MODIFIER, limits.MODIFIER),
        options.number(given.get("against", 0), "against", -limits.MODIFIER, limits.MODIFIER),
    )


def written(statuses: Sequence[Status]) -> str | list[dict[str, Any]]:
    """As text, if that would be read back the same."""
    tables = [each.model_dump(include={"name", "turns", "own", "against"}, exclude_defaults=True) for each in statuses]
    text = ", ".join(f"{each.name} {each.turns}" if each.turns else each.name for each in statuses)
    is_plain = all(not (each.own or each.against or re.search("[,;0-9]", each.name)) for each in statuses)
    return text if is_plain and typed.key(text) != "none" else tables
