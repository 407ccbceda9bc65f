"""The outbox, as whoever delivers it sees it."""

import logging
from dataclasses import dataclass

from bot.engine.refusal import Refusal
from bot.referee.messages import Post
from bot.store import formats, outbox
from bot.store.database import Database
from bot.store.database import Unavailable as Unavailable
from bot.store.outbox import OutboxRow
from bot.store.rows import Db

log = logging.getLogger(__name__)


@dataclass
class Letter:
    guild: int
    lane: int
    direct: bool  # the lane is a user, not a channel
    nonce: str
    post: Post


class Mailroom:
    def __init__(self, database: Database) -> None:
        self.database = database

    async def lanes(self) -> list[int]:
        return await self.database.run(outbox.lanes)

    async def collect(self, lane: int, delivered: list[str]) -> list[Letter]:
        """Strikes off what was delivered, and hands over what is still owed, oldest first."""

        def job(db: Db) -> list[Letter]:
            outbox.delete(db, lane, delivered)
            return [letter(row) for row in outbox.owed(db, lane)]

        return await self.database.run(job)

    async def divert(self, refused: Letter) -> None:
        await self.database.run(lambda db: outbox.divert(db, refused.lane, refused.nonce))

    async def expire(self, lane: int, before: int) -> None:
        await self.database.run(lambda db: outbox.expire(db, lane, before))


def letter(row: OutboxRow) -> Letter:
    try:
        post = formats.load(Post, row.post)
    except (formats.Damaged, Refusal):
        log.warning("A message owed to %s cannot be read, and a notice goes in its place", row.lane)
        post = Post(story=["A message of mine was lost. /fight status shows where things stand."])
    return Letter(row.guild_id, row.lane, row.lane != row.channel_id, row.nonce, post)
