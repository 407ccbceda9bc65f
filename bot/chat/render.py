"""Pages as Components V2."""

import io
import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import discord

from bot.chat.pages import NOTE, Block, File, Page
from bot.referee.messages import Control

# These ids are how a message that is already posted gets taken apart again.
STORY, BOARD = 1001, 1002
ACCENT = 0xC9A227
STYLES = {"main": 1, "plain": 2, "go": 3, "danger": 4}
ACTION_ROW, BUTTON, SELECT, TEXT, GALLERY, FILE, CONTAINER = 1, 2, 3, 10, 12, 13, 17  # Discord's component types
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
    yield from map(attached, page.files)
    menu_numbers = itertools.count()
    for block in page.blocks:
        yield from panel(block, menu_numbers)


def attached(file: File) -> Json:
    media = {"url": f"attachment://{file.name}"}
    if file.alt:
        return {"type": GALLERY, "items": [{"media": media, "description": file.alt}]}
    return {"type": FILE, "file": media}


def panel(block: Block, menu_numbers: Iterator[int]) -> Iterator[Json]:
    """Its text, menus and buttons."""
    if block.text:
        yield {"type": TEXT, "content": block.text}
    for title, entries in block.menus:
        menu = {"type": SELECT, "custom_id": f"menu:{next(menu_numbers)}", "placeholder": title}
        yield {"type": ACTION_ROW, "components": [menu | {"options": [*map(option, entries)]}]}
    for row in block.rows:
        yield {"type": ACTION_ROW, "components": [*map(button, row)]}


def option(control: Control) -> Json:
    note = {"description": control.note[:NOTE]} if control.note else {}
    return {"label": control.label, "value": control.id, "default": control.chosen, **note}


def button(control: Control) -> Json:
    return {"type": BUTTON, "custom_id": control.id, "label": control.label, "style": STYLES[control.style]}


def uploads(page: Page) -> list[discord.File]:
    """The page's files that are not on Discord yet."""
    return [discord.File(io.BytesIO(file.data), file.name) for file in page.files if file.id is None]


class Kept(NamedTuple):
    """A file that stays on a message through an edit. discord.py asks only that it has `to_dict`."""

    id: int

    def to_dict(self) -> Json:
        return {"id": str(self.id)}


def attachments(page: Page) -> Any:
    """What an edit lists, since Discord drops any file that it does not: those that stay, and the new ones.

    Where an id is unknown, it is safer to list none than some.
    """
    if any(file.id == 0 for file in page.files):
        return discord.utils.MISSING
    return [*(Kept(file.id) for file in page.files if file.id), *uploads(page)]
