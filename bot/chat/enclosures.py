"""A post's files and pictures, which are made on the way out so that the database's thread never waits for them."""

import asyncio
from weakref import WeakKeyDictionary

from bot import workers
from bot.chat.pages import File
from bot.pictures import easel
from bot.referee.messages import Logbook, Post
from bot.referee.views import log

ALT_BYTES = 400  # what a page's margin has room for
SHORT_LOG = 20 << 10  # bytes as stored. A longer one would hold the interpreter, even from another thread.
PATIENCE = 60
SCRIBES: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


async def documents(post: Post) -> list[File]:
    files = [File(each.name, data=each.text.encode()) for each in post.files]
    return files + await written(post.log) if post.log else files


async def written(book: Logbook) -> list[File]:
    if sum(len(row[-1]) for row in book.rows) <= SHORT_LOG:
        return [File(each.name, data=each.text.encode()) for each in log.written(book)]
    async with asyncio.timeout(PATIENCE), SCRIBES.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        parts = (
            await workers.run("bot.referee.views.log_worker", given=book.model_dump_json(), patience=PATIENCE)
        ).split(b"\0")
    return [File(name.decode(), data=data) for name, data in zip(parts[::2], parts[1::2], strict=True)]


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
