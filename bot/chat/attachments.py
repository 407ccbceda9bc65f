"""A post's files and pictures, which are made on the way out so that no transaction waits for them."""

from bot.chat.pages import File
from bot.pictures.pool import PicturePool
from bot.referee.messages import Logbook, Post
from bot.referee.views import log
from bot.workers.pool import Pool

ALT_BYTES = 400  # what a page's margin has room for
SHORT_LOG = 20 << 10  # bytes as stored. Writing a longer one here would hold up every press.
WRITE_LOG = "bot.referee.views.log_worker:write"


class Attachments:
    def __init__(self) -> None:
        self.pictures = PicturePool()
        self.scribe = Pool(patience=60, longest_line=1000)  # a recap cannot go without its logs

    async def of(self, post: Post) -> list[File]:
        return [*await self.illustrations(post), *await self.documents(post)]

    async def documents(self, post: Post) -> list[File]:
        files = [File(each.name, data=each.text.encode()) for each in post.files]
        if post.log:
            files += await self.log_files(post.log)
        return files

    async def log_files(self, book: Logbook) -> list[File]:
        if sum(len(row[-1]) for row in book.rows) <= SHORT_LOG:
            return [File(each.name, data=each.text.encode()) for each in log.written(book)]
        answer = await self.scribe.run(WRITE_LOG, book.model_dump_json().encode())
        parts = answer.split(b"\0")
        return [File(name.decode(), data=data) for name, data in zip(parts[::2], parts[1::2], strict=True)]

    async def illustrations(self, post: Post) -> list[File]:
        """The post's pictures. One that cannot be drawn is left out, since the text is complete without it."""
        files = []
        for number, picture in enumerate(post.pictures, 1):
            if png := await self.pictures.draw(picture):
                alt = picture.alt.encode()[:ALT_BYTES].decode(errors="ignore")
                files.append(File(f"{picture.kind}-{number}.png", alt, png))
        return files
