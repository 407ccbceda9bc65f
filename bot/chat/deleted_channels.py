"""Finding the channels that were deleted while the bot was away, a few in each tick."""

import asyncio

import discord

from bot.chat.trouble import TROUBLE, UNKNOWN_CHANNEL, code_of, is_refusal
from bot.referee.mailroom import Unavailable
from bot.referee.referee import Referee

SERVERS = 50  # in a tick
REQUESTS = 4


class Survey:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self.client = client
        self.referee = referee
        self.servers: set[int] = set()  # still to look over
        self.unseen: dict[int, int] = {}  # channels, with their servers: each is deleted, or an archived thread
        self.checks: set[asyncio.Task[None]] = set()

    async def carry_on(self) -> None:
        """Do a tick's share. Its requests go on in the background, so that a slow one delays no deadline."""
        for _ in range(min(SERVERS, len(self.servers))):
            if guild := self.client.get_guild(self.servers.pop()):
                await self.look_over(guild)
        while self.unseen and len(self.checks) < REQUESTS:
            channel, server = self.unseen.popitem()
            check = asyncio.create_task(self.check_unseen(server, channel))
            self.checks.add(check)
            check.add_done_callback(self.checks.discard)

    def cancel(self) -> None:
        for check in self.checks:
            check.cancel()

    async def check_unseen(self, guild: int, channel: int) -> None:
        try:
            await self.check(guild, channel)
        except Unavailable:
            self.unseen[channel] = guild

    async def look_over(self, guild: discord.Guild) -> None:
        for channel in await self.referee.channels_in_use(guild.id):
            if not (found := guild.get_channel_or_thread(channel)):
                self.unseen[channel] = guild.id
            elif isinstance(found, discord.ForumChannel):
                await self.referee.no_messages(guild.id, channel)

    async def check(self, guild: int, channel: int) -> bool:
        """Let go of the channel if it has been deleted, and say whether it has."""
        try:
            if not self.client.get_channel(channel):
                await self.client.fetch_channel(channel)
        except TROUBLE as error:
            if code_of(error) == UNKNOWN_CHANNEL:
                await self.referee.channel_gone(guild, channel)
                return True
            if not is_refusal(error):
                self.unseen[channel] = guild
        return False
