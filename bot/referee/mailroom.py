"""The outbox, as whoever delivers it sees it."""

import logging
import secrets
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.messages import Post
from bot.store import boards, formats, outbox
from bot.store.boards import Posted as Posted
from bot.store.database import Database
from bot.store.database import Unavailable as Unavailable
from bot.store.outbox import OutboxRow
from bot.store.rows import Db

log = logging.getLogger(__name__)
RECENT = 5  # messages shown to someone who cannot see them in the channel


@dataclass
class Letter:
    row: OutboxRow
    post: Post
    board: list[Posted]  # the channel's board as it stands: whoever delivers a new one puts that here

    @property
    def direct(self) -> bool:
        """Its lane is a user, not a channel."""
        return self.row.lane != self.row.channel_id


class Owed(NamedTuple):
    lanes: set[int]
    letter: Letter | None  # the next for the caller's channel, if it is theirs: that spares the courier a transaction


def owed_by(call: Call) -> Owed:
    row = outbox.oldest(call.db, call.caller.channel) if call.caller.channel in call.lanes else None
    if row and row.nonce in call.sent:
        return Owed(call.lanes, Letter(row, call.sent[row.nonce], boards.live(call.db, row.lane)))
    return Owed(call.lanes, None)


class Mailroom:
    def __init__(self, database: Database) -> None:
        self.database = database

    async def lanes(self) -> dict[int, int]:
        return await self.database.run(outbox.lanes)

    async def collect(self, lane: int, delivered: Letter | None) -> Letter | None:
        """Strikes off what was delivered, and hands over the oldest that is still owed."""

        def job(db: Db) -> Letter | None:
            if delivered and outbox.delete(db, delivered.row) and delivered.post.has_board:
                boards.put(db, delivered.row.guild_id, lane, delivered.board)
            row = outbox.oldest(db, lane)
            return Letter(row, read(row), boards.live(db, lane)) if row else None

        return await self.database.run(job)

    async def is_current(self, lane: int, message: int) -> bool:
        return await self.database.run(lambda db: boards.is_current(db, lane, message))

    async def note_files(self, lane: int, message: Posted) -> None:
        await self.database.run(lambda db: boards.note_files(db, lane, message))

    async def owed(self, lane: int) -> Post:
        """The latest news that the channel has not had, with the newest board."""

        def job(db: Db) -> Post:
            post = read(row) if (row := outbox.newest_board(db, lane)) else Post()
            post.story = [line for row in outbox.newest(db, lane, RECENT) for line in read(row).story]
            return post

        return await self.database.run(job)

    async def forward(self, refused: Letter, lanes: list[int], channel: int | None) -> None:
        """Owes it elsewhere instead."""

        def job(db: Db) -> None:
            if outbox.delete(db, refused.row):
                for lane in lanes:
                    replace(refused.row, id=0, lane=lane, channel_id=channel, nonce=secrets.token_hex(10)).put(db)

        await self.database.run(job)

    async def expire(self, lane: int, before: int) -> None:
        await self.database.run(lambda db: outbox.expire(db, lane, before))


def read(row: OutboxRow) -> Post:
    try:
        return formats.load(Post, row.post)
    except (formats.Damaged, Refusal):
        log.warning("A message owed to %s cannot be read, and a notice goes in its place", row.lane)
        return Post(story=["A message of mine was lost. /fight status shows where things stand."])
