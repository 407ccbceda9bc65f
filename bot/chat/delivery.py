"""Getting one letter onto Discord, and leaving its channel with one board."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import discord

from bot.chat import pages, render
from bot.chat.pages import File, Page
from bot.chat.trouble import TROUBLE, UNKNOWN_MESSAGE, cause_of, code_of, is_refusal, is_rejection
from bot.engine.markup import raw
from bot.referee.mailroom import Letter, Posted, Unavailable

if TYPE_CHECKING:
    from bot.chat.courier import Courier

log = logging.getLogger(__name__)
SUSPECT = 2  # after so many answers of 500, the fault may lie with the message
UNATTACHED = "-# The log could not be attached; I may lack Attach Files here. /fight log has it."
REJECTED = "-# Discord rejected a message of mine. /fight log tells what happened; /fight status, who is up."


class Delivery:
    """It remembers how far it got, so that another attempt carries on from there."""

    def __init__(self, courier: "Courier", letter: Letter) -> None:
        self.courier, self.letter, self.post = courier, letter, letter.post
        self.place = courier.client.get_partial_messageable(letter.row.lane)
        self.old = letter.board if letter.post.has_board else []
        self.unsent: list[Page] | None = None
        self.sent: list[tuple[int, Page]] = []
        self.server_errors = 0
        self.tried = self.done = False

    async def attempt(self) -> None:
        if self.unsent is None:
            self.unsent = await self.prepare()
        if self.post.in_place and not self.sent and len(self.old) == len(self.unsent):
            await self.rewrite(self.unsent)
        while self.unsent:
            await self.send(self.unsent[0], f"{self.letter.row.nonce}{len(self.unsent) - 1}")
            del self.unsent[0]
        while self.old and self.sent:
            await self.retire(self.old[0])
            self.old = self.old[1:]
        if self.sent:
            self.letter.board = [posted(message, page) for message, page in self.sent[:-1] if page.board]
            self.letter.board.append(posted(*self.sent[-1]))

    async def prepare(self) -> list[Page]:
        post, client = self.post, self.courier.client
        if post.in_place:
            story = [raw(line) for each in self.old for line in each.story.splitlines()]
            post = post.model_copy(update={"story": [*story, *post.story]})
            self.old = [Posted(each.id, "", {}) for each in self.old]  # if it must be posted anew, the story moves
        return pages.paginate(post, client.mentions.link, await client.attachments.documents(post))

    def spend(self) -> None:
        """On a message, and on what comes with it: opening a DM, retiring a board, adding a picture."""
        row = self.letter.row
        extras = [extra for extra in (self.letter.direct, self.old, self.post.pictures) if extra]
        self.courier.pace.spend(row.guild_id, 1 + len(extras), unasked=row.lane in self.courier.unasked)

    def may_be_too_large(self, error: Exception, page: Page) -> bool:
        """Discord answers 500 to a message that is too large, and a slow line times out on a large file."""
        if getattr(error, "status", 0) == 500 or (isinstance(error, TimeoutError) and page.files):
            self.server_errors += 1
            return self.server_errors > SUSPECT
        return False

    async def rewrite(self, unsent: list[Page]) -> None:
        """If the message has been deleted, or may not be edited, the pages stay unsent."""
        for old, page in zip(self.old, unsent, strict=True):
            self.spend()
            await self.courier.edits.settled(old.id)
            try:
                await self.edit(old.id, page)
            except TROUBLE as error:
                if is_refusal(error) or self.may_be_too_large(error, page):
                    return
                raise
        self.sent = [(old.id, page) for old, page in zip(self.old, unsent, strict=True)]
        self.old, self.unsent = [], []

    async def send(self, page: Page, nonce: str) -> None:
        """A message that Discord will never take must not block those behind it."""
        client, channel, failure = self.courier.client, self.place.id, None
        self.spend()
        if self.letter.direct:
            channel = (await client.create_dm(discord.Object(channel))).id
        for form in plainer(page):
            try:
                message = await client.http.send_message(channel, params=render.message(form, nonce, self.post.pings))
            except TROUBLE as error:
                if self.may_be_too_large(error, form):
                    failure = error
                elif not is_rejection(error) and not (isinstance(error, discord.Forbidden) and form.files):
                    raise
                log.warning("Discord rejected a message (%s); trying a plainer one", cause_of(error))
            else:
                self.sent.append((int(message["id"]), form))
                return
        if failure:  # even the plainest, so Discord is down
            self.server_errors = 0
            raise failure

    async def retire(self, old: Posted) -> None:
        """The last board's message keeps its story and its files, or goes if it has neither."""
        if await self.courier.edits.settled(old.id) == old.story:
            return
        message, files = self.place.get_partial_message(old.id), [File(*each) for each in old.files.items()]
        try:
            if old.story or files:
                await message.edit(view=render.Drawn(Page(old.story.splitlines(), files=files)))
            else:
                await message.delete()
        except TROUBLE as error:
            if files and is_rejection(error):
                await self.retire(old._replace(files={}))
            elif not (is_refusal(error) or self.may_be_too_large(error, Page())):
                raise
            elif code_of(error) != UNKNOWN_MESSAGE:
                log.warning("The last board in %s cannot be retired (%s)", self.place.id, cause_of(error))

    async def illustrate(self) -> None:
        """Pictures join a message that is already up, so that no one waits for them."""
        message, page = self.sent[-1]
        mailroom = self.courier.mailroom
        if UNATTACHED in page.story:
            return
        if not (drawn := await self.courier.client.attachments.illustrations(self.post)):
            return
        page = replace(page, files=[*drawn, *page.files])
        with suppress(*TROUBLE, Unavailable):
            if self.post.has_board and not await mailroom.is_current(self.place.id, message):
                await self.courier.idle(self.place.id)  # play has moved on, and the lane is retiring this board
                if await mailroom.is_current(self.place.id, message):  # or it has rewritten it
                    return
                page = Page(page.story, files=page.files)
            await self.edit(message, page)
            await mailroom.note_files(self.place.id, posted(message, page))

    async def edit(self, message: int, page: Page) -> None:
        async def request() -> None:
            await self.place.get_partial_message(message).edit(view=render.Drawn(page), attachments=render.files(page))

        edit = asyncio.create_task(request())
        with self.courier.edits.editing(message, edit):
            await edit


def posted(message: int, page: Page) -> Posted:
    return Posted(message, "\n".join(page.story), {file.name: file.alt for file in page.files})


def plainer(page: Page) -> Iterator[Page]:
    yield page
    if page.files:
        yield (page := replace(page, files=[], story=[*page.story, UNATTACHED]))
    if any(block.menus for block in page.blocks):
        yield (page := replace(page, blocks=[*map(pages.terse, page.blocks)]))
    if page.board or page.blocks:
        yield replace(page, story=[REJECTED] if page.story else [])
    yield Page(story=[REJECTED], plain=page.plain)
