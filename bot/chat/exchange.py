"""One interaction: ask the referee, answer within Discord's three seconds, and see what is owed on its way."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

from bot.chat import callers, forms, pages, render
from bot.chat.callers import Interaction as Interaction
from bot.chat.pages import Page
from bot.chat.permissions import Who, who_may
from bot.chat.responder import Responder
from bot.chat.retries import RefusedForm
from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.mailroom import Unavailable
from bot.referee.messages import Post, Reply
from bot.referee.records.fight import Busy

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)

PATIENCE = 1.5  # seconds before an answer is deferred
APOLOGY = "Something went wrong on my side, and nothing was changed. Try again; if it recurs, tell the host."


class Exchange:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.bot, self.caller = interaction, interaction.client, callers.caller_of(interaction)
        self.responder = Responder(interaction)
        self.command = interaction.command.qualified_name if interaction.command else ""
        self.who = who_may(interaction.command) if interaction.command else Who.GM
        self.control = ""  # the id of the button or form
        self.lanes: set[int] = set()
        self.defer_at = time.monotonic() + PATIENCE - self.bot.lateness.of(interaction)

    async def ask(self, operation: Callable[[Call], T]) -> T:
        try:
            result, owed = await self.bot.referee.handle(self.caller, self.command, operation, self.who)
        except Busy as busy:
            if not await self.bot.survey.check(self.caller.guild, busy.channel):
                raise
            return await self.ask(operation)
        self.lanes |= owed.lanes
        if owed.letter:
            self.bot.courier.expect(owed.letter)
        return result

    async def serve(self, work: Awaitable[Reply]) -> None:
        """Whatever becomes of the work, the user gets an answer."""
        if task := asyncio.current_task():
            self.bot.exchanges.add(task)
            task.add_done_callback(self.bot.exchanges.discard)
        if not await self.is_in_time():
            asyncio.ensure_future(work).cancel()
            return
        try:
            reply = await self.patiently(work)
        except Refusal as refusal:
            await self.finish(self.refuse(refusal))
        except Exception:
            log.exception("%s failed in channel %s", self.command, self.caller.channel)
            await self.finish(self.refuse(Refusal(APOLOGY)))
        else:
            await self.accept(reply)

    async def is_in_time(self) -> bool:
        """Its user has been told that a late one failed, and will try again. Only Discord can say which are late."""
        if time.monotonic() < self.defer_at:
            return True
        await self.defer()
        if answered := self.interaction.response.is_done():
            self.bot.lateness.mistaken(self.interaction)
        return answered

    async def patiently(self, work: Awaitable[T]) -> T:
        """Defers the answer if the work outlasts our patience."""
        loop, deferrals = asyncio.get_running_loop(), list[asyncio.Task[None]]()
        wait = self.defer_at - time.monotonic()
        alarm = loop.call_later(wait, lambda: deferrals.append(loop.create_task(self.defer())))
        try:
            return await work
        finally:
            alarm.cancel()
            for deferral in deferrals:
                await deferral

    async def defer(self) -> None:
        await self.responder.defer()

    async def accept(self, reply: Reply) -> None:
        if reply.erased:
            await self.patiently(self.bot.referee.scrub())
        if reply.form:
            with self.responder.trying():
                if self.interaction.response.is_done():
                    await self.tell(Reply(["I was too slow to open that form. Press the button again."]))
                else:
                    await self.interaction.response.send_modal(forms.Drawn(reply.form, self.control))
        elif (page := self.board_after(reply)) is not None:
            edit = asyncio.create_task(self.edit_board(page, reply))
            with self.bot.courier.edits.editing(self.caller.message, edit):
                await self.finish(edit)
        else:
            await self.finish(self.answer(reply))

    def board_after(self, reply: Reply) -> Page | None:
        """What becomes of the public message that was pressed, where changing it is the whole answer."""
        message = self.interaction.message
        if not message or self.caller.in_private or self.bot.courier.is_refused(self.caller.channel):
            return None
        if reply.redraw:
            page = replace(render.read(message), blocks=pages.blocks(reply.panels, self.bot.mentions.link))
            return page if page.fits() else None
        if reply.live is not None and not callers.barred_by(self.caller):
            return replace(render.read(message), board=[])
        return None

    async def edit_board(self, page: Page, reply: Reply) -> str | None:
        with self.responder.trying():
            if not await self.responder.edit(page, keep_files=True):
                await self.tell(reply)
            elif not reply.redraw:
                return "\n".join(page.story)
        return None

    async def answer(self, reply: Reply) -> None:
        """A press in a private message rewrites it."""
        with self.responder.trying():
            drawn = await self.draw(reply)
            in_place = self.caller.in_private and len(drawn) == 1 and not reply.public
            if not (in_place and await self.responder.edit(drawn[0])):
                await self.responder.tell(drawn, public=reply.public)

    async def refuse(self, refusal: Refusal) -> None:
        with self.responder.trying():
            if isinstance(refusal, RefusedForm):
                await self.responder.tell([self.bot.retries.page(refusal, self.control, self.bot.mentions.link)])
            else:
                await self.tell(Reply([str(refusal)]))

    async def tell(self, reply: Reply) -> None:
        await self.responder.tell(await self.draw(reply), public=reply.public)

    async def draw(self, reply: Reply) -> list[Page]:
        post = Post(story=reply.lines, board=reply.board, panels=reply.panels, files=reply.files, log=reply.log)
        if callers.ATTACH not in self.caller.lacking:
            post.pictures = reply.pictures
        enclosed = post.files or post.log or post.pictures
        try:
            files = await self.patiently(self.bot.attachments.of(post)) if enclosed else []
        except Exception:
            log.exception("The files of %s cannot be made", self.command)
            post, files = Post(story=[APOLOGY]), []
        return pages.paginate(post, self.bot.mentions.link, files)

    async def finish(self, answer: Awaitable[object]) -> None:
        """The answer and the channel's new message travel side by side."""
        courier, here = self.bot.courier, self.caller.channel
        courier.hurry(self.lanes - {here})
        owed = here in self.lanes or here in courier.holds
        hopeless = callers.barred_by(self.caller) and courier.is_refused(here)
        delivery = courier.deliver(here) if owed and not hopeless else None
        await answer
        if delivery:
            await asyncio.wait([delivery])
        if courier.is_refused(here):
            with self.responder.trying(), contextlib.suppress(Unavailable):
                await self.show_owed()

    async def show_owed(self) -> None:
        """Where the bot may not post, it may still answer, so play can go on in private."""
        owed = await self.bot.referee.mailroom.owed(self.caller.channel)
        warning = f"⚠️ I cannot post here: {callers.cure(self.bot, self.caller)}"
        owed.story[:0] = [warning, "All play is saved, and will be posted once I can. Here is the latest."]
        await self.responder.tell(pages.paginate(owed, self.bot.mentions.link))


async def respond(
    interaction: Interaction, operation: Callable[Concatenate[Call, P], Reply], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    exchange = Exchange(interaction)
    await exchange.serve(exchange.ask(lambda call: operation(call, *args, **kwargs)))
