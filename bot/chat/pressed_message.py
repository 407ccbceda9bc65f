"""What becomes of the message whose button or menu was used."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import discord

from bot.chat import callers, pages, read_back
from bot.chat.messenger import Sent
from bot.chat.pages import Page
from bot.chat.pending_edits import Edit
from bot.chat.render import SELECT
from bot.chat.responder import Responder
from bot.chat.trouble import TROUBLE
from bot.referee.call import Caller
from bot.referee.mailroom import Address, Unavailable
from bot.referee.messages import Reply

LAG = timedelta(minutes=1)  # a press this soon after a new board may have been made before the old one was retired


class PressedMessage:
    def __init__(self, message: discord.Message, caller: Caller, responder: Responder) -> None:
        self.message = message
        self.caller = caller
        self.responder = responder
        self.interaction = responder.interaction
        self.bot = self.interaction.client
        self.edits = self.bot.courier.tools.edits
        self.menu_is_stuck = self.came_from_a_menu()

    def came_from_a_menu(self) -> bool:
        """Whether a menu was used, or a private one, which could not be reset then, may have opened this form."""
        if self.interaction.type is discord.InteractionType.modal_submit:
            return self.caller.in_private and any(block.menus for block in read_back.whole(self.message).blocks)
        return dict(self.interaction.data or {}).get("component_type") == SELECT

    def board_after(self, reply: Reply) -> Page | None:
        """The public message redrawn or retired, where that is the whole of the answer."""
        if self.caller.in_private or self.bot.courier.is_refused(self.caller.channel):
            return None
        if reply.redraw:
            blocks = pages.blocks(reply.panels, self.bot.mentions.link)
            page = replace(read_back.without_controls(self.message), blocks=blocks)
            return page if page.fits() else None
        if reply.live is not None and not callers.barred_by(self.caller):
            return replace(read_back.without_controls(self.message), board=[])
        return None

    def start_edit(self, page: Page) -> Edit:
        """Answer by changing the message."""
        self.menu_is_stuck = False
        return self.edits.start(self.message.id, self.edit(page))

    async def edit(self, page: Page) -> Page | None:
        with self.responder.trying():
            if await self.responder.edit(page):
                return page
        return None

    async def reset_menu(self) -> None:
        """Redraw the message as it stands, as the first answer, if one of its menus was used.

        Until then the app goes on showing the entry that was chosen, and choosing that one again sends nothing.
        """
        if await self.needs_reset():
            await self.start_edit(read_back.whole(self.message))

    async def reset_menu_behind_form(self) -> None:
        """The same, once a form has been the answer. Only a public message can still be reached then."""
        if not self.caller.in_private and await self.needs_reset():
            await self.edits.start(self.message.id, self.redraw_in_channel())

    async def needs_reset(self) -> bool:
        if self.menu_is_stuck:
            with suppress(Unavailable):  # a board that has been replaced must not be brought back
                mailroom = self.bot.referee.mailroom
                return self.caller.in_private or await mailroom.is_current(self.caller.channel, self.message.id)
        return False

    async def redraw_in_channel(self) -> Page | None:
        messenger = self.bot.courier.tools.messenger
        with suppress(*TROUBLE):
            return (await messenger.edit(self.caller.channel, self.message.id, read_back.whole(self.message))).page
        return None

    async def retire_if_stray(self) -> None:
        """Retire the message if it still shows a board that was replaced long ago."""
        page = read_back.without_controls(self.message)
        if page.board and not self.caller.in_private:
            address = Address(self.caller.guild, self.caller.channel, self.message.id)
            long_ago = discord.utils.time_snowflake(self.interaction.created_at - LAG)
            await self.bot.courier.tidier.adopt(address, Sent(self.message.id, page).as_board(), long_ago)
