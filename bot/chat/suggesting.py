"""Autocomplete callbacks, made from the referee's suggestions."""

import asyncio
import re
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice, Command

from bot.chat.exchange import Exchange, Interaction
from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.messages import Suggestion, Suggestions

Callback = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
MOST, LONGEST, PATIENCE = 25, 100, 2
NOTE = " · "  # between a value and its note, in a label
NAMING = ("character", "save")  # commands that also take a name that is new


def suggest(source: Callable[..., Suggestions], *args: object, given: str = "", listing: bool = False) -> Callback:
    """`given` names an option whose value the source needs. With `listing`, the last entry of a list is completed."""

    async def callback(interaction: Interaction, current: str) -> list[Choice[str]]:
        other = [str(getattr(interaction.namespace, given) or "")] if given else []

        def gather(call: Call) -> list[Suggestion]:
            return [Suggestion(each, "") if isinstance(each, str) else each for each in source(call, *args, *other)]

        try:
            async with asyncio.timeout(PATIENCE):
                found = await Exchange(interaction).ask(gather)
        except (Refusal, TimeoutError):
            return []
        last = re.split("[,;]", current)[-1].strip() if listing else current
        before = current.removesuffix(last).rstrip()
        before = f"{before} " if before else ""
        found = [
            each for each in found if typed.key(last) in typed.key(each.value) and len(before + each.value) <= LONGEST
        ]
        found.sort(key=lambda each: not typed.key(each.value).startswith(typed.key(last)))
        return [Choice(name=label(before + each.value, each.note), value=before + each.value) for each in found[:MOST]]

    return callback


def label(value: str, note: str) -> str:
    if not note or len(value + NOTE) + 2 > LONGEST:
        return value
    text = value + NOTE + note
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"


async def read_labels(interaction: Interaction, options: list[dict[str, Any]]) -> None:
    """After a paste or a change of channel, Discord sends a suggestion's label in place of its value."""
    labelled = {option["name"]: option for option in options if NOTE in option["value"]}
    if labelled and isinstance(command := interaction.command, Command):
        for parameter in command._params.values():
            if parameter.autocomplete and (option := labelled.get(parameter.display_name)):
                option["value"] = await value_of(option["value"], interaction, parameter.autocomplete)


async def value_of(text: str, interaction: Interaction, suggestions: Callback) -> str:
    """A note may have changed since it was copied, and a name may itself hold the dot."""
    offered = await suggestions(interaction, text.partition(NOTE)[0])
    if any(typed.key(choice.value).startswith(typed.key(text)) for choice in offered):
        return text
    naming = interaction.command and interaction.command.name in NAMING
    for choice in sorted(offered, key=lambda choice: -len(choice.value)):
        if text == typed.clean(choice.name) or (text.startswith(choice.value + NOTE) and not naming):
            return choice.value
    return text


def one_of(words: Iterable[str], *, listing: bool = False) -> Callback:
    fixed = list(words)
    return suggest(lambda _: fixed, listing=listing)
