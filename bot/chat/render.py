"""Pages as Components V2."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

import discord
from discord.http import MultipartParameters, handle_message_parameters

from bot.chat.pages import File, Page
from bot.referee.messages import Control

# These ids are how a message that is already posted gets taken apart again.
STORY, BOARD = 1001, 1002
ACCENT = 0xC9A227
STYLES = {"main": 1, "plain": 2, "go": 3, "danger": 4}
ACTION_ROW, BUTTON, SELECT, TEXT, GALLERY, FILE, CONTAINER = 1, 2, 3, 10, 12, 13, 17
Json = dict[str, Any]


class Drawn(discord.ui.LayoutView):
    """A page as Discord's JSON. It holds no items, since every press comes through `on_interaction`."""

    def __init__(self, page: Page) -> None:
        super().__init__(timeout=None)
        self.page = page
        self.stop()  # so that discord.py does not keep it

    def has_components_v2(self) -> bool:
        return True

    def to_components(self) -> list[Json]:
        return list(components(self.page))


def components(page: Page) -> Iterator[Json]:
    if page.story:
        yield {"type": TEXT, "id": STORY, "content": "\n".join(page.story)}
    if page.board:
        board = {"type": TEXT, "id": BOARD, "content": "\n".join(page.board)}
        yield {"type": CONTAINER, "accent_color": ACCENT, "components": [board]}
    for file in page.files:
        media = {"url": f"attachment://{file.name}"}
        if file.alt:
            yield {"type": GALLERY, "items": [{"media": media, "description": file.alt}]}
        else:
            yield {"type": FILE, "file": media}
    for number, block in enumerate(page.blocks):
        if block.text:
            yield {"type": TEXT, "content": block.text}
        for index, (title, entries) in enumerate(block.menus):
            menu = {"type": SELECT, "custom_id": f"menu:{number}:{index}", "placeholder": title}
            yield {"type": ACTION_ROW, "components": [menu | {"options": [*map(option, entries)]}]}
        for row in block.rows:
            yield {"type": ACTION_ROW, "components": [*map(button, row)]}


def option(control: Control) -> Json:
    note = {"description": control.note[:100]} if control.note else {}
    return {"label": control.label, "value": control.id, "default": control.chosen, **note}


def button(control: Control) -> Json:
    return {"type": BUTTON, "custom_id": control.id, "label": control.label, "style": STYLES[control.style]}


def files(page: Page) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.data), file.name) for file in page.files]


def message(page: Page, nonce: str, pings: list[int]) -> MultipartParameters:
    """A request to post it. `channel.send` would also parse all of Discord's reply, of which only the id is needed."""
    mentions = discord.AllowedMentions(
        everyone=False, roles=False, users=[discord.Object(user) for user in pings if user]
    )
    if page.plain:
        return handle_message_parameters("\n".join(page.story), nonce=nonce, allowed_mentions=mentions)
    return handle_message_parameters(view=Drawn(page), files=files(page), nonce=nonce, allowed_mentions=mentions)


def walk(components: Iterable[discord.Component]) -> Iterator[discord.Component]:
    for component in components:
        yield component
        yield from walk(getattr(component, "children", ()))


def read(message: discord.Message) -> Page:
    """A posted message's story, board and files."""
    page = Page()
    for part in walk(message.components):
        if isinstance(part, discord.TextDisplay) and part.id in (STORY, BOARD):
            (page.story if part.id == STORY else page.board).append(part.content)
        elif isinstance(part, discord.FileComponent):
            page.files.append(File(name_in(part.media.url)))
        elif isinstance(part, discord.MediaGalleryComponent):
            page.files += [File(name_in(item.media.url), item.description or "") for item in part.items]
    return page


def name_in(url: str) -> str:
    return url.partition("?")[0].rpartition("/")[2]
