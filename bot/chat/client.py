"""The bot: it loads the cogs, runs the one timer loop, and hears what happens to channels."""

import asyncio
import contextlib
import importlib
import logging
import pkgutil
from collections.abc import Awaitable
from pathlib import Path
from typing import Any, cast

import discord
from discord.ext import commands, tasks

from bot.chat.courier import TROUBLE, Courier
from bot.chat.exchange import Interaction, respond_to_press
from bot.chat.tree import Tree
from bot.referee.gm.odds import Bookmaker
from bot.referee.mailroom import Unavailable
from bot.referee.referee import Referee
from bot.rules import MODULES

log = logging.getLogger(__name__)

TICK, RESYNC = 2, 60  # seconds
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)


def now() -> int:
    return round(discord.utils.utcnow().timestamp() * 1000)


async def briefly(work: Awaitable[object]) -> None:
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(work, 1)


class Fracas(commands.AutoShardedBot):
    referee: Referee
    courier: Courier

    def __init__(self, database: Path, *, dev_guild: int | None = None, shard_count: int | None = None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            shard_count=shard_count,
        )
        self.database, self.dev_guild, self.bookmaker = database, dev_guild, Bookmaker()
        self.opened = self.stalled = False
        self.resync_at: int | None = None
        self.exchanges: set[asyncio.Task[Any]] = set()  # interactions being served

    async def open(self) -> None:
        if not self.opened:
            self.referee = await Referee.open(self.database, now)
            self.courier, self.opened = Courier(self, self.referee), True

    async def load_cogs(self) -> None:
        for module in pkgutil.iter_modules(importlib.import_module("cogs").__path__, "cogs."):
            await self.load_extension(module.name)
        for ruleset, package in MODULES.items():
            try:
                await self.load_extension(f"{package}.cog")
            except commands.ExtensionError:
                log.exception("The commands of the %s rules cannot be loaded, and are left out", ruleset)

    async def setup_hook(self) -> None:
        await self.open()
        await self.load_cogs()
        await self.sync_commands()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS, scopes=["bot"])
        log.info("Invite the bot with %s", invite)
        self.timers.start()

    async def sync_commands(self) -> None:
        self.resync_at = None
        try:
            await cast(Tree, self.tree).sync_if_changed(self.dev_guild)
        except discord.Forbidden:
            log.error("Could not sync the commands. Invite the bot to FRACAS_DEV_GUILD, then restart")
        except (*TROUBLE, Unavailable) as error:
            self.resync_at = now() + RESYNC * 1000
            log.warning("Could not sync the commands (%s); trying again in %s s", error, RESYNC)

    async def tick(self, moment: int) -> None:
        try:
            await self.referee.tick(moment)
        finally:  # what is already saved goes out even while nothing more can be
            await self.courier.sweep(moment)
        if self.resync_at and self.resync_at <= moment:
            await self.sync_commands()

    @tasks.loop(seconds=TICK)
    async def timers(self) -> None:
        if (upcoming := self.timers.next_iteration) and upcoming < discord.utils.utcnow():
            return  # after a stall the loop replays every tick that it missed, and the last does the work of all
        try:  # an exception would stop the loop for good
            await self.tick(now())
            self.stalled = False
        except Unavailable as error:
            if not self.stalled:
                log.error("Cannot write to the database (%s), so timers are waiting. Check the disk", error)
            self.stalled = True
        except Exception:
            log.exception("The timers failed, and will run again")

    async def close_store(self) -> None:
        self.timers.cancel()
        if self.opened:
            self.opened = False
            await self.courier.close()
            await self.referee.close()

    async def close(self) -> None:
        """Stops hearing, answers those already heard, and only then lets go: each in a moment at most."""
        await briefly(asyncio.gather(*(shard.disconnect() for shard in self.shards.values())))
        self.bookmaker.close()
        if self.exchanges:
            await briefly(asyncio.wait(self.exchanges))
        await self.close_store()
        await briefly(super().close())

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await respond_to_press(interaction)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.referee.channel_gone(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.referee.channel_gone(event.guild_id, event.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.referee.server_gone(guild.id)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self.courier.release(channel.guild.id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.courier.release(event.guild_id)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        self.courier.release(role.guild.id)

    async def on_member_update(self, _: object, member: discord.Member) -> None:
        self.courier.release(member.guild.id)  # without the members intent, this only ever concerns the bot
