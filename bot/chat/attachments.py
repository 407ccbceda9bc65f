"""A post's files and pictures, which are made on the way out so that no transaction waits for them."""

from bot.chat.pages import File
from bot.pictures.pool import PicturePool
from bot.referee.messages import Logbook, Post
from bot.referee.views import log
from bot.workers.pool import Pool

ALT_BYTES = 400  # what a page's margin has room for
SHORT_LOG = 20 << 10  # bytes as stored. Writing a longer one here would hold up every press.


class Attachments:
    def __init__(self) -> None:
        self.pictures, self.scribe = PicturePool(), Pool("bot.referee.views.log_worker:write", patience=60)

    async def of(self, post: Post) -> list[File]:
        return [*await self.illustrations(post), *await self.documents(post)]

    async def documents(self, post: Post) -> list[File]:
        files = [File(each.name, data=each.text.encode()) for each in post.files]
        return files + await self.written(post.log) if post.log else files

    async def written(self, book: Logbook) -> list[File]:
        if sum(len(row[-1]) for row in book.rows) <= SHORT_LOG:
            return [File(each.name, data=each.text.encode()) for each in log.written(book)]
        parts = (await self.scribe.ask(book.model_dump_json())).split(b"\0")
        return [File(name.decode(), data=data) for name, data in zip(parts[::2], parts[1::2], strict=True)]

    async def illustrations(self, post: Post) -> list[File]:
        """One that cannot be drawn is left out, since the text is complete without it."""
        drawn = [(picture, await self.pictures.draw(picture)) for picture in post.pictures]
        return [
            File(f"{picture.kind}-{number}.png", picture.alt.encode()[:ALT_BYTES].decode(errors="ignore"), data)
            for number, (picture, data) in enumerate(drawn, 1)
            if data
        ]
