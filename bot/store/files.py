"""The database as a file: checking it, migrating it and copying it."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"FRAC")


class Unusable(Exception):
    """The text tells the host what is wrong with the file, and what to do."""


def migrations() -> list[str]:
    scripts = sorted((files("bot.store") / "migrations").iterdir(), key=lambda path: path.name)
    return [script.read_text("utf-8") for script in scripts]


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def inspect(path: Path) -> int:
    """The file's version, found without writing to it."""
    if not path.exists():
        return 0
    restore = "It has not been touched. Restore a backup, or set FRACAS_DATABASE to a new file."
    try:
        with closing(read_only(path)) as db:
            verdict, version, application, objects = (
                db.execute(query).fetchone()[0]
                for query in (
                    "PRAGMA quick_check(1)",
                    "PRAGMA user_version",
                    "PRAGMA application_id",
                    "SELECT count(*) FROM sqlite_master",
                )
            )
    except sqlite3.OperationalError as error:
        raise Unusable(f"{path} cannot be read ({error}). Check FRACAS_DATABASE and the permissions.") from None
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise Unusable(f"{path} is damaged, or is not a database ({error}). {restore}") from None
    if verdict != "ok":
        raise Unusable(f"{path} is damaged: it fails SQLite's integrity check. {restore}")
    if version > len(migrations()):
        raise Unusable(f"{path} was written by a newer version of Fracas. It has not been touched. Upgrade Fracas.")
    if objects and application != APPLICATION_ID:
        raise Unusable(f"{path} is another program's database. {restore}")
    return int(version)


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None, timeout=1)
    db.text_factory = lambda data: data.decode(errors="replace")  # or one bad byte would pass for a failing disk
    db.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
    return db


def migrate(path: Path) -> None:
    version, scripts = inspect(path), migrations()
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
    """A consistent copy, even while the bot writes. It takes its name only once it is whole."""
    partial = target.with_name(f"{target.name}.partial")
    try:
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
        raise Unusable(f"{target} cannot be written ({error}). Check its folder, and the free space.") from None
