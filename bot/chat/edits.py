"""The edits to a board that are under way. Discord may take them in any order, so the lane must not overtake them."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

Edit = asyncio.Future[str | None] | asyncio.Future[None]  # the story that it left, if it retired the board


class Edits:
    def __init__(self) -> None:
        self.by_message: dict[int, list[Edit]] = {}
        self.editors: Counter[int] = Counter()

    @contextmanager
    def editing(self, message: int, edit: Edit) -> Iterator[None]:
        """Edits that overlap are forgotten together, since any of them may have had the last word."""
        self.by_message.setdefault(message, []).append(edit)
        self.editors[message] += 1
        try:
            yield
        finally:
            self.editors[message] -= 1
            if not self.editors[message]:
                del self.editors[message], self.by_message[message]

    async def settled(self, message: int) -> str | None:
        """Waits for them. If one alone edited the message, and retired it, gives the story that it left."""
        edits = [*self.by_message.get(message, [])]
        if unfinished := [edit for edit in edits if not edit.done()]:
            await asyncio.wait(unfinished)
        return edits[0].result() if len(edits) == 1 and not edits[0].exception() else None
