"""Finding the channels that were deleted while the bot was away, a few in each tick."""

import asyncio
from typing import TYPE_CHECKING

import discord

from bot.chat.trouble import TROUBLE, UNKNOWN_CHANNEL, code_of, is_refusal

if TYPE_CHECKING:
    from bot.chat.client import Fracas

SERVERS, REQUESTS = 50, 4  # in a tick


class Survey:
    def __init__(self, bot: "Fracas") -> None:
        self.bot = bot
        self.servers: set[int] = set()
        self.unseen: dict[int, int] = {}  # channels, with their servers: each is deleted, or an archived thread

    async def carry_on(self) -> None:
        for _ in range(min(SERVERS, len(self.servers))):
            if guild := self.bot.get_guild(self.servers.pop()):
                await self.look_over(guild)
        batch = [self.unseen.popitem() for _ in range(min(REQUESTS, len(self.unseen)))]
        await asyncio.gather(*(self.check(server, channel) for channel, server in batch))

    async def look_over(self, guild: discord.Guild) -> None:
        for channel in await self.bot.referee.channels_in_use(guild.id):
            if not (found := guild.get_channel_or_thread(channel)):
                self.unseen[channel] = guild.id
            elif isinstance(found, discord.ForumChannel):
                await self.bot.referee.no_messages(guild.id, channel)

    async def check(self, guild: int, channel: int) -> bool:
        """Lets go of the channel if it has been deleted, and says whether it has."""
        try:
            if not self.bot.get_channel(channel):
                await self.bot.fetch_channel(channel)
        except TROUBLE as error:
            if code_of(error) == UNKNOWN_CHANNEL:
                await self.bot.referee.channel_gone(guild, channel)
                return True
            if not is_refusal(error):
                self.unseen[channel] = guild
        return False
