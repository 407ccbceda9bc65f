"""Pictures, drawn by a worker so that Pillow never enters the bot's own process."""

import asyncio
import json
import logging
from weakref import WeakKeyDictionary

from bot import workers
from bot.referee.messages import Picture

log = logging.getLogger(__name__)
PATIENCE, AT_ONCE = 10, 2
EASELS: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore] = WeakKeyDictionary()


async def draw(picture: Picture) -> bytes | None:
    """A PNG, or None if it cannot be had soon: the text is complete without it."""
    easels = EASELS.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(AT_ONCE))
    try:
        async with asyncio.timeout(PATIENCE), easels:
            return await workers.run(
                "bot.pictures.painter", picture.kind, given=json.dumps(picture.data), patience=PATIENCE
            )
    except OSError as error:
        log.warning("A picture was not drawn: %r", error)
        return None
