"""One connection, one transaction at a time."""

import asyncio
import bisect
import logging
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import aiosqlite
from filelock import FileLock

from bot.store.files import claim, connect, failure, migrate
from bot.store.rows import savepoint

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]
log = logging.getLogger(__name__)
BATCH = 64
SHORTEST_BATCH, LONGEST_BATCH, SLOW = 0.01, 0.03, 0.01  # seconds
SAVEPOINTS_IN_MEMORY = "PRAGMA temp_store = MEMORY"  # or a busy commit would make a file, and delete it again
PATIENCE = 1000  # milliseconds, for another program to let go of the file
IMPATIENT = "PRAGMA busy_timeout = 0"  # jobs run on the event loop, which must never wait for a lock


class Unavailable(Exception):
    """The disk is full, read-only or failing, or another program has locked the file. Nothing was saved."""

    fix = "Check the disk's free space and permissions, and close any other program that has the file open"


class Connection(aiosqlite.Connection):
    batch_time = SHORTEST_BATCH

    async def transact(self, jobs: list[Job[Any]]) -> list[Any]:
        """The results of as many jobs as there is time for, since none is answered until the last is done.

        Only waiting, for the disk or a lock, goes to aiosqlite's thread. A job there would trade the interpreter with
        the event loop at every statement, and a busy bot would spend a quarter of its time on that.
        """
        db, results = self._conn, []
        try:
            await self.begin()
            began = time.perf_counter()
            for job in jobs:
                results.append(attempt(db, job))
                if time.perf_counter() - began > self.batch_time:
                    break
            await self._execute(self.timed_commit)  # type: ignore[no-untyped-call]
        except sqlite3.Error as error:
            await self.rollback()
            return [Unavailable(str(error)) for _ in jobs]
        return results

    async def begin(self) -> None:
        """Takes the write lock first, because SQLite will not wait for it once a transaction has read."""
        try:
            self._conn.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            try:
                await self.patiently("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                self._conn.execute("BEGIN")  # jobs that only read can still be answered

    async def patiently(self, statement: str) -> list[sqlite3.Row]:
        await self.execute_fetchall(f"PRAGMA busy_timeout = {PATIENCE}")
        try:
            return list(await self.execute_fetchall(statement))
        finally:
            await self.execute_fetchall(IMPATIENT)

    def timed_commit(self) -> None:
        """Short batches keep few answers in memory at once. On a slow disk they would spend a burst on commits."""
        began = time.perf_counter()
        self._conn.commit()
        self.batch_time = min(max(time.perf_counter() - began, SHORTEST_BATCH), LONGEST_BATCH)


def attempt(db: sqlite3.Connection, job: Job[Any]) -> Any:
    """A job that raises is rolled back alone, and its exception is its result."""
    began = time.thread_time()
    try:
        with savepoint(db):
            return job(db)
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_ERROR or not db.in_transaction:
            raise  # the fault is the disk's and not the SQL's, and SQLite may have rolled back the whole transaction
        return error
    except StopIteration as error:  # which a future refuses to carry
        bug = RuntimeError("A job raised StopIteration")
        bug.__cause__ = error
        return bug
    except Exception as error:
        return error
    finally:
        if (took := time.thread_time() - began) > SLOW:
            log.debug("A job took %.0f ms", took * 1000)


class Waiting(NamedTuple):
    turn: int
    job: Job[Any]
    future: asyncio.Future[Any]


class Database:
    def __init__(self, connection: Connection, lock: FileLock) -> None:
        self.connection, self.lock = connection, lock
        self.waiting: list[Waiting] = []
        self.turn = 0
        self.last_turns: dict[int, int] = {}  # by server
        self.writer: asyncio.Task[None] | None = None
        self.in_use = asyncio.Lock()  # by a transaction or a scrub

    @classmethod
    async def open(cls, path: Path) -> Self:
        lock = claim(path)
        try:
            migrate(path)
            connection = Connection(lambda: connect(path), iter_chunk_size=64)
            await connection
            await connection.execute_fetchall(SAVEPOINTS_IN_MEMORY)
            await connection.execute_fetchall(IMPATIENT)
        except BaseException as error:
            lock.release()
            if isinstance(error, sqlite3.Error | OSError):
                raise failure(path, "opened", error, "Check its permissions and the disk.") from None
            raise
        return cls(connection, lock)

    def run(self, job: Job[T], server: int = 0) -> asyncio.Future[T]:
        """Resolves once the job is committed. Jobs that wait together share a commit.

        Each server's jobs run in order, as do those of no server. Servers take turns, so a burst delays only its own.
        """
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        turn = max(self.turn, self.last_turns.get(server, 0)) + 1
        if server:
            self.last_turns[server] = turn
        bisect.insort(self.waiting, Waiting(turn, job, future), key=lambda each: each.turn)
        if not self.writer or self.writer.done():
            self.writer = asyncio.create_task(self.write())
        return future

    async def write(self) -> None:
        while self.waiting:
            batch, self.waiting = self.waiting[:BATCH], self.waiting[BATCH:]
            try:
                async with self.in_use:
                    results = await self.connection.transact([each.job for each in batch])
            except (ValueError, sqlite3.Error) as error:  # closed, or even the rollback failed
                results = [Unavailable(str(error)) for _ in batch]
            self.waiting = sorted(batch[len(results) :] + self.waiting, key=lambda each: each.turn)
            for (turn, _, future), result in zip(batch, results, strict=False):
                self.turn = max(self.turn, turn)
                if future.cancelled():
                    continue
                if isinstance(result, Exception):
                    future.set_exception(result)
                else:
                    future.set_result(result)
        self.last_turns.clear()

    async def scrub(self, *, rebuild: bool) -> None:
        """Deleted rows linger in the write-ahead log, and old copies of them in unused space until a rebuild."""
        try:
            await asyncio.shield(self.scrub_alone(rebuild))  # or a job could start while the thread is still at it
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from error

    async def scrub_alone(self, rebuild: bool) -> None:
        async with self.in_use:
            if rebuild:
                await self.rebuild()
            ((busy, _, _),) = await self.connection.patiently("PRAGMA wal_checkpoint(TRUNCATE)")
            if busy:
                raise Unavailable("another program is using it")

    async def rebuild(self) -> None:
        """Its copy of the whole database must not be in memory."""
        try:
            await self.connection.execute_fetchall("PRAGMA temp_store = FILE")
            await self.connection.patiently("VACUUM")
        finally:
            await self.connection.execute_fetchall(SAVEPOINTS_IN_MEMORY)

    async def close(self) -> None:
        if self.writer and not self.writer.done():
            await self.writer
        async with self.in_use:
            await self.connection.close()
        self.lock.release()
