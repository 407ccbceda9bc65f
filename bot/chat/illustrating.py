"""Adding pictures to a message that is already up, so that no one waits for them."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat.courier_tools import CourierTools
from bot.chat.messenger import Sent
from bot.chat.pages import Page
from bot.chat.trouble import TROUBLE, UNKNOWN_MESSAGE, cause_of, code_of
from bot.referee.mailroom import Address, Unavailable
from bot.referee.messages import Post

log = logging.getLogger(__name__)


async def illustrate(
    tools: CourierTools, address: Address, sent: Sent, post: Post, settled: Callable[[Address], Awaitable[None]]
) -> None:
    """Add the post's pictures. `settled` waits until the message's lane, and its retirement, are done."""
    if not (pictures := await tools.attachments.illustrations(post)):
        return
    page = replace(sent.page, files=[*pictures, *sent.page.files])
    try:
        if post.has_board and not await tools.mailroom.is_current(address.channel, address.message):
            await settled(address)
            if await tools.mailroom.is_current(address.channel, address.message):  # it has been rewritten
                return
            page = Page(page.story, files=page.files)
    except Unavailable:
        return
    await tools.edits.start(address.message, redraw(tools, address, page))


async def redraw(tools: CourierTools, address: Address, page: Page) -> Page | None:
    """Edit the message, and save its files for its retirement to keep."""
    try:
        sent = await tools.messenger.edit(address.channel, address.message, page)
        await tools.mailroom.note_files(address.channel, sent.as_board())
    except (*TROUBLE, Unavailable) as error:
        if code_of(error) != UNKNOWN_MESSAGE:
            log.warning("A picture could not be added to a message in %s (%s)", address.channel, cause_of(error))
        return None
    return page
