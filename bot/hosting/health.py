"""While all is well the bot keeps touching a file beside its database, and `fracas health` looks at that file's age."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

from bot.chat.client import Fracas

EVERY = 5  # seconds
STALE = 60


def pulse_file(database: Path) -> Path:
    return database.with_name(f"{database.name}.alive")


def is_alive(database: Path) -> bool:
    try:
        return abs(time.time() - pulse_file(database).stat().st_mtime) < STALE
    except OSError:
        return False


def is_connected(bot: Fracas) -> bool:
    return bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())


async def beat(bot: Fracas) -> None:
    """Keep touching the file while the timers and the gateway run, and remove it when cancelled."""
    ticks = bot.ticks
    try:
        while True:
            await asyncio.sleep(EVERY)
            if bot.ticks > ticks and is_connected(bot):
                with suppress(OSError):  # then the check fails, as it should
                    pulse_file(bot.database).touch()
            ticks = bot.ticks
    finally:
        with suppress(OSError):
            pulse_file(bot.database).unlink()
