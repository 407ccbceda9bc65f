"""A post's files and pictures, which are made on the way out so that the database's thread never waits for them."""

import asyncio

from bot.chat.pages import File
from bot.pictures import easel
from bot.referee.messages import Post
from bot.referee.views import log

ALT_BYTES = 400  # what a page's margin has room for


async def documents(post: Post) -> list[File]:
    written = await asyncio.to_thread(log.written, post.log) if post.log else []
    return [File(each.name, data=each.text.encode()) for each in [*post.files, *written]]


async def illustrations(post: Post) -> list[File]:
    """One that cannot be drawn is left out, since the text is complete without it."""
    drawn = [(picture, await easel.draw(picture)) for picture in post.pictures]
    return [
        File(f"{picture.kind}-{number}.png", picture.alt.encode()[:ALT_BYTES].decode(errors="ignore"), data)
        for number, (picture, data) in enumerate(drawn, 1)
        if data
    ]


async def of(post: Post) -> list[File]:
    return [*await illustrations(post), *await documents(post)]
