"""The ways to answer one interaction: a message, an edit, a form, or a promise of one of them."""

import asyncio
import contextlib
import logging
from collections.abc import Iterator
from dataclasses import replace

import discord

from bot.chat import render, trouble
from bot.chat.pages import Page
from bot.chat.services import Interaction
from bot.chat.trouble import EXPIRED, TROUBLE, cause_of, code_of, is_rejection, status_of

log = logging.getLogger(__name__)

QUICK_UPLOAD = 256 << 10  # bytes. More might not arrive within Discord's three seconds.
TOO_SLOW = "I was too slow to open that form. Press the button again."


class Responder:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.response = interaction.response
        self.deferral: asyncio.Task[None] | None = None
        self.placeholder = False  # a private answer is up, which the next one replaces
        self.expired = False

    @contextlib.contextmanager
    def trying(self) -> Iterator[None]:
        """Log a failure to answer, and go on. What was decided is saved, and its public message is still owed."""
        try:
            yield
        except TROUBLE as error:
            self.expired = code_of(error) == EXPIRED
            log.warning("Could not answer in channel %s (%s)", self.interaction.channel_id, cause_of(error))

    def start_deferring(self) -> None:
        """Promise an answer. For a command, Discord then shows that the bot is thinking."""
        if not self.response.is_done() and (not self.deferral or self.deferral.done()):
            self.deferral = asyncio.create_task(self.send_deferral())

    async def send_deferral(self) -> None:
        with self.trying():
            await self.response.defer(ephemeral=True)
            self.placeholder = not self.interaction.message

    async def finish_deferring(self) -> None:
        """Wait for any deferral that is under way, since an answer takes another route once it has been promised."""
        if self.deferral:
            await self.deferral

    async def defer(self) -> None:
        self.start_deferring()
        await self.finish_deferring()

    async def tell(self, pages: list[Page], *, public: bool = False) -> None:
        """Answer with new messages. Where Discord rejects one, say why in private, with as much of it as can go."""
        if not public and sum(len(file.data) for page in pages for file in page.files) > QUICK_UPLOAD:
            self.start_deferring()
        await self.finish_deferring()
        if self.expired:
            return
        if self.placeholder and public:
            await self.send(Page(["That took me a moment. The answer is in the channel."]))
        for page in pages:
            try:
                await self.send(page, public=public)
            except TROUBLE as error:
                slow_upload = isinstance(error, TimeoutError) and page.files
                if not (slow_upload or is_rejection(error, uploading=bool(page.files))):
                    raise
                await self.explain(error, page)

    async def send(self, page: Page, *, public: bool = False) -> None:
        view = render.Drawn(page)
        files = render.uploads(page)
        if self.placeholder:
            await self.interaction.edit_original_response(view=view, attachments=files)
            self.placeholder = False
        elif self.response.is_done():
            await self.interaction.followup.send(view=view, files=files, ephemeral=not public)
        else:
            await self.response.send_message(view=view, files=files, ephemeral=not public)

    async def explain(self, error: Exception, rejected: Page) -> None:
        text = "Discord rejected an answer in channel %s (%s); giving a plainer one"
        log.warning(text, self.interaction.channel_id, cause_of(error))
        reason = f"⚠️ {reason_for(error, uploading=bool(rejected.files))}"
        try:
            await self.send(replace(rejected, story=[*rejected.story, reason], files=[]))
        except TROUBLE as second:
            if not is_rejection(second):
                raise
            await self.send(Page([reason]))

    async def open_form(self, form: discord.ui.Modal) -> None:
        await self.finish_deferring()
        if self.response.is_done():  # a form can only be the first answer
            await self.tell([Page([TOO_SLOW])])
            return
        try:
            await self.response.send_modal(form)
        except TROUBLE as error:
            if not is_rejection(error):
                raise
            await self.explain(error, Page())

    async def edit(self, page: Page) -> bool:
        """Change the message whose button was pressed, or delete it if nothing is left. Say whether that worked."""
        await self.finish_deferring()
        edit = self.interaction.edit_original_response if self.response.is_done() else self.response.edit_message
        try:
            if page == Page():
                await self.defer()
                await self.interaction.delete_original_response()
            else:
                await edit(view=render.Drawn(page), attachments=render.attachments(page))
        except discord.HTTPException as error:  # it may have been deleted, or be in an archived thread
            if error.code == EXPIRED:
                raise
            log.warning("Could not edit a pressed message in %s (%s)", self.interaction.channel_id, cause_of(error))
            return False
        return True


def reason_for(error: Exception, *, uploading: bool) -> str:
    """Why Discord rejected an answer, and what to do, in no more words than a full page has room for."""
    if code_of(error) == trouble.UPLOADS_LIMITED:
        return "Discord has limited uploads in this server, so I cannot attach the file. Ask again once that is lifted."
    if code_of(error) == trouble.AUTOMOD:
        return "This server's AutoMod blocked my answer. Reword what you typed, or ask a moderator."
    if code_of(error) == trouble.TOO_LARGE or status_of(error) == 413:
        return "The file is too large for Discord to take here. Ask for less at once."
    if isinstance(error, TimeoutError):
        return "The file took too long to reach Discord. Nothing is lost, so ask again."
    if uploading and status_of(error) == 403:
        return "I cannot attach the file here. A server manager can grant me **Attach Files**."
    return f"Discord rejected my answer (error {code_of(error)}). Nothing is lost. If it recurs, tell the host."
