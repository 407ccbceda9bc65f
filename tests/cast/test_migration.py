"""The first release's database is upgraded whole, wherever the process is killed."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.engine.ruleset import HOUR
from bot.store import files
from tests.promises.world import RELEASES, build

RELEASED = RELEASES / "0.1.0" / "fracas.sqlite3"


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), sorted(db.iterdump())


def contents(path, shape):
    """The rows, by the tables and columns that `shape` has."""
    with closing(sqlite3.connect(shape)) as db:
        query = "SELECT m.name, group_concat(c.name) FROM sqlite_master m, pragma_table_info(m.name) c GROUP BY 1"
        columns = dict(db.execute(query))
    with closing(sqlite3.connect(path)) as db:
        return {table: set(db.execute(f"SELECT {names} FROM {table}")) for table, names in columns.items()}


@pytest.mark.skipif(sys.platform != "linux", reason="it forks, and sends SIGKILL")
def test_a_kill_at_any_statement_or_during_the_backup_loses_nothing(tmp_path):
    original, runs = shutil.copy(RELEASED, tmp_path / "original.db"), tmp_path / "runs"
    runs.mkdir()
    command = [sys.executable, "-m", "tests.cast.killed", original, runs]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True, timeout=120)
    *killed, unharmed = sorted(runs.glob("*/fracas.db"))
    assert any(runs.glob("*/*.partial"))

    latest, stopped_at, upgraded, untouched = len(files.migrations()), set(), dump(unharmed), dump(original)
    assert contents(unharmed, original) == contents(original, original)
    for path in killed:
        stopped_at.add(files.inspect(path))
        files.migrate(path)
        assert dump(path) == upgraded, path
        assert dump(path.with_name("fracas.db.v1.backup")) == untouched, path
    assert stopped_at >= set(range(1, latest))


async def test_its_fights_become_episodes_and_their_npcs_can_be_kept(club):
    table = build(club).drones
    await club.bot.close_store()
    shutil.copy(RELEASED, club.database)
    await club.restart(downtime=HOUR)
    assert await table.ann.suggestions("fight log", "episode") == ["The Drones"]
    await table.gm.does("cast keep", who="Bill")
    await table.gm.does("fight end")
    await table.gm.does("drones start", title="Next")
    await table.gm.does("cast bring", who="Bill, party")
    assert {each.name for each in club.state(table.channel).fighters.values()} == {"Bill", "Fred"}
    assert b"Fred" in club.files(await table.ann.slash("fight log", episode="The Drones"))["the-drones.md"]
