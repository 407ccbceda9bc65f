"""Run as a program: migrates copies of a database, each in a process that is killed one moment later than the last."""

import itertools
import os
import shutil
import signal
import sqlite3
import sys
from pathlib import Path

from bot.store import files


def migrate_and_die(path, moment):
    """A moment is the start of a statement, or a few pages of the backup."""
    moments = itertools.count()

    def tick(*_):
        if next(moments) == moment:
            os.kill(os.getpid(), signal.SIGKILL)

    class Doomed(sqlite3.Connection):
        def __init__(self, *args, **options):
            super().__init__(*args, **options)
            self.execute("PRAGMA cache_size = 1")  # so that pages reach the disk before their commit
            self.set_trace_callback(tick)

        def backup(self, target):
            super().backup(target, pages=10, progress=tick)

    connect = sqlite3.connect
    sqlite3.connect = lambda *args, **options: connect(*args, **options | {"factory": Doomed})
    files.migrate(path)


def main(released, folder):
    for moment in itertools.count():
        path = folder / f"{moment:03}" / "fracas.db"
        path.parent.mkdir()
        shutil.copy(released, path)
        if not (child := os.fork()):
            migrate_and_die(path, moment)
            os._exit(0)
        if (status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) != -signal.SIGKILL:
            sys.exit(status)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
