"""Autocomplete callbacks, made from the referee's suggestions."""

import asyncio
import re
from collections.abc import Callable, Coroutine, Iterable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, WeakSet

from discord import app_commands
from discord.app_commands import Choice, Command

from bot.chat.exchange import Exchange, Interaction
from bot.chat.render import Json
from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.messages import Suggestion, Suggestions

Callback = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
F = TypeVar("F", bound=Callable[..., Any])
MOST = 25  # choices
LONGEST = 100  # characters in a choice's label or value
PATIENCE = 2  # seconds
BEFORE_NOTE = " · "  # in a label, after the value
SEPARATOR = re.compile("[,;]")  # of a list's entries
NAMING = ("character", "save")  # commands that also take a name that is new
LISTING: WeakSet[Callback] = WeakSet()  # the callbacks of options that take a list
DECLARED: WeakKeyDictionary[Callable[..., Any], dict[str, Callback]] = WeakKeyDictionary()  # by command, by parameter


def autocomplete(**callbacks: Callback) -> Callable[[F], F]:
    """As `app_commands.autocomplete`, but it remembers the callbacks, which `read_labels` needs."""

    def declare(command: F) -> F:
        DECLARED[command] = callbacks
        return app_commands.autocomplete(**callbacks)(command)

    return declare


def suggest(source: Callable[..., Suggestions], *args: object, given: str = "", listing: bool = False) -> Callback:
    """An autocomplete callback that offers what `source(call, *args)` gives.

    `given` names an option whose value the source takes last. With `listing`, the last entry of a list is completed.
    """

    async def callback(interaction: Interaction, current: str) -> list[Choice[str]]:
        other = [str(getattr(interaction.namespace, given) or "")] if given else []

        def gather(call: Call) -> list[Suggestion]:
            call.typing = being_typed(current, listing=listing)
            return [Suggestion(each, "") if isinstance(each, str) else each for each in source(call, *args, *other)]

        try:
            async with asyncio.timeout(PATIENCE):
                found = await Exchange(interaction).ask(gather)
        except (Refusal, TimeoutError):
            return []
        return choices(found, current, listing=listing)

    if listing:
        LISTING.add(callback)
    return callback


def one_of(words: Iterable[str], *, listing: bool = False) -> Callback:
    """An autocomplete callback that offers these words."""
    fixed = list(words)
    return suggest(lambda _: fixed, listing=listing)


def being_typed(current: str, *, listing: bool) -> str:
    """The text to complete: all of it, or the last entry of a list."""
    return SEPARATOR.split(current)[-1].strip() if listing else current


def choices(suggestions: list[Suggestion], current: str, *, listing: bool) -> list[Choice[str]]:
    """The suggestions that hold what is being typed, those that begin with it first."""
    last = being_typed(current, listing=listing)
    earlier = current.removesuffix(last).rstrip()
    prefix = f"{earlier} " if earlier else ""
    wanted = typed.key(last)
    found = [each for each in suggestions if wanted in typed.key(each.value) and len(prefix + each.value) <= LONGEST]
    found.sort(key=lambda each: not typed.key(each.value).startswith(wanted))
    return [Choice(name=label(prefix + each.value, each.note), value=prefix + each.value) for each in found[:MOST]]


def label(value: str, note: str) -> str:
    room = LONGEST - len(value + BEFORE_NOTE)
    if not note or room < 2:
        return value
    if len(note) > room:
        note = note[: room - 1] + "…"
    return value + BEFORE_NOTE + note


async def read_labels(interaction: Interaction, options: list[Json]) -> None:
    """Put each suggestion's value in place of its label, which Discord sends after a paste or a change of channel."""
    labelled = {option["name"]: option for option in options if BEFORE_NOTE in option["value"]}
    if labelled and isinstance(command := interaction.command, Command):
        callbacks = DECLARED.get(command.callback, {})
        for parameter in command.parameters:
            if parameter.name in callbacks and (option := labelled.get(parameter.display_name)):
                option["value"] = await without_note(option["value"], interaction, callbacks[parameter.name])


async def without_note(text: str, interaction: Interaction, callback: Callback) -> str:
    """The text less its note, if it starts with a label. The note may be out of date, and a name may hold the dot."""
    offered = await callback(interaction, text.partition(BEFORE_NOTE)[0])
    if any(typed.key(choice.value).startswith(typed.key(text)) for choice in offered):
        return text
    may_be_new = interaction.command and interaction.command.name in NAMING and callback not in LISTING
    for choice in sorted(offered, key=lambda choice: len(choice.value), reverse=True):
        if text == typed.clean(choice.name):
            return choice.value
        if text.startswith(choice.value + BEFORE_NOTE) and not may_be_new:
            return choice.value + (typed_after(choice, text) if callback in LISTING else "")
    return text


def typed_after(choice: Choice[str], text: str) -> str:
    """The entries of a list that follow the choice's label, each after its separator."""
    in_label = len(SEPARATOR.findall(choice.name))
    later = [*SEPARATOR.finditer(text)][in_label:]
    return text[later[0].start() :] if later else ""
