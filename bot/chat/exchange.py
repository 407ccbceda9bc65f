"""One interaction: ask the referee, answer within Discord's three seconds, and see what is owed on its way."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.chat import forms, pages, render
from bot.chat.courier import TROUBLE, UNKNOWN_CHANNEL
from bot.chat.permissions import Who, who_may
from bot.engine import typed
from bot.engine.markup import bold, listed
from bot.engine.refusal import Refusal
from bot.referee import controls
from bot.referee.call import Call, Caller
from bot.referee.messages import Form, Post, Reply
from bot.referee.records.fight import Busy

if TYPE_CHECKING:
    from bot.chat.client import Fracas  # noqa: F401 (named only in the quoted type below)

P = ParamSpec("P")
T = TypeVar("T")
Interaction = discord.Interaction["Fracas"]
log = logging.getLogger(__name__)

PATIENCE = 1.5  # seconds before an answer is deferred
EXPIRED = 10062
APOLOGY = "Something went wrong on my side, and nothing was changed. Try again; if it recurs, tell the host."


def caller_of(interaction: Interaction) -> Caller:
    user, channel = interaction.user, interaction.channel
    return Caller(
        guild=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else 0,
        user=user.id,
        roles=tuple(role.id for role in user.roles) if isinstance(user, discord.Member) else (),
        manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
        in_private=bool(interaction.message and interaction.message.flags.ephemeral),
        private=isinstance(channel, discord.Thread) and channel.is_private(),
        forum=isinstance(channel, discord.Thread) and isinstance(channel.parent, discord.ForumChannel),
        lacking=lacking(interaction),
    )


def lacking(interaction: Interaction) -> tuple[str, ...]:
    granted = interaction.app_permissions
    needs = {"View Channel": granted.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needs["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        needs["Send Messages"] = granted.send_messages
    needs["Attach Files"] = granted.attach_files
    return tuple(name for name, held in needs.items() if not held)


class Exchange:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.bot, self.caller = interaction, interaction.client, caller_of(interaction)
        self.command = interaction.command.qualified_name if interaction.command else ""
        self.who = who_may(interaction.command) if interaction.command else Who.GM
        self.lanes: set[int] = set()
        self.control = ""
        self.retry: pages.Page | None = None
        self.defer_at, self.deferring = time.monotonic() + PATIENCE, asyncio.Lock()
        self.placeholder = False  # a private answer is up, which the next one replaces

    async def ask(self, operation: Callable[[Call], T]) -> T:
        referee = self.bot.referee
        try:
            result, self.lanes = await referee.handle(self.caller, self.command, operation, self.who)
        except Busy as busy:
            if not await self.is_gone(busy.channel):
                raise
            await referee.channel_gone(self.caller.guild, busy.channel)
            return await self.ask(operation)
        return result

    async def is_gone(self, channel: int) -> bool:
        try:
            self.bot.get_channel(channel) or await self.bot.fetch_channel(channel)
        except TROUBLE as error:
            return getattr(error, "code", 0) == UNKNOWN_CHANNEL
        return False

    async def serve(self, work: Awaitable[Reply]) -> None:
        """Whatever becomes of the work, the user gets an answer."""
        if task := asyncio.current_task():
            self.bot.exchanges.add(task)
            task.add_done_callback(self.bot.exchanges.discard)
        try:
            reply, accepted = await self.patiently(work), True
        except Refusal as refusal:
            reply, accepted = Reply([str(refusal)]), False
        except Exception:
            log.exception("%s failed in channel %s", self.command, self.caller.channel)
            reply, accepted = Reply([APOLOGY]), False
        if reply.erased:
            await self.patiently(self.bot.referee.scrub())
        with self.answering():
            if self.retry:
                await self.tell(reply, [self.retry])
            elif reply.form and not self.interaction.response.is_done():
                await self.interaction.response.send_modal(forms.Drawn(reply.form, self.control))
            elif reply.form:
                await self.tell(Reply(["I was too slow to open that form. Press the button again."]))
            elif not (accepted and await self.edit_pressed(reply)):
                await self.tell(reply)
        await self.deliver()

    async def patiently(self, work: Awaitable[T]) -> T:
        task = asyncio.ensure_future(work)
        if not (await asyncio.wait([task], timeout=max(self.defer_at - time.monotonic(), 0)))[0]:
            await self.defer()
        return await task

    @contextlib.contextmanager
    def answering(self) -> Iterator[None]:
        """What was decided is saved, and its public message is owed, whether or not the answer gets through."""
        try:
            yield
        except TROUBLE as error:
            cause = error if isinstance(error, discord.HTTPException) else type(error).__name__
            log.warning("Could not answer %s in channel %s (%s)", self.command, self.caller.channel, cause)

    async def edit_pressed(self, reply: Reply) -> bool:
        """Answers by changing the message whose button was pressed, where that is the better answer."""
        if not (message := self.interaction.message):
            return False
        if message.flags.ephemeral:
            page, *more = as_pages(reply)
            if more:
                return False
        else:
            page, prompts = render.read(message)
            if reply.redraw:
                page.blocks = pages.blocks(reply.panels)
                texts = [*page.story, *page.board, *(block.text for block in page.blocks)]
                if not pages.fits(page.blocks) or pages.size(*texts) > pages.HARD_LIMIT:
                    return False
            elif reply.live is None or not prompts or prompts & reply.live:
                return False
            elif page.story or not page.board:  # the board rides on the newest message
                page = pages.Page(story=page.story or ["✓"])
        response = self.interaction.response
        edit = self.interaction.edit_original_response if response.is_done() else response.edit_message
        try:
            await edit(view=render.Drawn(page), attachments=[])
        except discord.HTTPException as error:  # it may have been deleted, or be in an archived thread
            if error.code == EXPIRED:
                raise
            return False
        return True

    async def tell(self, reply: Reply, drawn: list[pages.Page] | None = None) -> None:
        interaction = self.interaction
        for page in drawn or as_pages(reply):
            view, files = render.Drawn(page), render.files(page)
            if self.placeholder:
                self.placeholder = False
                await interaction.edit_original_response(view=view, attachments=files)
            elif interaction.response.is_done():
                await interaction.followup.send(view=view, files=files, ephemeral=not reply.public)
            else:
                await interaction.response.send_message(view=view, files=files, ephemeral=not reply.public)

    async def defer(self) -> None:
        """For a command, Discord then shows that the bot is thinking."""
        async with self.deferring:  # a slow first try must not be joined by a second
            if not self.interaction.response.is_done():
                with self.answering():
                    await self.interaction.response.defer(ephemeral=True)
                    self.placeholder = not self.interaction.message

    async def deliver(self) -> None:
        courier, here, needs = self.bot.courier, self.caller.channel, self.permissions_needed()
        missing = [name for name, granted in needs.items() if not granted]
        for lane in self.lanes - {here}:
            courier.deliver(lane)
        hopeless = missing and courier.is_refused(here)
        if (here in self.lanes or here in courier.holds) and not hopeless:
            await asyncio.wait([courier.deliver(here)])
        if courier.is_refused(here):
            thread = ", in an unlocked thread" * bool(self.caller.parent)
            warning = (
                f"I cannot post here: I need {listed(map(bold, missing or needs))}{thread}. "
                "All that has been played is saved, and I will post it once a server manager grants that."
            )
            with self.answering():
                await self.tell(Reply([warning]))

    def permissions_needed(self) -> dict[str, bool]:
        granted = self.interaction.app_permissions
        if self.caller.parent:
            return {"View Channel": granted.view_channel, "Send Messages in Threads": granted.send_messages_in_threads}
        return {"View Channel": granted.view_channel, "Send Messages": granted.send_messages}


def as_pages(reply: Reply) -> list[pages.Page]:
    return pages.paginate(Post(story=reply.lines, board=reply.board, panels=reply.panels, files=reply.files))


async def respond(
    interaction: Interaction, operation: Callable[Concatenate[Call, P], Reply], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    exchange = Exchange(interaction)
    await exchange.serve(exchange.ask(lambda call: operation(call, *args, **kwargs)))


async def respond_to_press(interaction: Interaction) -> None:
    """A menu's values are buttons' ids too."""
    data: dict[str, Any] = dict(interaction.data or {})
    control = typed.clean(next(iter(data.get("values") or []), data.get("custom_id", "")))
    exchange = Exchange(interaction)
    exchange.control = control.removeprefix(forms.AGAIN)
    answers = forms.submitted(data) if "components" in data else None
    exchange.caller = replace(exchange.caller, form=answers)

    async def work() -> Reply:
        button, parts = controls.read(exchange.control)
        exchange.command, exchange.who = f"button {button.kind}", button.who

        def reopen(call: Call) -> Form:
            if form := button.handler(call, *parts).form:
                return form
            raise Refusal("The moment for that form has passed, and nothing was changed.")

        if control != exchange.control and interaction.message:
            return Reply(form=forms.refilled(await exchange.ask(reopen), interaction.message))
        try:
            return await exchange.ask(lambda call: button.handler(call, *parts))
        except Refusal as refusal:
            if answers is not None:
                exchange.caller = replace(exchange.caller, form=None)
                with contextlib.suppress(Refusal):
                    exchange.retry = forms.try_again(str(refusal), await exchange.ask(reopen), control, answers)
            raise

    await exchange.serve(work())
