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
MOST, LONGEST, PATIENCE = 25, 100, 2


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
        before += " " * bool(before)
        found = [
            each for each in found if typed.key(last) in typed.key(each.value) and len(before + each.value) <= LONGEST
        ]
        found.sort(key=lambda each: not typed.key(each.value).startswith(typed.key(last)))
        return [Choice(name=label(before + each.value, each.note), value=before + each.value) for each in found[:MOST]]

    return callback


def label(value: str, note: str) -> str:
    text = f"{value} · {note}" if note else value
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"


def one_of(words: Iterable[str], *, listing: bool = False) -> Callback:
    fixed = list(words)
    return suggest(lambda _: fixed, listing=listing)
