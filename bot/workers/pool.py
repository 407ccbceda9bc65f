"""Starting workers, asking them, and letting them go."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path

from bot.workers import LENGTH

HOME = Path(__file__).parents[2]  # `python -m` looks in its working folder first, where a host may keep another bot.py


class Pool:
    """Starting a worker costs far more than most answers do, so one stays for as long as it is in demand."""

    def __init__(self, function: str, *, most: int = 1, patience: float) -> None:
        self.function, self.patience, self.room = function, patience, asyncio.Semaphore(most)
        self.started: set[Process] = set()
        self.idle: dict[Process, bool] = {}  # and whether each was already idle at the last tick
        self.closed = False

    async def ask(self, request: str) -> bytes:
        """Raises OSError if the worker fails or is late. Cancelling this ends the worker."""
        async with self.room:
            worker = await self.hire()
            try:
                async with asyncio.timeout(self.patience):
                    answer = await self.hear(worker, request)
            except BaseException:
                self.dismiss(worker)
                raise
            self.idle[worker] = False
            return answer

    async def warm_up(self) -> None:
        """For a request that is soon to come."""
        with suppress(OSError):  # which that request will meet too, and report
            if not self.room.locked():
                async with self.room:
                    worker = await self.hire()
                    self.idle[worker] = False

    async def hear(self, worker: Process, request: str) -> bytes:
        assert worker.stdin and worker.stdout
        worker.stdin.write(f"{request}\n".encode())
        try:
            return await worker.stdout.readexactly(int.from_bytes(await worker.stdout.readexactly(LENGTH)))
        except asyncio.IncompleteReadError:
            raise ChildProcessError(f"{self.function} ended without an answer") from None

    async def hire(self) -> Process:
        while self.idle:
            worker, _ = self.idle.popitem()
            if worker.returncode is None:
                return worker
        if self.closed:
            raise ChildProcessError("the bot is stopping")
        worker = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot.workers", self.function),
            stdin=PIPE,
            stdout=PIPE,
            limit=sys.maxsize,  # or the pipe of one dismissed in mid-answer would never be read to its end
            env={name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"},
            cwd=HOME,
            process_group=0,  # so that Ctrl-C reaches only the bot, which then ends it
        )
        self.started = {worker, *(each for each in self.started if each.returncode is None)}
        with suppress(AttributeError, OSError):  # Windows, or a sandbox
            os.setpriority(os.PRIO_PROCESS, worker.pid, os.getpriority(os.PRIO_PROCESS, 0) + 15)  # presses come first
        return worker

    def tick(self) -> None:
        """Lets go of those that have done nothing since the last."""
        for worker in [worker for worker, was_idle in self.idle.items() if was_idle]:
            self.dismiss(worker)
        self.idle = dict.fromkeys(self.idle, True)

    def dismiss(self, worker: Process) -> None:
        self.idle.pop(worker, None)
        with suppress(ProcessLookupError):
            worker.kill()

    async def close(self) -> None:
        """Whoever is waiting for an answer is told that there is none."""
        self.closed, workers = True, [*self.started]
        for worker in workers:
            self.dismiss(worker)
        await asyncio.gather(*(worker.wait() for worker in workers))
