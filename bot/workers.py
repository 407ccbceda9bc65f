"""Heavy work runs in a process that lives for one answer, so the bot keeps neither its memory nor its mistakes."""

import asyncio
import os
import sys
from pathlib import Path

HOME = Path(__file__).parents[1]  # `python -m` looks in its working folder first, where a host may keep another bot.py


async def run(module: str, *arguments: str, given: str, patience: float) -> bytes:
    """Its standard output. Raises OSError if it fails or is late; cancelling this ends it."""
    worker = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", module, *arguments),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env={name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"},
        cwd=HOME,
        process_group=0,  # so that Ctrl-C reaches only the bot, which then ends it
    )
    try:
        if hasattr(os, "setpriority"):
            os.setpriority(os.PRIO_PROCESS, worker.pid, os.getpriority(os.PRIO_PROCESS, 0) + 15)  # presses come first
        async with asyncio.timeout(patience):
            answer, _ = await worker.communicate(given.encode())
    finally:
        if worker.returncode is None:
            worker.kill()
            await worker.communicate(b"")  # which also closes its pipes
    if worker.returncode:
        raise ChildProcessError(f"{module} ended with status {worker.returncode}")
    return answer
