"""Pictures, drawn by a worker so that Pillow never enters the bot's own process."""

import asyncio
import logging

from bot.referee.messages import Picture
from bot.workers.pool import Pool

log = logging.getLogger(__name__)
PATIENCE = 10  # seconds


class PicturePool(Pool):
    def __init__(self) -> None:
        super().__init__("bot.pictures.painter:paint", patience=PATIENCE)

    async def draw(self, picture: Picture) -> bytes | None:
        """A PNG, or None if it cannot be had soon: the text is complete without it."""
        try:
            async with asyncio.timeout(PATIENCE):  # its turn included
                return await self.ask(picture.model_dump_json())
        except OSError as error:
            log.warning("A picture was not drawn: %r", error)
            return None
