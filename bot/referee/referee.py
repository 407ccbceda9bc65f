"""The referee's door: each command, press and tick becomes a transaction here."""

import asyncio
import importlib
import logging
import pkgutil
from collections.abc import Callable
from pathlib import Path
from typing import Self, TypeVar

from bot.engine.refusal import Refusal
from bot.referee import access, timers
from bot.referee.access import Who
from bot.referee.call import Call, Caller
from bot.referee.mailroom import Mailroom, Owed, owed_by
from bot.referee.messages import Reply
from bot.referee.play.upgrading import free_drafted_cast
from bot.referee.records import journal
from bot.referee.records.fight import DamagedFight
from bot.referee.records.rulesets import note_packages
from bot.referee.tables import places, privacy
from bot.store import meta
from bot.store.database import Database, Unavailable
from bot.store.formats import Damaged
from bot.store.rows import Db

T = TypeVar("T")
log = logging.getLogger(__name__)
BETWEEN_REBUILDS = 10 * 60 * 1000  # a rebuild holds every press up, so asking to be forgotten must not force many


def declare_buttons() -> None:
    """Import every module of the referee, since each declares the buttons that it handles."""
    for module in pkgutil.walk_packages([str(Path(__file__).parent)], "bot.referee."):
        importlib.import_module(module.name)


declare_buttons()


class Referee:
    def __init__(self, database: Database, clock: Callable[[], int]) -> None:
        self.database = database
        self.clock = clock
        self.mailroom = Mailroom(database)
        self.next_rebuild = 0  # the earliest time for one
        self.rebuild_owed = False

    @classmethod
    async def open(cls, path: Path, clock: Callable[[], int]) -> Self:
        database = await Database.open(path)
        try:
            await database.run(note_packages)
            await database.run(lambda db: free_drafted_cast(db, clock()))
        except BaseException:
            await database.close()  # or its thread would keep the process from ending
            raise
        return cls(database, clock)

    async def close(self) -> None:
        await self.database.close()

    async def handle(
        self, caller: Caller, command: str, operation: Callable[[Call], T], who: Who | None = None
    ) -> tuple[T, Owed]:
        """Run a user's operation in a transaction. Returns its result, and where messages are now owed."""
        now = self.clock()

        def job(db: Db) -> tuple[T, Owed]:
            call = Call(db, caller, now, command)
            access.admit(call, who or access.undeclared(command))
            result = operation(call)
            if isinstance(result, Reply):
                call.complete(result)
            return result, owed_by(call)

        try:
            return await self.database.run(job, caller.guild)
        except DamagedFight:
            log.warning("The fight in channel %s is damaged; its GM can use /gm undo or /fight end", caller.channel)
            raise
        except Damaged as error:
            log.warning("A stored record in server %s is damaged (%s); a backup may have it", caller.guild, error)
            raise Refusal("A stored record that this needs is damaged. Delete or end it, or tell the host.") from None
        except Unavailable as error:
            log.error("Cannot write to the database (%s). %s", error, error.fix)
            raise Refusal(
                "I cannot save just now: the host's disk is full, or the database is read-only or locked. "
                "Nothing was rolled or changed. Tell the host, then try again."
            ) from None

    def unasked(self, operation: Callable[[Call], T], guild: int = 0, now: int | None = None) -> asyncio.Future[T]:
        """Run an operation that no user asked for, such as a timer's."""
        caller = Caller(guild)
        moment = self.clock() if now is None else now
        return self.database.run(lambda db: operation(Call(db, caller, moment)), guild)

    async def tick(self, now: int) -> None:
        """Do all that has fallen due. Healing comes before any reminder, so that each channel gets one summary."""
        for batch in (timers.enforce_deadlines, timers.heal, timers.remind, journal.expire, privacy.sweep):
            while await self.unasked(batch, now=now):
                pass
        if self.rebuild_owed and now >= self.next_rebuild:
            await self.scrub()

    async def scrub(self) -> None:
        """After an erasure, clears what was deleted from the disk too."""
        now = self.clock()
        may_rebuild = now >= self.next_rebuild
        self.rebuild_owed = not may_rebuild
        if may_rebuild:
            self.next_rebuild = now + BETWEEN_REBUILDS
        try:
            while await self.unasked(privacy.sweep):
                pass
            await self.database.scrub(rebuild=may_rebuild)
        except Unavailable as error:
            self.rebuild_owed = True
            log.error("Cannot write to the database (%s), so erased rows may linger in its file for now", error)

    async def forget_removed(self, after: int) -> None:
        """Erases the servers that the bot left so many milliseconds ago."""
        while await self.unasked(lambda call: privacy.forget_removed(call, after)):
            self.rebuild_owed = True

    async def channels_in_use(self, guild: int) -> list[int]:
        return await self.unasked(places.channels_in_use, guild)

    async def channel_gone(self, guild: int, channel: int) -> None:
        await self.unasked(lambda call: places.channel_gone(call, channel), guild)

    async def no_messages(self, guild: int, forum: int) -> None:
        await self.unasked(lambda call: places.no_messages(call, forum), guild)

    async def server_gone(self, guild: int) -> None:
        await self.unasked(places.server_gone, guild)

    async def server_back(self, guild: int) -> None:
        await self.unasked(places.server_back, guild)

    async def servers_present(self, guilds: set[int]) -> None:
        await self.unasked(lambda call: places.servers_present(call, guilds))

    async def recall(self, prefix: str) -> dict[str, str]:
        return await self.database.run(lambda db: meta.under(db, prefix))

    async def remember(self, key: str, value: str | None) -> None:
        await self.database.run(lambda db: meta.put(db, key, value))
