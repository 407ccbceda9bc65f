"""The ways to answer one interaction: a message, an edit, a form, or a promise of one of them."""

import asyncio
import contextlib
import logging
from collections.abc import Iterator

import discord

from bot.chat import render
from bot.chat.callers import Interaction
from bot.chat.pages import Page
from bot.chat.trouble import EXPIRED, TROUBLE, cause_of

log = logging.getLogger(__name__)


class Responder:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.response = interaction, interaction.response
        self.deferring = asyncio.Lock()
        self.placeholder = False  # a private answer is up, which the next one replaces

    @contextlib.contextmanager
    def trying(self) -> Iterator[None]:
        """What was decided is saved, and its public message is owed, whether or not the answer gets through."""
        try:
            yield
        except TROUBLE as error:
            log.warning("Could not answer in channel %s (%s)", self.interaction.channel_id, cause_of(error))

    async def defer(self) -> None:
        """For a command, Discord then shows that the bot is thinking."""
        async with self.deferring:  # a slow first try must not be joined by a second
            if not self.response.is_done():
                with self.trying():
                    await self.response.defer(ephemeral=True)
                    self.placeholder = not self.interaction.message

    async def tell(self, pages: list[Page], *, public: bool = False) -> None:
        if self.placeholder and public:
            await self.tell([Page(["That took me a moment. The answer is in the channel."])])
        for page in pages:
            view, files = render.Drawn(page), render.files(page)
            if self.placeholder:
                self.placeholder = False
                await self.interaction.edit_original_response(view=view, attachments=files)
            elif self.response.is_done():
                await self.interaction.followup.send(view=view, files=files, ephemeral=not public)
            else:
                await self.response.send_message(view=view, files=files, ephemeral=not public)

    async def edit(self, page: Page, *, keep_files: bool = False) -> bool:
        """Changes the message whose button was pressed, or deletes it if nothing is left. Says whether it could."""
        edit = self.interaction.edit_original_response if self.response.is_done() else self.response.edit_message
        try:
            if page == Page():
                await self.defer()
                await self.interaction.delete_original_response()
            else:
                await edit(
                    view=render.Drawn(page), attachments=discord.utils.MISSING if keep_files else render.files(page)
                )
        except discord.HTTPException as error:  # it may have been deleted, or be in an archived thread
            if error.code == EXPIRED:
                raise
            return False
        return True
