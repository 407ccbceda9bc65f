"""The bot: it loads the cogs and runs the one timer loop."""

import asyncio
import contextlib
import importlib
import logging
import pkgutil
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, cast

import discord
from discord.ext import commands, tasks

from bot.chat import callers, trouble
from bot.chat.attachments import Attachments
from bot.chat.callers import Interaction, Lateness
from bot.chat.courier import Courier
from bot.chat.events import Listener
from bot.chat.mentions import Mentions
from bot.chat.pace import TICK
from bot.chat.presses import respond_to_press
from bot.chat.retries import Retries
from bot.chat.survey import Survey
from bot.chat.tree import Tree
from bot.referee.gm.odds import Bookmaker
from bot.referee.mailroom import Unavailable
from bot.referee.referee import Referee
from bot.rules import MODULES
from bot.workers.pool import Pool

log = logging.getLogger(__name__)

RESYNC = 60  # seconds


class Metronome(tasks.Loop[Any]):
    """Rests for a tick between runs. discord.py's own loop aims at times of day, which a host's clock can step past."""

    def __init__(self, beat: Callable[[], Awaitable[None]]) -> None:
        unset = discord.utils.MISSING
        super().__init__(beat, seconds=TICK, minutes=0, hours=0, time=unset, count=None, reconnect=True, name=None)

    def _try_sleep_until(self, dt: datetime) -> Any:
        return super()._try_sleep_until(discord.utils.utcnow() + timedelta(seconds=TICK))


def now() -> int:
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
            http_trace=trouble.impatient(),
        )
        self.database, self.dev_guild = database, dev_guild
        self.bookmaker, self.attachments = Bookmaker(), Attachments()
        self.workers = Pool(most=2, patience=30)  # for odds and other heavy work that a user waits for
        self.pools = (self.workers, self.bookmaker, self.attachments.pictures, self.attachments.scribe)
        self.forget_after = forget_after  # how long a server's records outlast the bot's removal
        self.timers, self.survey = Metronome(self.run_timers), Survey(self)
        self.mentions, self.lateness = Mentions(), Lateness()
        self.retries = Retries()
        self.opened = self.stalled = False
        self.ticks = 0  # that ran to their end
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
        tree = cast(Tree, self.tree)
        tree.hide_where_useless()
        tree.limit_lengths()

    async def setup_hook(self) -> None:
        await self.open()
        await self.load_cogs()
        await self.sync_commands()
        log.info("Invite the bot with %s", callers.invite(self))
        self.timers.start()

    async def sync_commands(self) -> None:
        self.resync_at = None
        try:
            self.mentions = Mentions(await cast(Tree, self.tree).sync_if_changed(self.dev_guild))
        except discord.Forbidden:
            log.error("Could not sync the commands. Invite the bot to FRACAS_DEV_GUILD, then restart")
        except (*trouble.TROUBLE, Unavailable) as error:
            self.resync_at = now() + RESYNC * 1000
            log.warning("Could not sync the commands (%s); trying again in %s s", error, RESYNC)

    async def tick(self, moment: int) -> None:
        for pool in self.pools:
            pool.tick()
        try:
            await self.referee.tick(moment)
        finally:  # what is already saved goes out even while nothing more can be
            await self.courier.sweep(moment)
        await self.survey.carry_on()
        if self.forget_after is not None:
            await self.referee.forget_removed(self.forget_after // timedelta(milliseconds=1))
        if self.resync_at and self.resync_at <= moment:
            await self.sync_commands()

    async def run_timers(self) -> None:
        try:  # an exception would stop the loop for good
            await self.tick(now())
            self.stalled, self.ticks = False, self.ticks + 1
        except Unavailable as error:
            if not self.stalled:
                log.error("Cannot write to the database (%s), so timers are waiting. %s", error, error.fix)
            self.stalled = True
        except Exception:
            log.exception("The timers failed, and will run again")

    async def close_store(self) -> None:
        self.timers.cancel()
        if self.opened:
            self.opened = False
            await self.courier.close()
            await self.referee.close()
        for pool in self.pools:
            await pool.close()

    async def close(self) -> None:
        """Stops hearing, answers those already heard, and only then lets go: each in a moment at most."""
        await briefly(asyncio.gather(*(shard.disconnect() for shard in self.shards.values())))
        await self.workers.close()
        await self.bookmaker.close()
        if self.exchanges:
            await asyncio.wait(self.exchanges, timeout=1)
        await self.close_store()
        await briefly(super().close())

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await respond_to_press(interaction)
