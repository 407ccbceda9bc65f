"""One interaction: ask the referee, answer within Discord's three seconds, and see what is owed on its way."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar

from bot.chat import callers, forms, pages
from bot.chat.pages import Page
from bot.chat.pending_edits import Edit
from bot.chat.permissions import Who, who_may
from bot.chat.pressed_message import PressedMessage
from bot.chat.refused_forms import RefusedForm
from bot.chat.responder import Responder
from bot.chat.services import Interaction as Interaction
from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.mailroom import Unavailable
from bot.referee.messages import Form, Post, Reply
from bot.referee.records.fight import Busy

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)

PATIENCE = 1.5  # seconds before an answer is deferred
APOLOGY = "Something went wrong on my side, and nothing was changed. Try again; if it recurs, tell the host."


class Exchange:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.caller = callers.caller_of(interaction)
        self.responder = Responder(interaction)
        self.pressed = PressedMessage(interaction.message, self.caller, self.responder) if interaction.message else None
        self.command = interaction.command.qualified_name if interaction.command else ""
        self.who = who_may(interaction.command) if interaction.command else Who.GM
        self.control = ""  # the id of the button or form
        self.lanes: set[int] = set()  # where messages are now owed
        self.defer_at = time.monotonic() + PATIENCE - self.bot.interaction_age.of(interaction.created_at)

    async def ask(self, operation: Callable[[Call], T]) -> T:
        """Have the referee run the operation in a transaction, and return its result."""
        try:
            result, owed = await self.bot.referee.handle(self.caller, self.command, operation, self.who)
        except Busy as busy:  # in a fight elsewhere, whose channel may have been deleted
            if not await self.bot.survey.check(self.caller.guild, busy.channel):
                raise
            return await self.ask(operation)
        self.lanes |= owed.lanes
        self.bot.courier.expect(owed, self.caller.channel)
        return result

    async def serve(self, work: Awaitable[Reply]) -> None:
        """Do the work, and answer the user whatever becomes of it."""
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
            if self.pressed:
                await self.pressed.retire_if_stray()
        except Exception:
            log.exception("%s failed in channel %s", self.command, self.caller.channel)
            await self.finish(self.refuse(Refusal(APOLOGY)))
        else:
            await self.accept(reply)

    async def is_in_time(self) -> bool:
        """False if the interaction has expired. Its user has been told that it failed, and will try again."""
        if time.monotonic() < self.defer_at:
            return True
        await self.defer()  # only Discord can say whether it is too late
        if answered := self.interaction.response.is_done():
            self.bot.interaction_age.was_in_time(self.interaction.created_at)
        return answered

    async def patiently(self, work: Awaitable[T]) -> T:
        """Await the work, and defer the answer if it outlasts our patience."""
        alarm = asyncio.get_running_loop().call_later(self.defer_at - time.monotonic(), self.responder.start_deferring)
        try:
            return await work
        finally:
            alarm.cancel()

    async def defer(self) -> None:
        await self.responder.defer()

    async def accept(self, reply: Reply) -> None:
        """Answer with a form, with a change to the board that was pressed, or else with a message."""
        if reply.erased:
            self.bot.refused_forms.unquoted.clear()
            await self.patiently(self.bot.referee.scrub())
        if reply.form:
            await self.open_form(reply.form)
        elif self.pressed and (page := self.pressed.board_after(reply)) is not None:
            edit = self.pressed.start_edit(page)
            with self.pressed.edits.remembering(self.caller.message):  # so that the board is not retired twice
                await self.finish(self.answer_unless(edit, reply))
        else:
            await self.finish(self.answer(reply))

    async def open_form(self, form: Form) -> None:
        with self.responder.trying():
            await self.responder.open_form(forms.Drawn(form, self.control))
        if self.pressed:
            await self.pressed.reset_menu_behind_form()

    async def answer_unless(self, edit: Edit, reply: Reply) -> None:
        """Answer with a message if the edit fails."""
        if await edit is None:
            await self.answer(reply)

    async def answer(self, reply: Reply) -> None:
        """Answer with a message. After a press in a private message, that one is rewritten where it can be."""
        with self.responder.trying():
            drawn = await self.draw(reply)
            in_place = self.caller.in_private and len(drawn) == 1 and not reply.public
            if not (in_place and await self.responder.edit(drawn[0])):
                await self.tell(drawn, public=reply.public)

    async def refuse(self, refusal: Refusal) -> None:
        with self.responder.trying():
            if isinstance(refusal, RefusedForm):
                await self.tell([self.bot.refused_forms.page(refusal, self.control, self.bot.mentions.link)])
            else:
                await self.tell(await self.draw(Reply([str(refusal)])))

    async def tell(self, drawn: list[Page], *, public: bool = False) -> None:
        if self.pressed:
            await self.pressed.reset_menu()
        await self.responder.tell(drawn, public=public)

    async def draw(self, reply: Reply) -> list[Page]:
        post = Post(story=reply.lines, board=reply.board, panels=reply.panels, files=reply.files, log=reply.log)
        if callers.ATTACH not in self.caller.lacking:
            post.pictures = reply.pictures
        files = []
        try:
            if post.files or post.log or post.pictures:
                files = await self.patiently(self.bot.attachments.of(post))
        except Exception:
            log.exception("The files of %s cannot be made", self.command)
            post = Post(story=[APOLOGY])
        return pages.paginate(post, self.bot.mentions.link, files)

    async def finish(self, answer: Awaitable[object]) -> None:
        """Send the answer and the channel's new messages side by side, so that neither waits for the other."""
        courier = self.bot.courier
        here = self.caller.channel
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
        """Show in private what the channel is owed. Where the bot may not post, it may still answer."""
        owed = await self.bot.referee.mailroom.owed(self.caller.channel)
        warning = f"⚠️ I cannot post here: {callers.cure(self.bot, self.caller)}"
        owed.story[:0] = [warning, "All play is saved, and will be posted once I can. Here is the latest."]
        await self.responder.tell(pages.paginate(owed, self.bot.mentions.link))


async def respond(
    interaction: Interaction, operation: Callable[Concatenate[Call, P], Reply], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    """Serve a command with one of the referee's operations, which is given the call and then these arguments."""
    exchange = Exchange(interaction)
    await exchange.serve(exchange.ask(lambda call: operation(call, *args, **kwargs)))
