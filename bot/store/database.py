"""One connection, one transaction at a time."""

import asyncio
import os
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite
from filelock import FileLock, Timeout

from bot.store.files import Unusable, connect, migrate
from bot.store.rows import savepoint

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]
BATCH = 64


class Unavailable(Exception):
    """The disk is full, read-only or failing. Nothing was saved."""


class Connection(aiosqlite.Connection):
    async def transact(self, jobs: list[Job[Any]]) -> list[Any]:
        """Whole transactions go to aiosqlite's thread, so that no task can come between two statements of another."""
        results: list[Any] = await self._execute(self.share_commit, jobs)  # type: ignore[no-untyped-call]
        return results

    def share_commit(self, jobs: list[Job[Any]]) -> list[Any]:
        """A job that raises is rolled back alone, and its exception is its result."""
        db, results = self._conn, []
        try:
            db.execute("BEGIN")
            for job in jobs:
                try:
                    with savepoint(db):
                        result = job(db)
                    results.append(result)
                except sqlite3.OperationalError:
                    raise  # SQLite may have rolled back the whole transaction
                except Exception as error:
                    results.append(error)
            db.commit()
        except sqlite3.Error as error:
            db.rollback()
            return [Unavailable(str(error)) for _ in jobs]
        return results


class Database:
    def __init__(self, connection: Connection, lock: FileLock) -> None:
        self.connection, self.lock = connection, lock
        self.waiting: list[tuple[Job[Any], asyncio.Future[Any]]] = []
        self.writer: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        lock = claim(path)
        try:
            migrate(path)
            connection = Connection(lambda: connect(path), iter_chunk_size=64)
            await connection
        except BaseException as error:
            lock.release()
            if isinstance(error, sqlite3.Error | OSError):
                raise Unusable(f"{path} cannot be opened ({error}). Check its permissions and the disk.") from None
            raise
        return cls(connection, lock)

    def run(self, job: Job[T]) -> asyncio.Future[T]:
        """Resolves once the job is committed. Jobs run in order, and those that wait together share a commit."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.waiting.append((job, future))
        if not self.writer or self.writer.done():
            self.writer = asyncio.create_task(self.write())
        return future

    async def write(self) -> None:
        while self.waiting:
            batch, self.waiting = self.waiting[:BATCH], self.waiting[BATCH:]
            try:
                results = await self.connection.transact([job for job, _ in batch])
            except (ValueError, sqlite3.Error) as error:  # closed, or even the rollback failed
                results = [Unavailable(str(error)) for _ in batch]
            for (_, future), result in zip(batch, results, strict=True):
                if future.cancelled():
                    continue
                if isinstance(result, Exception):
                    future.set_exception(result)
                else:
                    future.set_result(result)

    async def scrub(self, *, rebuild: bool) -> None:
        """Deleted rows linger in the write-ahead log, and old copies of them in unused space until a rebuild."""
        try:
            if rebuild:
                await self.connection.execute_fetchall("VACUUM")
            await self.connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from error

    async def close(self) -> None:
        if self.writer and not self.writer.done():
            await self.writer
        await self.connection.close()
        self.lock.release()


def claim(path: Path) -> FileLock:
    try:
        if path.exists() and not os.access(path, os.W_OK):  # SQLite would open it, and not write until a restart
            raise Unusable(f"{path} is read-only. Let this user write to it and to its folder, then start again.")
        lock = FileLock(f"{path.resolve()}.lock", thread_local=False)
        lock.acquire(timeout=0)
    except Timeout:
        raise Unusable(f"Another Fracas is already running on {path}. Stop it, or use another file.") from None
    except OSError as error:
        raise Unusable(f"{path} cannot be opened ({error}). Its folder must be writable.") from None
    return lock
