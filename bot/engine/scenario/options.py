"""Holding a file's values to what Discord would let through to a command: its option names, and their types."""

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, Literal, NamedTuple, get_args, get_origin

from bot.engine import limits, typed
from bot.engine.markup import listed
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset

LONGEST_TEXT = 6000  # Discord's limit for an option
LARGEST_NUMBER = 10**9


class Option(NamedTuple):
    parameter: str
    annotation: Any = None  # None takes a number or text
    required: bool = False


@contextmanager
def blaming(where: str) -> Iterator[None]:
    """Say where in a file a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal}") from None


def tidy(text: str) -> str:
    """Clean each line as typed text is cleaned, which also keeps a file from forging our markup."""
    return "\n".join(map(typed.clean, text.splitlines())).strip()


def table(value: object, what: str) -> dict[str, Any]:
    """A TOML table, with its keys in lower case and its text tidied."""
    if not isinstance(value, dict):
        raise Refusal(f"{what} must be a table of keys and values, such as {{ name = value }}.")
    found = {}
    for key, inner in value.items():
        key = typed.clean(key[: limits.TEXT]).lower()
        if key in found:
            raise Refusal(f"The key {typed.quoted(key)} is there twice. Give it once.")
        found[key] = tidy(inner) if isinstance(inner, str) else inner
    return found


def require_known(keys: Collection[str], known: Collection[str], owner: str) -> None:
    for key in keys:
        if key not in known:
            close = typed.near(key, known)
            fix = f"Did you mean {close[0]}?" if close else f"It takes {listed(known, 'and')}."
            raise Refusal(f"{typed.quoted(key)} is not a key of {owner}. {fix}")


def text(value: object, key: str) -> str:
    """A value as it would be typed. The items of a list are put between semicolons."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = tidy("; ".join(value)) or "none"
    elif isinstance(value, bool):
        value = str(value).lower()
    elif isinstance(value, int):
        value = str(typed.within(value, key, -LARGEST_NUMBER, LARGEST_NUMBER))
    elif isinstance(value, float):
        value = str(value)
    if not isinstance(value, str):
        raise Refusal(f"{key} must be text in quotes, or a number.")
    if len(value) > LONGEST_TEXT:
        raise Refusal(f"{key} is {len(value):,} characters long. Shorten it to {LONGEST_TEXT:,} or fewer.")
    return value


def flag(value: object, key: str) -> bool:
    return typed.flag(text(value, key), key)


def number(value: object, key: str, low: int, high: int) -> int:
    return typed.number(text(value, key), key, low, high)


def converted(value: object, key: str, annotation: Any) -> str | int:
    kinds = (annotation,) if get_origin(annotation) is Literal else (annotation, *get_args(annotation))
    if choices := [choice for kind in kinds if get_origin(kind) is Literal for choice in get_args(kind)]:
        return typed.pick(text(value, key), {str(choice): choice for choice in choices}, key)  # type: ignore[no-any-return]
    if bool in kinds:
        return flag(value, key)
    if int in kinds and str not in kinds:
        return number(value, key, -LARGEST_NUMBER, LARGEST_NUMBER)
    if isinstance(value, bool):
        if str in kinds:
            raise Refusal(f"{key} must be text in quotes, not true or false.")
    elif isinstance(value, int) and (annotation is None or int in kinds):
        return typed.within(value, key, -LARGEST_NUMBER, LARGEST_NUMBER)
    return text(value, key)


@cache
def parameters(function: Callable[..., None]) -> list[inspect.Parameter]:
    try:
        signature = inspect.signature(function, eval_str=True)
    except NameError:  # a package may import the names in its annotations for the type checker alone
        signature = inspect.signature(function)
    return list(signature.parameters.values())


def of_sheet(ruleset: AnyRuleset) -> dict[str, Option]:
    return {name: Option(name) for name in ruleset.sheet_options}


def of_function(ruleset: AnyRuleset, function: Callable[..., None], skip: int) -> dict[str, Option]:
    """The options of a command, by the names that Discord shows. Its `**options` are those of the sheet."""
    shown_as = {parameter: name for name, parameter in ruleset.option_names.items()}
    found: dict[str, Option] = {}
    for each in parameters(function)[skip:]:
        if each.kind is each.VAR_KEYWORD:
            found = found | {name: option for name, option in of_sheet(ruleset).items() if name not in found}
        elif each.kind is not each.VAR_POSITIONAL:
            annotation = None if each.annotation is each.empty or isinstance(each.annotation, str) else each.annotation
            found[shown_as.get(each.name, each.name)] = Option(each.name, annotation, each.default is each.empty)
    return found


def of_command(ruleset: AnyRuleset, command: str) -> dict[str, Option]:
    return of_function(ruleset, ruleset.commands[command], skip=1)  # the play


def of_join(ruleset: AnyRuleset) -> dict[str, Option]:
    return of_function(ruleset, ruleset.join, skip=2)  # the play and the fighter


def arguments(given: Mapping[str, Any], options: Mapping[str, Option], owner: str) -> dict[str, Any]:
    """The keyword arguments that those values stand for."""
    require_known(given, options, owner)
    for name, option in options.items():
        if option.required and name not in given:
            raise Refusal(f'{owner} needs {name}. Add a line such as: {name} = "…"')
    return {options[name].parameter: converted(value, name, options[name].annotation) for name, value in given.items()}
