"""Starting workers, taking turns at them, and letting them go."""

import asyncio
import os
import subprocess
import sys
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot.engine.refusal import Refusal
from bot.workers import HEADER, frame

HOME = Path(__file__).parents[2]  # `python -m` looks in its working folder first, where a host may keep another bot.py
STAY = 60  # seconds that an idle worker is kept: starting one costs more than most answers do
NICENESS = 15  # presses come first


class Busy(Refusal):
    """The pool takes no more requests just now, from this server or from anyone."""


class Pool:
    """Up to `most` workers. A request may wait `patience` seconds for its turn, and as long again for its answer."""

    def __init__(self, *, most: int = 1, patience: float, longest_line: int = 50) -> None:
        self.patience = patience
        self.longest_line = longest_line  # each request in it holds a fight or a message in memory
        self.free = asyncio.Semaphore(most)
        self.line: list[int | None] = []  # the server of each request that is waiting or being answered
        self.started: set[Process] = set()
        self.idle_since: dict[Process, float] = {}
        self.closed = False

    async def run(self, function: str, request: bytes, *, server: int | None = None) -> bytes:
        """Call `function`, named as "module:name", in a worker.

        Raises Busy if the request cannot join the line, and OSError if the worker fails or is late.
        Cancelling this ends the worker.
        """
        async with self.turn(server):
            return await self.call(function, request)

    @asynccontextmanager
    async def turn(self, server: int | None) -> AsyncIterator[None]:
        """Wait for a free worker. The line is of limited length, and a server has one place in it."""
        if server is not None and server in self.line:
            raise Busy("I am already working on something for this server, one at a time. Ask again in a few seconds.")
        if len(self.line) >= self.longest_line:
            raise Busy("I have too much to work out just now. Ask again in a few seconds.")
        self.line.append(server)
        try:
            async with asyncio.timeout(self.patience):
                await self.free.acquire()
            try:
                yield
            finally:
                self.free.release()
        finally:
            self.line.remove(server)

    async def call(self, function: str, request: bytes) -> bytes:
        worker = await self.hire(function)
        try:
            async with asyncio.timeout(self.patience):
                answer = await exchange(worker, function, request)
        except BaseException:
            self.dismiss(worker)  # or its late answer would go to the next request
            raise
        self.idle_since[worker] = time.monotonic()
        return answer

    async def prepare(self, function: str) -> None:
        """Have a worker ready for a request that is soon to come."""
        if self.free.locked():
            return
        with suppress(OSError):  # that request will meet the same error, and report it
            async with self.free:
                worker = await self.hire(function)
                self.idle_since[worker] = time.monotonic()

    async def hire(self, function: str) -> Process:
        """The worker that was used last, or else a new one."""
        while self.idle_since:
            worker, _ = self.idle_since.popitem()
            if worker.returncode is None:
                return worker
        if self.closed:
            raise ChildProcessError("the bot is stopping")
        worker = await start_worker(function)
        self.started = {worker, *(each for each in self.started if each.returncode is None)}
        return worker

    def tick(self) -> None:
        """Let go of the workers that have been idle for too long."""
        now = time.monotonic()
        for worker, since in list(self.idle_since.items()):
            if now - since > STAY:
                self.dismiss(worker)

    def dismiss(self, worker: Process) -> None:
        self.idle_since.pop(worker, None)
        with suppress(ProcessLookupError):
            worker.kill()

    async def close(self) -> None:
        """End every worker. Whoever is waiting for an answer is told that there is none."""
        self.closed = True
        workers = list(self.started)
        for worker in workers:
            self.dismiss(worker)
        await asyncio.gather(*(worker.wait() for worker in workers))


async def start_worker(function: str) -> Process:
    """Start a process of low priority, in a group of its own so that Ctrl-C reaches only the bot."""
    windows_flags = 0
    if sys.platform == "win32":
        windows_flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    worker = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.workers", function),
        stdin=PIPE,
        stdout=PIPE,
        limit=sys.maxsize,  # or the pipe of one dismissed in mid-answer would never be read to its end
        env={name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"},
        cwd=HOME,
        process_group=0,  # Windows ignores this
        creationflags=windows_flags,
    )
    if sys.platform != "win32":
        with suppress(OSError):  # a sandbox may forbid it
            os.setpriority(os.PRIO_PROCESS, worker.pid, os.getpriority(os.PRIO_PROCESS, 0) + NICENESS)
    return worker


async def exchange(worker: Process, function: str, request: bytes) -> bytes:
    """Send one request, and read its answer."""
    assert worker.stdin and worker.stdout
    worker.stdin.write(frame(function.encode()) + frame(request))
    try:
        length = int.from_bytes(await worker.stdout.readexactly(HEADER))
        return await worker.stdout.readexactly(length)
    except asyncio.IncompleteReadError:
        raise ChildProcessError(f"{function} ended without an answer") from None
