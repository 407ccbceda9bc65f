"""Edits to a board that go beside its lane: the answer to a press, or a picture. The lane must not overtake them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

Edit = asyncio.Future[str | None] | asyncio.Future[None]  # the story that it left, if it retired the board


class Edits:
    def __init__(self) -> None:
        self.by_message: dict[int, list[Edit]] = {}

    @contextmanager
    def editing(self, message: int, edit: Edit) -> Iterator[None]:
        edits = self.by_message.setdefault(message, [])
        edits.append(edit)
        try:
            yield
        finally:
            edits.remove(edit)
            if not edits and self.by_message.get(message) is edits:
                del self.by_message[message]

    async def settled(self, message: int) -> str | None:
        """Waits for them. If one alone edited the message, and retired it, gives the story that it left."""
        edits = [*self.by_message.get(message, [])]
        if unfinished := [edit for edit in edits if not edit.done()]:
            await asyncio.wait(unfinished)
        return edits[0].result() if len(edits) == 1 and not edits[0].exception() else None

    def overwritten(self, message: int) -> None:
        self.by_message.pop(message, None)
