"""The bot, or the floor bot, as a child process on the Discord stand-in."""

import asyncio
import mmap
import sqlite3
import sys
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wire import Guild, Message, Reply, Table, User

MIB = 1 << 20
ROOT = Path(__file__).parents[1]
Json = dict[str, Any]


@dataclass
class Bench:
    scale: float  # below 1 for a quick look
    missed: int = 0

    def count(self, full: int) -> int:
        return max(round(full * self.scale), 1)

    def report(self, what: str, figure: str, met: bool | None = None) -> None:
        if met is False:
            self.missed += 1
        print(f"{ {True: 'ok', False: 'MISS', None: ''}[met]:4} {what}: {figure}", flush=True)

    @asynccontextmanager
    async def rig(self, *, floor: bool = False, shards: int = 1, log_level: str = "INFO") -> AsyncIterator["Rig"]:
        command = [sys.executable, str(ROOT / "wire" / "floor_bot.py")] if floor else [sys.executable, "-m", "bot"]
        with tempfile.TemporaryDirectory() as folder:
            database = Path(folder) / "bench.db"
            settings = {"FRACAS_DATABASE": str(database), "FRACAS_LOG_LEVEL": log_level, "PYTHONPATH": str(ROOT)}
            async with Table(command, settings, cwd=Path(folder), shards=shards) as table:
                yield Rig(table, database)


class Rig:
    def __init__(self, table: Table, database: Path) -> None:
        self.table, self.database = table, database
        self.up, self.down = asyncio.Event(), asyncio.Event()
        self.up.set()
        self.changed: dict[str, asyncio.Event] = defaultdict(asyncio.Event)  # by channel
        self.guilds: list[Guild] = []
        self.places = 0
        table.settle = 0
        table.rest.messages.watchers.append(self.notice)

    def notice(self, message: Message) -> None:
        self.changed[message.channel.id].set()

    def place(self) -> tuple[User, User]:
        """A GM and a player in a new channel; ten channels make a server."""
        number, self.places = self.places, self.places + 1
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
        """The stand-in keeps everything, and would slow down over a long run."""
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

    async def delivered(self) -> None:
        await self.table.until(lambda: not self.sql("SELECT 1 FROM outbox"), 30)

    @property
    def commits(self) -> int:
        """SQLite counts them in the header of its WAL index."""
        with Path(f"{self.database}-shm").open("rb") as index:
            return int.from_bytes(index.read(12)[8:], sys.byteorder)

    def sql(self, query: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(query, values).fetchall()

    @property
    def stored(self) -> int:
        pages, free, size = (self.sql(f"PRAGMA {name}")[0][0] for name in ("page_count", "freelist_count", "page_size"))
        return int((pages - free) * size)

    def clone_characters(self, total: int, owner: int = 0) -> None:
        """Copies of one character, timers and all: ten to a table, each with an owner of its own."""
        same = "guild_id, name, ruleset, record, revision, hurt, rested, last_point, due, due_at, untold"
        self.sql(
            f"""WITH RECURSIVE n(i) AS (SELECT count(*) FROM characters UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?)
            INSERT INTO characters (owner_id, table_id, channel_id, {same})
            SELECT i, i / 10 + 1, channel_id, {same}
            FROM n, (SELECT * FROM characters WHERE ? IN (0, owner_id) ORDER BY id LIMIT 1)""",
            total,
            owner,
        )


def walk(node: Json) -> Iterator[Json]:
    for child in node.get("components") or []:
        yield child
        yield from walk(child)


def percentile(seconds: list[float], share: float) -> float:
    """In milliseconds."""
    return sorted(seconds)[min(int(len(seconds) * share), len(seconds) - 1)] * 1000
