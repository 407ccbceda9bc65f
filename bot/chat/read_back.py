"""Taking a message that is already posted apart again, into the page that it was drawn from."""

import discord

from bot.chat.pages import Block, File, Page
from bot.chat.render import BOARD, STORY, STYLES
from bot.referee.messages import Control

STYLE_NAMES = {number: name for name, number in STYLES.items()}


def without_controls(message: discord.Message) -> Page:
    """The message's story, board and files."""
    page = Page()
    for part in message.components:
        if isinstance(part, discord.TextDisplay) and part.id == STORY:
            page.story.append(part.content)
        elif isinstance(part, discord.Container):
            texts = [each for each in part.children if isinstance(each, discord.TextDisplay)]
            page.board += [text.content for text in texts if text.id == BOARD]
        elif isinstance(part, discord.FileComponent):
            page.files.append(file_in(part.media))
        elif isinstance(part, discord.MediaGalleryComponent):
            page.files += [file_in(item.media, item.description or "") for item in part.items]
    return page


def whole(message: discord.Message) -> Page:
    """The message as it stands. Each text, menu and row of buttons becomes a block of its own."""
    page = without_controls(message)
    for part in message.components:
        if isinstance(part, discord.TextDisplay) and part.id != STORY:
            page.blocks.append(Block(part.content, [], []))
        elif isinstance(part, discord.ActionRow):
            menus = [menu(each) for each in part.children if isinstance(each, discord.SelectMenu)]
            buttons = [button(each) for each in part.children if isinstance(each, discord.Button)]
            page.blocks.append(Block("", menus, [buttons] if buttons else []))
    return page


def menu(select: discord.SelectMenu) -> tuple[str, list[Control]]:
    entries = [
        Control(id=option.value, label=option.label, note=option.description or "", chosen=option.default)
        for option in select.options
    ]
    return select.placeholder or "", entries


def button(drawn: discord.Button) -> Control:
    return Control(id=drawn.custom_id or "", label=drawn.label or "", style=STYLE_NAMES[drawn.style.value])


def file_in(media: discord.UnfurledMediaItem, alt: str = "") -> File:
    return File(name_in(media.url), alt, id=media.attachment_id or 0)


def name_in(url: str) -> str:
    return url.partition("?")[0].rpartition("/")[2]
