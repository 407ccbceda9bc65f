"""The edits to boards that are under way. Discord may take them in any order, so a retirement must come last."""

import asyncio
from collections import Counter
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from bot.chat.pages import Page

Edit = asyncio.Task[Page | None]  # gives the page that it left, or None if it failed


class Edits:
    """Edits that overlap are forgotten together, since any of them may have had the last word."""

    def __init__(self) -> None:
        self.by_message: dict[int, list[Edit]] = {}
        self.holders: Counter[int] = Counter()  # by message: its running edits, and those who are `remembering` it

    def start(self, message: int, request: Coroutine[Any, Any, Page | None]) -> Edit:
        edit = asyncio.create_task(request)
        self.by_message.setdefault(message, []).append(edit)
        self.holders[message] += 1
        edit.add_done_callback(lambda _: self.let_go(message))
        return edit

    @contextmanager
    def remembering(self, *messages: int) -> Iterator[None]:
        """Keep the edits to these messages in mind even once they are done."""
        self.holders.update(messages)
        try:
            yield
        finally:
            for message in messages:
                self.let_go(message)

    def let_go(self, message: int) -> None:
        """Count one holder less, and forget the message's edits once it has none."""
        self.holders[message] -= 1
        if not self.holders[message]:
            del self.holders[message]
            self.by_message.pop(message, None)

    def to(self, message: int) -> list[Edit]:
        return [*self.by_message.get(message, [])]

    def cancel(self) -> None:
        for edits in self.by_message.values():
            for edit in edits:
                edit.cancel()


def have_retired(edits: list[Edit], story: str) -> bool:
    """Whether one edit alone touched the message, and left it with this story and no board or buttons."""
    if len(edits) != 1:
        return False
    (edit,) = edits
    if not edit.done() or edit.cancelled() or edit.exception() or not (page := edit.result()):
        return False
    return not page.board and not page.blocks and "\n".join(page.story) == story
