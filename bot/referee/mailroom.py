"""The outbox, as whoever delivers it sees it."""

import logging
import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.messages import Post
from bot.store import boards, formats, outbox
from bot.store.boards import Address as Address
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
    board: list[Posted]  # the channel's board before this letter
    overtaken: bool = False  # it would rewrite the board, and a new one is waiting behind it
    posted: list[Posted] = field(default_factory=list)  # the messages of its own board, once they are up

    @property
    def direct(self) -> bool:
        """Whether it is a DM, whose lane is a user and not a channel."""
        return self.row.lane != self.row.channel_id


class Owed(NamedTuple):
    """What one command or press left to deliver."""

    lanes: set[int]
    letter: Letter | None  # the next for the caller's channel, if it is theirs: that spares the courier a transaction
    new_board: bool  # one is owed to the caller's channel


def owed_by(call: Call) -> Owed:
    row = outbox.oldest(call.db, call.caller.channel) if call.caller.channel in call.lanes else None
    letter = None
    if row and row.nonce in call.sent:
        letter = Letter(row, call.sent[row.nonce], boards.live(call.db, row.lane))
    return Owed(call.lanes, letter, call.renewed)


class Mailroom:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.retired: set[Address] = set()  # struck off with the next commit, which spares each one of its own
        self.quiet = False  # no commit has done that since the last sweep

    async def lanes(self) -> dict[int, int]:
        return await self.database.run(outbox.lanes)

    async def collect(self, lane: int, delivered: Letter | None) -> Letter | None:
        """Strike off what was delivered, and hand over the oldest that is still owed."""
        retired = set(self.retired) if delivered else set()  # or it only reads, which works even on a full disk

        def job(db: Db) -> Letter | None:
            if delivered and outbox.delete(db, delivered.row) and delivered.posted:
                if delivered.post.takes_story:  # its story has moved to the new board
                    boards.empty(db, lane)
                boards.put(db, delivered.row.guild_id, lane, delivered.posted)
            boards.strike_off(db, retired)
            if not (row := outbox.oldest(db, lane)):
                return None
            letter = Letter(row, read(row), boards.live(db, lane))
            letter.overtaken = is_overtaken(db, letter)
            return letter

        letter = await self.database.run(job)
        self.forget_struck_off(retired)
        return letter

    async def is_overtaken(self, letter: Letter) -> bool:
        return await self.database.run(lambda db: is_overtaken(db, letter))

    def note_retired(self, board: Address) -> None:
        """If the note is lost in a crash, the board is only retired a second time."""
        self.retired.add(board)

    def forget_struck_off(self, saved: set[Address]) -> None:
        """Drop the notes that a commit has saved. Any that came while it was under way wait for the next."""
        if saved:
            self.retired -= saved
            self.quiet = False

    async def save_retired_if_quiet(self) -> None:
        """Strike off the retired boards at the second sweep that finds them waiting."""
        if self.quiet:
            await self.save_retired()
        self.quiet = bool(self.retired)

    async def save_retired(self) -> None:
        if retired := set(self.retired):
            with suppress(Unavailable):
                await self.database.run(lambda db: boards.strike_off(db, retired))
                self.forget_struck_off(retired)

    async def replaced_boards(self) -> list[Address]:
        """Every board that is still to be retired."""
        return await self.database.run(boards.all_replaced)

    async def replaced_board(self, address: Address) -> Posted | None:
        return await self.database.run(lambda db: boards.replaced_at(db, address))

    async def adopt(self, address: Address, stray: Posted, replaced_by: int) -> bool:
        """Record a board that was left standing as one to retire, and say whether it is one.

        It is, if the channel's board is newer, and has an id no later than `replaced_by`.
        """

        def job(db: Db) -> bool:
            current = boards.live(db, address.channel)
            if not (current and stray.id < current[0].id <= replaced_by):
                return False
            if not boards.replaced_at(db, address):
                boards.insert(db, address.guild, address.channel, stray, replaced=True)
            return True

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
        """Owe a refused letter to these lanes instead. `channel` is where it goes if they refuse it too."""

        def job(db: Db) -> None:
            if outbox.delete(db, refused.row):
                for lane in lanes:
                    replace(refused.row, id=0, lane=lane, channel_id=channel, nonce=secrets.token_hex(10)).put(db)

        await self.database.run(job)

    async def expire(self, lane: int, before: int) -> None:
        await self.database.run(lambda db: outbox.expire(db, lane, before))


def is_overtaken(db: Db, letter: Letter) -> bool:
    """Whether the letter would rewrite the board, while a new board is waiting behind it."""
    behind = outbox.unsent_board(db, letter.row.lane) if letter.post.in_place else None
    return behind is not None and not read(behind).in_place


def read(row: OutboxRow) -> Post:
    try:
        return formats.load(Post, row.post)
    except (formats.Damaged, Refusal):
        log.warning("A message owed to %s cannot be read, and a notice goes in its place", row.lane)
        return Post(story=["A message of mine was lost. /fight status shows where things stand."])
