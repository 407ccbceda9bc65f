"""The bot: it builds its parts, loads the cogs and runs the one timer loop."""

import asyncio
import contextlib
import importlib
import logging
import pkgutil
from collections.abc import Awaitable
from datetime import timedelta
from pathlib import Path
from typing import cast

import discord
from discord.ext import commands

from bot.chat import callers, portal_settings, trouble
from bot.chat.attachments import Attachments
from bot.chat.courier import Courier
from bot.chat.deleted_channels import Survey
from bot.chat.events import Listener
from bot.chat.interaction_age import InteractionAge
from bot.chat.mentions import Mentions
from bot.chat.messenger import Messenger
from bot.chat.press_routing import respond_to_press
from bot.chat.refused_forms import RefusedForms
from bot.chat.request_budget import TICK
from bot.chat.request_timeout import ImpatientConnector
from bot.chat.services import Interaction
from bot.chat.tick_loop import TickLoop
from bot.chat.tree import Tree
from bot.referee.mailroom import Unavailable
from bot.referee.referee import Referee
from bot.rules import MODULES
from bot.workers.pool import Pool

log = logging.getLogger(__name__)

RESYNC = 60  # seconds before a failed sync of the commands is tried again


def now() -> int:
    """In milliseconds."""
    return round(discord.utils.utcnow().timestamp() * 1000)


async def briefly(work: Awaitable[object]) -> None:
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(work, 1)


class Fracas(Listener):
    def __init__(
        self,
        database: Path,
        *,
        dev_guild: int | None = None,
        shard_count: int | None = None,
        forget_after: timedelta | None = None,
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it never speaks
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
        self.database = database
        self.dev_guild = dev_guild
        self.forget_after = forget_after  # how long a server's records outlast the bot's removal

        self.messenger = Messenger(self)
        self.attachments = Attachments()
        self.mentions = Mentions()
        self.interaction_age = InteractionAge()
        self.refused_forms = RefusedForms()
        self.workers = Pool(most=2, patience=30)
        self.pools = (self.workers, self.attachments.pictures, self.attachments.scribe)
        self.timers = TickLoop(self.run_timers, TICK)

        self.exchanges = set()
        self.opened = False
        self.stalled = False  # the last tick could not write to the database
        self.ticks = 0  # that ran to their end
        self.resync_at: int | None = None

    @property
    def command_tree(self) -> Tree:
        return cast(Tree, self.tree)

    async def open(self) -> None:
        """Open the database, and build the parts that need it."""
        if not self.opened:
            self.referee = await Referee.open(self.database, now)
            self.courier = Courier(self.messenger, self.referee, self.attachments, self.mentions)
            self.survey = Survey(self, self.referee)
            self.opened = True

    async def login(self, token: str) -> None:
        self.http.connector = ImpatientConnector()  # not sooner, since it needs a running event loop
        await super().login(token)

    async def load_cogs(self) -> None:
        for module in pkgutil.iter_modules(importlib.import_module("cogs").__path__, "cogs."):
            await self.load_extension(module.name)
        for ruleset, package in MODULES.items():
            try:
                await self.load_extension(f"{package}.cog")
            except commands.ExtensionError:
                log.exception("The commands of the %s rules cannot be loaded, and are left out", ruleset)
        self.command_tree.hide_where_useless()

    async def setup_hook(self) -> None:
        await self.open()
        await self.load_cogs()
        await self.sync_commands()
        for fault in portal_settings.faults(self.application):
            log.error(fault)
        log.info("Invite the bot with %s", callers.invite(self))
        self.timers.start()

    async def sync_commands(self) -> None:
        self.resync_at = None
        try:
            self.mentions.learn(await self.command_tree.sync_if_changed(self.dev_guild))
        except discord.Forbidden:
            log.error("Could not sync the commands. Invite the bot to FRACAS_DEV_GUILD, then restart")
        except (*trouble.TROUBLE, Unavailable) as error:
            self.resync_at = now() + RESYNC * 1000
            log.warning("Could not sync the commands (%s); trying again in %s s", error, RESYNC)

    async def tick(self, moment: int) -> None:
        """Do all that has fallen due."""
        for pool in self.pools:
            pool.tick()
        try:
            await self.referee.tick(moment)
        finally:  # what is already saved goes out even while nothing more can be
            await self.courier.sweep()
        await self.survey.carry_on()
        if self.forget_after is not None:
            await self.referee.forget_removed(self.forget_after // timedelta(milliseconds=1))
        if self.resync_at and self.resync_at <= moment:
            await self.sync_commands()

    async def run_timers(self) -> None:
        """Tick, and log any error, which would otherwise stop the loop for good."""
        try:
            await self.tick(now())
        except Unavailable as error:
            if not self.stalled:
                log.error("Cannot write to the database (%s), so timers are waiting. %s", error, error.fix)
            self.stalled = True
        except Exception:
            log.exception("The timers failed, and will run again")
        else:
            self.stalled = False
            self.ticks += 1

    async def close_store(self) -> None:
        self.timers.cancel()
        if self.opened:
            self.opened = False
            self.survey.cancel()
            await self.courier.close()
            await self.referee.close()
        for pool in self.pools:
            await pool.close()

    async def close(self) -> None:
        """Stop hearing, answer those already heard, and only then let go: each in a moment at most."""
        await briefly(asyncio.gather(*(shard.disconnect() for shard in self.shards.values())))
        await self.workers.close()
        if self.exchanges:
            await asyncio.wait(self.exchanges, timeout=1)
        for exchange in self.exchanges:  # or it would wake to a closed session, and log a traceback
            exchange.cancel()
        await self.close_store()
        await briefly(super().close())

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await respond_to_press(interaction)
