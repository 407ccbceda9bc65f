"""The bot, or the floor bot, as a child process on the Discord stand-in."""

import asyncio
import mmap
import os
import signal
import sqlite3
import sys
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bot.rules import RULESETS
from bot.store import formats
from wire import Guild, Message, Reply, Table, User

MIB = 1 << 20
ROOT = Path(__file__).parents[1]
Json = dict[str, Any]


@dataclass
class Bench:
    scale: float  # below 1 for a quick look
    missed: int = 0

    def count(self, full: int) -> int:
        """How many to do at this scale, of something that a full run does so many times."""
        return max(round(full * self.scale), 1)

    def report(self, what: str, figure: str, met: bool | None = None) -> None:
        """Print a row. `met` is None for a figure that has no target."""
        if met is False:
            self.missed += 1
        print(f"{ {True: 'ok', False: 'MISS', None: ''}[met]:4} {what}: {figure}", flush=True)

    def rig(self, *, shards: int = 1, log_level: str = "INFO") -> AbstractAsyncContextManager["Rig"]:
        return running(["-m", "bot"], shards=shards, log_level=log_level)

    def floor_rig(self) -> AbstractAsyncContextManager["Rig"]:
        return running([str(ROOT / "wire" / "floor_bot.py")])

    def seeded_rig(self, home: Path) -> AbstractAsyncContextManager["Rig"]:
        """The bot whose source is in `home`, with dice that `Rig.reseed` can repeat."""
        return running([str(ROOT / "benchmarks" / "seeded.py"), str(home)])


@asynccontextmanager
async def running(arguments: list[str], *, shards: int = 1, log_level: str = "INFO") -> AsyncIterator["Rig"]:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "bench.db"
        settings = {
            "FRACAS_DATABASE": str(database),
            "FRACAS_LOG_LEVEL": log_level,
            "PYTHONPATH": str(ROOT),
            "PYTHONDONTWRITEBYTECODE": "",  # an installed bot does not compile itself at every start
        }
        async with Table([sys.executable, *arguments], settings, cwd=Path(folder), shards=shards) as table:
            yield Rig(table, database)


class Rig:
    """A running bot, and the means to look into its process and its database."""

    def __init__(self, table: Table, database: Path) -> None:
        self.table = table
        self.database = database
        self.up = asyncio.Event()
        self.up.set()
        self.down = asyncio.Event()
        self.changed: dict[str, asyncio.Event] = defaultdict(asyncio.Event)  # by channel
        self.guilds: list[Guild] = []
        self.places = 0
        table.settle = 0
        table.rest.messages.watchers.append(self.notice)

    def notice(self, message: Message) -> None:
        self.changed[message.channel.id].set()

    def place(self) -> tuple[User, User]:
        """A GM and a player in a new channel; ten channels make a server."""
        number = self.places
        self.places += 1
        if number % 10 == 0:
            self.guilds.append(self.table.guild(f"server {number}"))
        channel = self.table.channel(f"channel {number}", self.guilds[-1])
        return self.table.user(f"gm {number}", channel), self.table.user(f"player {number}", channel)

    async def kill_and_restart(self) -> None:
        self.up.clear()
        await self.table.kill()
        self.down.set()
        await self.table.restart()
        self.down.clear()
        self.up.set()

    def forget(self, reply: Reply) -> None:
        """Drop old records from the stand-in, which keeps everything and would slow down over a long run."""
        asyncio.get_running_loop().call_later(10, self.table.world.replies.pop, reply.id, None)
        if len(self.table.calls) > 20_000:
            for kept in (self.table.calls, self.table.bodies, self.table.rest.nonces):
                kept.clear()
            files = self.table.world.files
            files.update(dict.fromkeys([*files][:-2000], b""))  # an edit may still name one

    @property
    def memory(self) -> float:
        return float(self.table.rss / MIB)

    @property
    def process(self) -> Path:
        assert self.table.process
        return Path(f"/proc/{self.table.process.pid}")

    @property
    def processor_time(self) -> float:
        """Seconds that the bot's own threads have run."""
        return sum(int(each.read_text().split()[0]) for each in self.process.glob("task/*/schedstat")) / 1e9

    def reseed(self) -> None:
        """Move a seeded bot's dice on to their next sequence."""
        assert self.table.process
        self.table.process.send_signal(signal.SIGUSR1)

    @property
    def peak_memory(self) -> float:
        status = (self.process / "status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    @property
    def children(self) -> list[str]:
        listings = self.process.glob("task/*/children")
        return [pid for listing in listings for pid in listing.read_text().split()]

    @property
    def workers_memory(self) -> float:
        pages = (Path(f"/proc/{pid}/statm").read_text().split()[1] for pid in self.children)
        return sum(map(int, pages)) * mmap.PAGESIZE / MIB

    async def end_workers(self) -> None:
        """Leave the bot as it is after a quiet minute, without waiting for one."""
        for pid in self.children:
            with suppress(ProcessLookupError):
                os.kill(int(pid), signal.SIGKILL)
        assert await self.table.until(lambda: not self.children, 10)
        await asyncio.sleep(0.1)  # for the bot to notice

    async def delivered(self) -> None:
        await self.table.until(lambda: not self.sql("SELECT 1 FROM outbox"), 30)

    async def tidied(self) -> bool:
        """Wait until all has been delivered, and every old board has been retired. False if some never are."""
        await self.delivered()
        return await self.table.until(lambda: not self.sql("SELECT 1 FROM boards WHERE replaced"), 40)

    @property
    def commits(self) -> int:
        """How many commits there have been, which SQLite counts in the header of its WAL index."""
        with Path(f"{self.database}-shm").open("rb") as index:
            return int.from_bytes(index.read(12)[8:], sys.byteorder)

    def sql(self, query: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(query, values).fetchall()

    def state(self, gm: User) -> Any:
        """The newest fight in this GM's channel, as stored."""
        query = "SELECT ruleset, snapshot FROM fights WHERE channel_id = ? ORDER BY id DESC LIMIT 1"
        ((ruleset, snapshot),) = self.sql(query, int(gm.channel.id))
        return formats.unpack(RULESETS[ruleset].state, snapshot)

    @property
    def stored(self) -> int:
        """The bytes of the database that are in use."""
        pages, free, size = (self.sql(f"PRAGMA {name}")[0][0] for name in ("page_count", "freelist_count", "page_size"))
        return int((pages - free) * size)

    def clone_characters(self, total: int, owner: int = 0) -> None:
        """Copy one character, timers and all, up to `total`: ten to a table, each with an owner of its own."""
        same = "guild_id, name, ruleset, record, revision, hurt, rested, last_point, due, due_at, untold"
        self.sql(
            f"""WITH RECURSIVE n(i) AS (SELECT count(*) FROM characters UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?)
            INSERT INTO characters (owner_id, table_id, channel_id, {same})
            SELECT i, i / 10 + 1, channel_id, {same}
            FROM n, (SELECT * FROM characters WHERE ? IN (0, owner_id) ORDER BY id LIMIT 1)""",
            total,
            owner,
        )


async def answered(user: User, command: str, /, **options: Any) -> Reply:
    """Give a command and wait for its answer, even one that a worker makes."""
    reply = await user.slash(command, **options)
    await user.table.until(lambda: "(thinking" not in reply.text, 30)
    return reply


def walk(node: Json) -> Iterator[Json]:
    for child in node.get("components") or []:
        yield child
        yield from walk(child)


def percentile(seconds: list[float], share: float) -> float:
    """The time, in milliseconds, that this share of the times fall below."""
    return sorted(seconds)[min(int(len(seconds) * share), len(seconds) - 1)] * 1000
