"""Pictures, drawn by a worker so that Pillow never enters the bot's own process."""

import logging

from bot.referee.messages import Picture
from bot.workers.pool import Busy, Pool

log = logging.getLogger(__name__)
PAINT = "bot.pictures.painter:paint"


class PicturePool(Pool):
    """Pictures have a worker of their own, so that none waits behind a fight's odds."""

    def __init__(self) -> None:
        super().__init__(patience=10, longest_line=10)

    async def warm_up(self) -> None:
        await self.prepare(PAINT)

    async def draw(self, picture: Picture) -> bytes | None:
        """A PNG, or None if it cannot be had soon: the text is complete without it."""
        try:
            return await self.run(PAINT, picture.model_dump_json().encode())
        except Busy:
            return None
        except OSError as error:
            log.warning("A picture was not drawn: %r", error)
            return None
