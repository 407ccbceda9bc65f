"""Retiring the boards that newer ones have replaced. It works beside the lanes, so no message ever waits for it."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot.chat.backoff import Hold
from bot.chat.courier_tools import CourierTools
from bot.chat.messenger import Sent, remains_of
from bot.chat.pages import Page
from bot.chat.pending_edits import Edit, have_retired
from bot.chat.request_budget import Spent
from bot.chat.trouble import TROUBLE, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, cause_of, code_of, is_refusal, is_rejection
from bot.referee.mailroom import Address, Posted, Unavailable

log = logging.getLogger(__name__)

PATIENCE = 2  # seconds that an old board stays up for the sake of an edit that is under way
LOOK_BACK = 50  # messages, among which a board's first copy is looked for
OUT_OF_DATE = "-# This board is out of date. /fight log tells what happened."


class Tidier:
    def __init__(self, tools: CourierTools) -> None:
        self.tools = tools
        self.tasks: dict[Address, asyncio.Task[None]] = {}
        self.holds: dict[Address, Hold] = {}
        self.has_caught_up = False  # with what the last run of the bot left

    def take_over(self, address: Address, story: str) -> None:
        """Retire a board that has just been saved as replaced, unless a press's answer has already done so."""
        if have_retired(self.tools.edits.to(address.message), story):
            self.tools.mailroom.note_retired(address)
        else:
            self.start(address, story)

    def start(self, address: Address, story: str | None = None) -> None:
        """Retire a board that is saved as replaced. An edit under way that leaves only `story` will do instead."""
        if address not in self.tasks:
            edits = self.tools.edits.to(address.message)
            self.tasks[address] = self.tools.start_errand(self.tidy(address, edits, story))

    async def sweep(self) -> None:
        """Try again those whose wait is over, as far as the budget allows."""
        if not self.has_caught_up:
            for address in await self.tools.mailroom.replaced_boards():
                self.holds.setdefault(address, Hold(address.guild))
            self.has_caught_up = True
        now = self.tools.clock()
        for address, hold in self.holds.items():
            if address not in self.tasks and not hold.is_in_force(now):
                with suppress(Spent):
                    self.tools.budget.spend(address.guild, 1, unasked=True)
                    self.start(address)

    def release(self, guild: int, channel: int | None = None) -> None:
        """Let the next sweep try what was refused in the server, or in that one channel of it."""
        for address, hold in self.holds.items():
            if address.guild == guild and channel in (None, address.channel) and hold.refused:
                hold.lift()

    async def finished_with(self, address: Address) -> None:
        if address in self.tasks:
            await asyncio.wait([self.tasks[address]])

    async def tidy(self, address: Address, edits: list[Edit], story: str | None) -> None:
        try:
            await self.outlast(edits, address)
            if story is None or not have_retired(edits, story):
                await self.retire(address)
        except (*TROUBLE, Unavailable) as error:
            hold = self.holds.setdefault(address, Hold(address.guild))
            wait = hold.lengthen(self.tools.clock(), refused=is_refusal(error))
            text = "An old board in %s cannot be retired (%s); trying again in %s s"
            log.warning(text, address.channel, cause_of(error), wait)
        else:
            self.holds.pop(address, None)
            self.tools.mailroom.note_retired(address)
        finally:
            del self.tasks[address]

    async def outlast(self, edits: list[Edit], address: Address) -> None:
        """Wait for edits that could bring the board back. If they are slow, retire it in the meantime too."""
        if not edits:
            return
        _, slow = await asyncio.wait(edits, timeout=PATIENCE)
        if slow:
            with suppress(*TROUBLE, Unavailable):
                await self.retire(address)
            await asyncio.wait(slow)

    async def retire(self, address: Address) -> None:
        """Leave the message with its story and its files, or delete it if it has neither."""
        if not (board := await self.tools.mailroom.replaced_board(address)):  # read now: it may have gained a picture
            return
        try:
            if board.story or board.files:
                await self.strip(address, remains_of(board))
            else:
                await self.tools.messenger.delete(address.channel, address.message)
        except TROUBLE as error:
            if code_of(error) not in (UNKNOWN_MESSAGE, UNKNOWN_CHANNEL):
                raise

    async def strip(self, address: Address, remains: Page) -> None:
        try:
            remains = await self.tools.messenger.with_file_ids(address.channel, address.message, remains)
        except TROUBLE as error:
            if not is_rejection(error):
                raise
            log.warning("Cannot learn which files an old board in %s has (%s)", address.channel, cause_of(error))
        for page, keeping in less_and_less(remains):
            try:
                await self.tools.messenger.edit(address.channel, address.message, page)
                return
            except TROUBLE as error:
                if not is_rejection(error):
                    raise
                text = "Discord would not retire a board in %s with %s (%s)"
                log.warning(text, address.channel, keeping, cause_of(error))

    async def adopt(self, address: Address, stray: Posted, replaced_by: int) -> None:
        """Retire a board that the bot had lost track of, if one with an id up to `replaced_by` has replaced it."""
        with suppress(Unavailable):
            if await self.tools.mailroom.adopt(address, stray, replaced_by):
                self.start(address)

    async def find_copies(self, guild: int, channel: int, sent: list[Sent], after: int) -> None:
        """Look among the messages since `after` for an earlier try at sending this board, whose reply never came."""
        try:
            earlier = await self.tools.messenger.own_before(channel, sent[0].id, LOOK_BACK)
        except TROUBLE as error:
            log.info("Cannot look for a second board in %s (%s)", channel, cause_of(error))
            return
        stories = {each.as_board().story for each in sent}
        for message in earlier:
            stray = message.as_board()
            is_copy = stray.story in stories and bool(message.page.board or message.page.blocks)
            if message.id > after and (is_copy or message.page.board):
                remains = Posted(stray.id, "", {}, {}) if is_copy else stray
                await self.adopt(Address(guild, channel, message.id), remains, sent[-1].id)


def less_and_less(remains: Page) -> Iterator[tuple[Page, str]]:
    """The ways to leave a retired message, best first, each with what it keeps."""
    documents = [file for file in remains.files if not file.alt]
    if remains.files:
        yield remains, "its files"
    if documents and documents != remains.files:
        yield replace(remains, files=documents), "its files less the pictures"
    if remains.story:
        yield Page(remains.story), "its story alone"
    yield Page([OUT_OF_DATE]), "a bare note"
