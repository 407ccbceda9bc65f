"""Autocomplete callbacks, made from the referee's suggestions."""

import asyncio
import re
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice

from bot.chat.exchange import Exchange, Interaction
from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.messages import Suggestion, Suggestions

Callback = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]
MOST = 25  # choices
LONGEST = 100  # characters in a choice's label or value
PATIENCE = 2  # seconds

# In a label, the note stands between two zero-width spaces. No name has one, since cleaning removes them.
MARK = "\u200b"
BEFORE_NOTE = f" ·{MARK} "
NOTE = re.compile(f"{BEFORE_NOTE}[^{MARK}]*")


def suggest(source: Callable[..., Suggestions], *args: object, given: str = "", listing: bool = False) -> Callback:
    """An autocomplete callback that offers what `source(call, *args)` gives.

    `given` names an option whose value the source takes last. With `listing`, the last entry of a list is completed.
    """

    async def callback(interaction: Interaction, current: str) -> list[Choice[str]]:
        other = [str(getattr(interaction.namespace, given) or "")] if given else []

        def gather(call: Call) -> list[Suggestion]:
            return [Suggestion(each, "") if isinstance(each, str) else each for each in source(call, *args, *other)]

        try:
            async with asyncio.timeout(PATIENCE):
                found = await Exchange(interaction).ask(gather)
        except (Refusal, TimeoutError):
            return []
        return choices(found, current, listing=listing)

    return callback


def one_of(words: Iterable[str], *, listing: bool = False) -> Callback:
    """An autocomplete callback that offers these words."""
    fixed = list(words)
    return suggest(lambda _: fixed, listing=listing)


def choices(suggestions: list[Suggestion], current: str, *, listing: bool) -> list[Choice[str]]:
    """The suggestions that hold what is being typed, those that begin with it first."""
    last = re.split("[,;]", current)[-1].strip() if listing else current
    earlier = current.removesuffix(last).rstrip()
    prefix = f"{earlier} " if earlier else ""
    wanted = typed.key(last)
    found = [each for each in suggestions if wanted in typed.key(each.value) and len(prefix + each.value) <= LONGEST]
    found.sort(key=lambda each: not typed.key(each.value).startswith(wanted))
    return [Choice(name=label(prefix + each.value, each.note), value=prefix + each.value) for each in found[:MOST]]


def label(value: str, note: str) -> str:
    room = LONGEST - len(value + BEFORE_NOTE + MARK)
    if not note or room < 2:
        return value
    if len(note) > room:
        note = note[: room - 1] + "…"
    return value + BEFORE_NOTE + note + MARK


def without_notes(text: str) -> str:
    """An option's value. After a paste or a change of channel, Discord sends a suggestion's label in its place."""
    return NOTE.sub("", text)
