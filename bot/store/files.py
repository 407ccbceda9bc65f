"""The database as a file: claiming it, checking it, migrating it and copying it."""

import errno
import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout

APPLICATION_ID = int.from_bytes(b"FRAC")
PRIVATE = 0o600
LEAST_ROOM = 256 * 1024  # with less than this free, SQLite cannot even open its log


class Unusable(Exception):
    """The text tells the host what is wrong with the file, and what to do."""


def failure(path: Path, what: str, error: Exception, fix: str) -> Unusable:
    """The error to show the host: the path "cannot be <what>", with its cause and its fix."""
    if is_disk_full(path, error):
        return Unusable(f"{path} cannot be {what}: the disk is full. Free some space, then try again.")
    return Unusable(f"{path} cannot be {what} ({error}). {fix}")


def is_disk_full(path: Path, error: Exception) -> bool:
    """SQLite reports a full disk in many ways, most of which look like a matter of permissions."""
    if getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
        return True
    if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL:
        return True
    try:
        return shutil.disk_usage(path.resolve().parent).free < LEAST_ROOM
    except OSError:
        return False


def claim(path: Path) -> FileLock:
    """Take the lock that keeps a second Fracas off this database."""
    try:
        if path.exists() and not os.access(path, os.W_OK):  # SQLite would open it, and not write until a restart
            raise Unusable(f"{path} is read-only. Let this user write to it and to its folder, then start again.")
        lock = FileLock(f"{path.resolve()}.lock", thread_local=False)
        lock.acquire(timeout=0)
    except Timeout:
        raise Unusable(f"Another Fracas is already running on {path}. Stop it, or use another file.") from None
    except OSError as error:
        raise failure(path, "opened", error, "Its folder must be writable.") from None
    return lock


def migrations() -> list[str]:
    """The numbered scripts, in order."""
    found = sorted((files("bot.store") / "migrations").iterdir(), key=lambda path: path.name)
    return [path.read_text("utf-8") for path in found if path.name[0].isdigit() and path.name.endswith(".sql")]


def make_private(path: Path) -> None:
    """Let only this user read the file, creating it if need be. SQLite gives its log and its index the same mode."""
    if not path.exists():
        path.touch(PRIVATE)
    for each in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        with suppress(FileNotFoundError, PermissionError):  # only its owner may change a file's mode
            each.chmod(PRIVATE)


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def inspect(path: Path) -> int:
    """The file's version, found without writing to it. Raises Unusable if it is damaged, too new or not ours."""
    if not path.exists():
        return 0
    restore = "It has not been touched. Restore a backup, or set FRACAS_DATABASE to a new file."
    try:
        with closing(read_only(path)) as db:
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            (version,) = db.execute("PRAGMA user_version").fetchone()
            (application,) = db.execute("PRAGMA application_id").fetchone()
            (objects,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except sqlite3.OperationalError as error:
        raise failure(path, "read", error, "Check FRACAS_DATABASE and the permissions.") from None
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise Unusable(f"{path} is damaged, or is not a database ({error}). {restore}") from None
    if verdict != "ok":
        raise Unusable(f"{path} is damaged: it fails SQLite's integrity check. {restore}")
    if version > len(migrations()):
        raise Unusable(f"{path} was written by a newer version of Fracas. It has not been touched. Upgrade Fracas.")
    if objects and application != APPLICATION_ID:
        raise Unusable(f"{path} is another program's database. {restore}")
    return int(version)


class TimedConnection(sqlite3.Connection):
    """Times each commit on the thread that makes it, where a busy event loop cannot pass for a slow disk."""

    commit_time = 0.0  # seconds

    def commit(self) -> None:
        began = time.perf_counter()
        super().commit()
        self.commit_time = time.perf_counter() - began


def connect(path: Path) -> TimedConnection:
    db = sqlite3.connect(path, factory=TimedConnection, isolation_level=None, timeout=1, check_same_thread=False)
    db.text_factory = lambda data: data.decode(errors="replace")  # or one bad byte would pass for a failing disk
    db.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
    return db


def migrate(path: Path) -> None:
    """Create the database or bring it up to date, after copying one that is to change."""
    version = inspect(path)
    scripts = migrations()
    make_private(path)
    if 0 < version < len(scripts):
        copy(path, path.with_name(f"{path.name}.v{version}.backup"))
    with closing(connect(path)) as db:
        if not version:  # a kill here must leave no journal file, which `inspect` could not roll back
            db.execute("PRAGMA journal_mode = MEMORY")
        db.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(scripts[version:], version + 1):
            stamp = f"PRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID}"
            db.executescript(f"BEGIN; {script}; {stamp}; COMMIT")


def copy(source: Path, target: Path) -> None:
    """Make a consistent copy, even while the bot writes. It takes its name only once it is whole."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        make_private(partial)
        with closing(read_only(source)) as db, closing(sqlite3.connect(partial)) as backup:
            db.backup(backup)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def back_up(source: Path, target: Path) -> None:
    if not source.is_file():
        raise Unusable(f"There is no database at {source}. Set FRACAS_DATABASE as it is set for the bot.")
    if target.exists():
        raise Unusable(f"{target} already exists. Name a new file, so that nothing is overwritten.")
    inspect(source)
    try:
        copy(source, target)
    except (OSError, sqlite3.Error) as error:
        raise failure(target, "written", error, "Check that its folder exists, and may be written to.") from None
