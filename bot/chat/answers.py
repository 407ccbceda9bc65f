"""Answers that edit a board. They go beside the courier's own requests, which must not overtake or repeat them."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

Edit = asyncio.Future[str | None]  # the story that it left, if it retired the board


class Answers:
    def __init__(self) -> None:
        self.edits: dict[int, list[Edit]] = {}  # by message

    @contextmanager
    def editing(self, message: int, edit: Edit) -> Iterator[None]:
        edits = self.edits.setdefault(message, [])
        edits.append(edit)
        try:
            yield
        finally:
            edits.remove(edit)
            if not edits and self.edits.get(message) is edits:
                del self.edits[message]

    async def settled(self, message: int) -> str | None:
        """Waits for them. If one alone edited the message, and retired it, gives the story that it left."""
        edits = [*self.edits.get(message, [])]
        if unfinished := [edit for edit in edits if not edit.done()]:
            await asyncio.wait(unfinished)
        return edits[0].result() if len(edits) == 1 else None

    def overwritten(self, message: int) -> None:
        self.edits.pop(message, None)
