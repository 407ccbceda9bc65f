"""Pages as Components V2."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.chat.pages import Block, Page
from bot.referee import controls

# These ids are how a message that is already posted gets taken apart again.
STORY, BOARD = 1001, 1002
ACCENT = discord.Colour(0xC9A227)
STYLES = {"plain": ButtonStyle.grey, "main": ButtonStyle.blurple, "go": ButtonStyle.green, "danger": ButtonStyle.red}


def view(page: Page) -> ui.LayoutView:
    layout = ui.LayoutView(timeout=None)
    if page.story:
        layout.add_item(ui.TextDisplay("\n".join(page.story), id=STORY))
    if page.board:
        layout.add_item(ui.Container(ui.TextDisplay("\n".join(page.board), id=BOARD), accent_colour=ACCENT))
    for file in page.files:
        layout.add_item(ui.File(f"attachment://{file.name}"))
    for number, block in enumerate(page.blocks):
        for item in items(block, number):
            layout.add_item(item)
    layout.stop()  # so that discord.py keeps nothing: every press comes through on_interaction
    return layout


def items(block: Block, number: int) -> Iterator[ui.Item[Any]]:
    if block.text:
        yield ui.TextDisplay(block.text)
    for index, (title, entries) in enumerate(block.menus):
        options = [
            discord.SelectOption(
                label=each.label, value=each.id, description=each.note[:100] or None, default=each.chosen
            )
            for each in entries
        ]
        yield ui.ActionRow(ui.Select(custom_id=f"menu:{number}:{index}", placeholder=title, options=options))
    for row in block.rows:
        yield ui.ActionRow(*(ui.Button(custom_id=each.id, label=each.label, style=STYLES[each.style]) for each in row))


def files(page: Page) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.text.encode()), file.name) for file in page.files]


def walk(components: Iterable[discord.Component]) -> Iterator[discord.Component]:
    for component in components:
        yield component
        yield from walk(getattr(component, "children", ()))


def read(message: discord.Message) -> tuple[Page, set[int]]:
    """A posted message's story and board, and the prompts that its buttons answer."""
    page, prompts = Page(), set()
    for component in walk(message.components):
        if isinstance(component, discord.TextDisplay) and component.id in (STORY, BOARD):
            (page.story if component.id == STORY else page.board).append(component.content)
        elif isinstance(component, discord.Button) and (prompt := controls.prompt_of(component.custom_id or "")):
            prompts.add(prompt)
    return page, prompts
