"""The requests that put a page in a channel, change it and take it away. `fracas check` makes the same ones."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import discord
from discord.http import handle_message_parameters

from bot.chat import read_back, render
from bot.chat.pages import File, Page
from bot.referee.mailroom import Posted


class Sent(NamedTuple):
    """A page that is up, with Discord's ids for it and for its files."""

    id: int
    page: Page

    def as_board(self) -> Posted:
        alts = {file.name: file.alt for file in self.page.files}
        ids = {file.name: file.id for file in self.page.files if file.id}
        return Posted(self.id, "\n".join(self.page.story), alts, ids)


def remains_of(board: Posted) -> Page:
    """What its message shows once it is retired."""
    files = [File(name, alt, id=board.attachments.get(name, 0)) for name, alt in board.files.items()]
    return Page(board.story.splitlines(), files=files)


class Messenger:
    """It goes below `channel.send` and its like, which would parse all of each reply when only the ids are needed."""

    def __init__(self, client: discord.Client) -> None:
        self.client = client

    async def send(self, channel: int, page: Page, nonce: str, pings: list[int]) -> Sent:
        """For a few minutes, Discord answers a repeated nonce with the message that it already has."""
        users = [discord.Object(user) for user in pings if user]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users)
        if page.plain:
            request = handle_message_parameters("\n".join(page.story), nonce=nonce, allowed_mentions=mentions)
        else:
            request = handle_message_parameters(
                view=render.Drawn(page), files=render.uploads(page), nonce=nonce, allowed_mentions=mentions
            )
        return sent(page, await self.client.http.send_message(channel, params=request))

    async def edit(self, channel: int, message: int, page: Page) -> Sent:
        request = handle_message_parameters(
            view=render.Drawn(page),
            attachments=render.attachments(page),
            allowed_mentions=discord.AllowedMentions.none(),
        )
        return sent(page, await self.client.http.edit_message(channel, message, params=request))

    async def with_file_ids(self, channel: int, message: int, page: Page) -> Page:
        """The page, with Discord's id for each file that was saved without one.

        Fetching the message would need Read Message History. An edit that changes nothing returns it too.
        """
        if all(file.id != 0 for file in page.files):
            return page
        request = handle_message_parameters(flags=discord.MessageFlags(components_v2=True))
        ids = file_ids(await self.client.http.edit_message(channel, message, params=request))
        return replace(page, files=[file._replace(id=ids.get(file.name, file.id)) for file in page.files])

    async def delete(self, channel: int, message: int) -> None:
        await self.client.http.delete_message(channel, message)

    async def open_dm(self, user: int) -> int:
        return (await self.client.create_dm(discord.Object(user))).id

    async def own_before(self, channel: int, message: int, among: int) -> list[Sent]:
        """The bot's messages among the last few before that one. Without Read Message History, there are none."""
        history = self.client.get_partial_messageable(channel).history(limit=among, before=discord.Object(message))
        return [Sent(each.id, read_back.whole(each)) async for each in history if each.author == self.client.user]


def sent(page: Page, reply: Mapping[str, Any]) -> Sent:
    if page.files:
        ids = file_ids(reply)
        page = replace(page, files=[as_attached(file, ids.get(file.name)) for file in page.files])
    return Sent(int(reply["id"]), page)


def file_ids(message: Mapping[str, Any]) -> dict[str, int]:
    """By each file's name."""
    return {read_back.name_in(each["url"]): int(each.get("attachment_id") or 0) for each in media_in(message)}


def as_attached(file: File, attachment: int | None) -> File:
    """The file under its id. If Discord gave it none, it keeps its data, so that an edit can upload it again."""
    return File(file.name, file.alt, id=attachment) if attachment else File(file.name, file.alt, file.data)


def media_in(message: Mapping[str, Any]) -> Iterator[render.Json]:
    """A file that a component shows is described there, and not in the message's `attachments`."""
    for part in message.get("components", []):
        if part["type"] == render.FILE:
            yield part["file"]
        elif part["type"] == render.GALLERY:
            yield from (item["media"] for item in part["items"])
