"""While all is well the bot keeps touching a file beside its database, and `fracas health` looks at that file's age."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

from bot.chat.client import Fracas

EVERY, STALE = 5, 60  # seconds


def pulse(database: Path) -> Path:
    return database.with_name(f"{database.name}.alive")


def is_alive(database: Path) -> bool:
    try:
        return abs(time.time() - pulse(database).stat().st_mtime) < STALE
    except OSError:
        return False


def is_connected(bot: Fracas) -> bool:
    return bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())


async def beat(bot: Fracas) -> None:
    ticks = bot.ticks
    try:
        while True:
            await asyncio.sleep(EVERY)
            if bot.ticks > ticks and is_connected(bot):
                with suppress(OSError):  # then the check fails, as it should
                    pulse(bot.database).touch()
            ticks = bot.ticks
    finally:
        with suppress(OSError):
            pulse(bot.database).unlink()
