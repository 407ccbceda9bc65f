"""Hearing what happens to servers and channels."""

import logging
import sys
from typing import Any

import discord

from bot.chat.services import Services
from bot.referee.mailroom import Unavailable

log = logging.getLogger(__name__)


class Listener(Services):
    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        """A database that cannot be written is no bug, so it gets no traceback."""
        if isinstance(error := sys.exception(), Unavailable):
            log.error("Cannot write to the database (%s) in %s. %s", error, event_method, error.fix)
        else:
            await super().on_error(event_method, *args, **kwargs)

    async def on_ready(self) -> None:
        """Note which servers removed the bot while it was away. One that is out of service is still listed."""
        present = {guild.id for guild in self.guilds}
        self.survey.servers |= present
        await self.referee.servers_present(present)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.survey.servers.add(guild.id)
        self.courier.release(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.referee.server_back(guild.id)
        await self.on_guild_available(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.referee.server_gone(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.referee.channel_gone(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.referee.channel_gone(event.guild_id, event.thread_id)
        if isinstance(self.get_channel(event.parent_id), discord.ForumChannel):
            await self.referee.no_messages(event.guild_id, event.parent_id)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self.courier.release(channel.guild.id, channel.id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.courier.release(event.guild_id, event.thread_id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.courier.release(thread.guild.id, thread.id)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        self.courier.release(role.guild.id)

    async def on_member_update(self, _: object, member: discord.Member) -> None:
        self.courier.release(member.guild.id)  # without the members intent, this only ever concerns the bot
