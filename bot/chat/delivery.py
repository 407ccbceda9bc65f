"""Getting one letter onto Discord."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import timedelta

import discord

from bot.chat import pages
from bot.chat.courier_tools import CourierTools
from bot.chat.messenger import Sent
from bot.chat.pages import Page
from bot.chat.pending_edits import Edit
from bot.chat.trouble import TROUBLE, cause_of, is_rejection, status_of
from bot.engine.markup import raw
from bot.referee.mailroom import Letter, Posted

log = logging.getLogger(__name__)

SUSPECT = 2  # after so many answers of 500, the fault may lie with the message
PATIENCE = 3  # seconds for rewriting a board, after which it is posted anew
FREELY_EDITED = timedelta(minutes=59)  # Discord limits the edits to a message that is over an hour old
UNATTACHED = "-# Discord refused the log: I lack Attach Files here, or uploads are limited. /fight log has it."
REJECTED = "-# Discord rejected a message of mine. /fight log tells what happened; /fight status, who is up."


class Delivery:
    """One letter's way to Discord. It remembers how far it got, so that another attempt carries on from there."""

    def __init__(self, tools: CourierTools, letter: Letter, is_unasked: Callable[[int], bool]) -> None:
        self.tools = tools
        self.letter = letter
        self.post = letter.post
        self.is_unasked = is_unasked  # whether no one is waiting on a lane
        self.old = letter.board if letter.post.has_board else []
        self.unsent: list[Page] | None = None
        self.sent: list[Sent] = []
        self.server_errors = 0
        self.may_rewrite = letter.post.in_place
        self.overtaken = asyncio.Event()  # by a newer board
        self.tried = False
        self.done = False

    def replaced(self) -> list[Posted]:
        """The boards that are to be retired, now that this letter's is up."""
        posted = {each.id for each in self.letter.posted}
        replaced = [each for each in self.old if each.id not in posted] if posted else []
        return [Posted(each.id, "", {}, {}) for each in replaced] if self.post.takes_story else replaced

    def give_up_rewriting(self) -> None:
        """Post the letter anew, without starting an edit or waiting for one."""
        self.may_rewrite = False

    def make_way(self) -> None:
        """Stop waiting for any edit, because a newer board is behind this one."""
        self.overtaken.set()

    def is_needless(self) -> bool:
        """Whether it only redraws a board that is about to be replaced, and none of it can have been posted."""
        return self.overtaken.is_set() and self.may_rewrite and not (self.post.story or self.post.pings)

    async def attempt(self) -> None:
        if self.may_rewrite:
            await self.rewrite()
        if self.is_needless():
            self.unsent = []
        self.may_rewrite = False
        if self.unsent is None:
            self.unsent = await self.paginate(under_old_story=self.post.takes_story)
        while self.unsent:
            await self.send(self.unsent[0], f"{self.letter.row.nonce}{len(self.unsent) - 1}")
            del self.unsent[0]
        if self.sent and self.post.has_board:
            self.letter.posted = [each.as_board() for each in self.sent if each.page.board or each is self.sent[-1]]

    async def paginate(self, *, under_old_story: bool) -> list[Page]:
        post = self.post
        if under_old_story:
            story = [raw(line) for each in self.old for line in each.story.splitlines()]
            post = post.model_copy(update={"story": [*story, *post.story]})
        return pages.paginate(post, self.tools.mentions.link, await self.tools.attachments.documents(post))

    def spend(self) -> None:
        """Count a message against the budget, with what it brings: opening a DM, retiring a board, adding a picture."""
        row = self.letter.row
        extras = [extra for extra in (self.letter.direct, self.old, self.post.pictures) if extra]
        self.tools.budget.spend(row.guild_id, 1 + len(extras), unasked=self.is_unasked(row.lane))

    async def rewrite(self) -> None:
        """Edit the post into the old board's messages, under their story. If that fails or is slow, it stays unsent."""
        unsent = await self.paginate(under_old_story=True)
        if len(unsent) != len(self.old) or not all(map(is_freely_edited, self.old)):
            return
        rewritten: list[Sent] = []
        for old, page in zip(self.old, unsent, strict=True):
            if self.overtaken.is_set():
                return
            self.spend()
            earlier = self.tools.edits.to(old.id)
            edit = self.tools.edits.start(old.id, self.edit(old.id, page, earlier))
            if not await self.succeeds_soon(edit):
                return
            rewritten.append(Sent(old.id, edit.result() or page))
        self.sent = rewritten
        self.unsent = []

    async def edit(self, message: int, page: Page, earlier: list[Edit]) -> Page | None:
        if earlier:
            await asyncio.wait(earlier)
        try:
            return (await self.tools.messenger.edit(self.letter.row.lane, message, page)).page
        except TROUBLE as error:
            log.info("Board %s cannot be rewritten (%s), so it is posted anew", message, cause_of(error))
            return None

    async def succeeds_soon(self, edit: Edit) -> bool:
        overtaken = asyncio.create_task(self.overtaken.wait())
        await asyncio.wait([edit, overtaken], timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
        overtaken.cancel()
        return edit.done() and edit.result() is not None

    async def send(self, page: Page, nonce: str) -> None:
        """Post the page, or else a plainer one: a message that Discord will never take must not block the rest."""
        self.spend()
        channel = self.letter.row.lane
        if self.letter.direct:
            channel = await self.tools.messenger.open_dm(channel)
        outage = None
        for version in plainer_and_plainer(page):
            try:
                self.sent.append(await self.tools.messenger.send(channel, version, nonce, self.post.pings))
                return
            except TROUBLE as error:
                if self.may_be_too_large(error, version):
                    outage = error
                elif not is_rejection(error, uploading=bool(version.files)):
                    raise
                log.warning("Discord rejected a message (%s); trying a plainer one", cause_of(error))
        if outage:  # even the plainest failed, so Discord is down
            self.server_errors = 0
            raise outage

    def may_be_too_large(self, error: Exception, page: Page) -> bool:
        """Count the errors that a large message earns, and say whether they are too many to be chance.

        Discord answers 500 to a message that is too large, and a slow line times out on a large file.
        """
        if status_of(error) == 500 or (isinstance(error, TimeoutError) and page.files):
            self.server_errors += 1
            return self.server_errors > SUSPECT
        return False


def is_freely_edited(board: Posted) -> bool:
    return discord.utils.utcnow() - discord.utils.snowflake_time(board.id) < FREELY_EDITED


def plainer_and_plainer(page: Page) -> Iterator[Page]:
    """The page; then without its files, its menus' notes and its story in turn; and last, a bare notice."""
    yield page
    if page.files:
        page = replace(page, files=[], story=[*page.story, UNATTACHED])
        yield page
    if any(block.menus for block in page.blocks):
        page = replace(page, blocks=[*map(pages.terse, page.blocks)])
        yield page
    if page.board or page.blocks:
        yield replace(page, story=[REJECTED] if page.story else [])
    yield Page(story=[REJECTED], plain=page.plain)
