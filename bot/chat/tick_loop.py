"""The one timer loop."""

from collections.abc import Awaitable, Callable

import discord
from discord.ext import tasks


class TickLoop:
    """Runs `beat` every so many seconds, whatever the host's clock does.

    discord.py's loop aims at times of day. After a step of the clock or a slow beat, it would sleep for hours or race
    to catch up, so a loop that is out of step is replaced.
    """

    def __init__(self, beat: Callable[[], Awaitable[None]], seconds: float) -> None:
        self.beat = beat
        self.seconds = seconds
        self.loop = tasks.loop(seconds=seconds)(self.run)
        self.rest_first = False

    def start(self, *, rest_first: bool = False) -> None:
        self.rest_first = rest_first
        self.loop = tasks.loop(seconds=self.seconds)(self.run)
        self.loop.start()

    def cancel(self) -> None:
        self.loop.cancel()

    def is_running(self) -> bool:
        return self.loop.is_running()

    async def run(self) -> None:
        if self.rest_first:
            self.rest_first = False
            return
        await self.beat()
        if self.is_out_of_step():
            self.cancel()
            self.start(rest_first=True)

    def is_out_of_step(self) -> bool:
        if not (due := self.loop.next_iteration):
            return False
        rest = (due - discord.utils.utcnow()).total_seconds()
        return abs(rest - self.seconds) > self.seconds / 2
