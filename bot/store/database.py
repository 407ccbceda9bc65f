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

from bot.store.files import TimedConnection, claim, connect, failure, migrate
from bot.store.rows import savepoint

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]
log = logging.getLogger(__name__)
BATCH = 64  # jobs that may share a commit
SHORTEST_BATCH = 0.01  # seconds
LONGEST_BATCH = 0.03
SLOW_JOB = 0.01
SAVEPOINTS_IN_MEMORY = "PRAGMA temp_store = MEMORY"  # or a busy commit would make a file, and delete it again
PAGE_CACHE = "PRAGMA cache_size = -1024"  # KiB, half the default: the system caches the file too
PATIENCE = 1000  # milliseconds, for another program to let go of the file
IMPATIENT = "PRAGMA busy_timeout = 0"  # jobs run on the event loop, which must never wait for a lock


class Unavailable(Exception):
    """The disk is full, read-only or failing, or another program has locked the file. Nothing was saved."""

    fix = "Check the disk's free space and permissions, and close any other program that has the file open"


class Connection:
    """One SQLite connection, used from two threads in turn.

    Jobs run on the event loop, through `db`. Only waiting, for the disk or a lock, goes to aiosqlite's thread, through
    `threaded`. A job there would trade the interpreter with the event loop at every statement, and a busy bot would
    spend a quarter of its time on that.
    """

    def __init__(self, db: TimedConnection, threaded: aiosqlite.Connection) -> None:
        self.db = db
        self.threaded = threaded
        self.batch_time = SHORTEST_BATCH

    @classmethod
    async def open(cls, path: Path) -> Self:
        db = connect(path)
        db.execute(SAVEPOINTS_IN_MEMORY)
        db.execute(PAGE_CACHE)
        db.execute(IMPATIENT)
        return cls(db, await aiosqlite.Connection(lambda: db, iter_chunk_size=64))

    async def transact(self, jobs: list[Job[Any]]) -> list[Any]:
        """Run as many of the jobs as there is time for, commit them together, and return their results."""
        results = []
        try:
            await self.begin()
            began = time.perf_counter()
            for job in jobs:
                results.append(attempt(self.db, job))
                if time.perf_counter() - began > self.batch_time:  # none is answered until the last is done
                    break
            await self.commit()
        except sqlite3.Error as error:
            await self.threaded.rollback()
            return [Unavailable(str(error)) for _ in jobs]
        return results

    async def begin(self) -> None:
        """Begin with the write lock, because SQLite will not wait for it once a transaction has read."""
        try:
            self.db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            try:
                await self.execute_patiently("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                self.db.execute("BEGIN")  # jobs that only read can still be answered

    async def commit(self) -> None:
        """Commit, and let the next batch run for as long as this commit took.

        Short batches keep few answers in memory at once, but on a slow disk they would spend a burst on commits.
        """
        await self.threaded.commit()
        self.batch_time = min(max(self.db.commit_time, SHORTEST_BATCH), LONGEST_BATCH)

    async def execute_patiently(self, statement: str) -> list[sqlite3.Row]:
        """Run a statement on the thread, waiting a while for another program's lock."""
        await self.threaded.execute_fetchall(f"PRAGMA busy_timeout = {PATIENCE}")
        try:
            return list(await self.threaded.execute_fetchall(statement))
        finally:
            await self.threaded.execute_fetchall(IMPATIENT)

    async def rebuild(self) -> None:
        """Rewrite the whole file, by way of a copy that must not be in memory."""
        try:
            await self.threaded.execute_fetchall("PRAGMA temp_store = FILE")
            await self.execute_patiently("VACUUM")
        finally:
            await self.threaded.execute_fetchall(SAVEPOINTS_IN_MEMORY)

    async def empty_log(self) -> None:
        """Move the write-ahead log into the file, and cut it to nothing."""
        ((busy, _, _),) = await self.execute_patiently("PRAGMA wal_checkpoint(TRUNCATE)")
        if busy:
            raise Unavailable("another program is using it")


def attempt(db: sqlite3.Connection, job: Job[Any]) -> Any:
    """Run one job. If it raises, it is rolled back alone, and its exception is its result."""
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
        if (took := time.thread_time() - began) > SLOW_JOB:
            log.debug("A job took %.0f ms", took * 1000)


class Waiting(NamedTuple):
    turn: int
    job: Job[Any]
    future: asyncio.Future[Any]


class Database:
    """The queue of jobs for the one connection."""

    def __init__(self, connection: Connection, lock: FileLock) -> None:
        self.connection = connection
        self.lock = lock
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
            connection = await Connection.open(path)
        except BaseException as error:
            lock.release()
            if isinstance(error, sqlite3.Error | OSError):
                raise failure(path, "opened", error, "Check its permissions and the disk.") from None
            raise
        return cls(connection, lock)

    def run(self, job: Job[T], server: int = 0) -> asyncio.Future[T]:
        """Queue a job, whose future resolves once it is committed. Jobs that wait together share a commit.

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
        """Run batches until no job is waiting."""
        while self.waiting:
            batch = self.waiting[:BATCH]
            del self.waiting[:BATCH]
            try:
                async with self.in_use:
                    results = await self.connection.transact([each.job for each in batch])
            except (ValueError, sqlite3.Error) as error:  # closed, or even the rollback failed
                results = [Unavailable(str(error)) for _ in batch]
            left_over = batch[len(results) :]
            self.waiting = sorted(left_over + self.waiting, key=lambda each: each.turn)
            for done, result in zip(batch, results, strict=False):
                self.turn = max(self.turn, done.turn)
                resolve(done.future, result)
        self.last_turns.clear()

    async def scrub(self, *, rebuild: bool) -> None:
        """Clear deleted rows from the disk. They linger in the write-ahead log, and in unused space until a rebuild."""
        try:
            await asyncio.shield(self.scrub_alone(rebuild))  # or a job could start while the thread is still at it
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from error

    async def scrub_alone(self, rebuild: bool) -> None:
        async with self.in_use:
            if rebuild:
                await self.connection.rebuild()
            await self.connection.empty_log()

    async def close(self) -> None:
        if self.writer and not self.writer.done():
            await self.writer
        async with self.in_use:
            await self.connection.threaded.close()
        self.lock.release()


def resolve(future: asyncio.Future[Any], result: Any) -> None:
    if future.cancelled():
        return
    if isinstance(result, Exception):
        future.set_exception(result)
    else:
        future.set_result(result)
