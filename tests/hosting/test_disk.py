"""A full disk, a damaged row, and files that must be refused untouched."""

import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing, suppress

import pytest

from bot.store import files, formats, meta
from bot.store.database import Database
from bot.store.files import Unusable
from tests.hosting.scuffle import begin


async def pragma(club, setting):
    await club.bot.referee.database.connection.threaded.execute_fetchall(f"PRAGMA {setting}")


async def test_every_commit_is_synced(club):
    connection = club.bot.referee.database.connection.threaded
    assert await connection.execute_fetchall("PRAGMA synchronous") == [(2,)]
    assert await connection.execute_fetchall("PRAGMA journal_mode") == [("wal",)]


@pytest.mark.errors_expected
async def test_a_read_only_database_refuses_the_press_and_loses_nothing(club):
    await begin(club)
    await pragma(club, "query_only = ON")
    assert "I cannot save" in await club.refusal(club.ann.click("Strike"))
    assert "Pingo" in (await club.ann.slash("character list")).private
    await pragma(club, "query_only = OFF")
    assert "Round 2" in (await club.ann.click("Strike")).public


@pytest.mark.errors_expected
async def test_a_lock_that_another_program_keeps_refuses_the_press_and_loses_nothing(club, monkeypatch):
    monkeypatch.setattr("bot.store.database.PATIENCE", 10)
    await begin(club)
    with closing(sqlite3.connect(club.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in await club.refusal(club.ann.click("Strike"))
        assert "Pingo" in (await club.ann.slash("character list")).private
    assert "Round 2" in (await club.ann.click("Strike")).public


@pytest.mark.errors_expected
async def test_a_full_disk_refuses_the_press_and_loses_nothing(club):
    await begin(club)
    await pragma(club, "max_page_count = 1")  # SQLite takes this as "no more than now"
    for _ in range(30):
        before, result = club.dump(), await club.ann.click("Strike")
        if not result.posts:
            break
    assert "disk is full" in result.private
    assert club.dump() == before
    await pragma(club, "max_page_count = 100000")
    expected = f"Round {club.state().round + 1}"
    assert expected in (await club.ann.click("Strike")).public


@pytest.mark.parametrize(
    "damage",
    ["snapshot = x'00ff'", "snapshot = 'text'", "prompts = '{'", "prompts = cast(x'e9' as text)"],
)
async def test_a_damaged_fight_costs_that_fight_alone(club, damage):
    other = club.guild.create_text_channel("other")
    await begin(club)
    await begin(club, club.gm.at(other), club.bob.at(other))
    club.sql(f"UPDATE fights SET {damage} WHERE channel_id = ?", club.channel.id)

    assert "damaged" in await club.refusal(club.ann.click("Strike"))
    assert "Round 2" in (await club.bob.at(other).click("Strike")).public
    await club.gm.does("fight end")
    await club.ann.at(other).does("drones character", name="Pingo", vim=1)
    assert "Round 1" in (await begin(club)).public


@pytest.mark.errors_expected
async def test_what_is_saved_goes_out_even_while_timers_cannot_write(club):
    await begin(club)
    await club.gm.does("gm deadline", time="20s")
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.ann.click("Strike")
    await pragma(club, "query_only = ON")
    assert "Round 2" in (await club.wait(15)).public


async def test_a_read_only_file_is_refused_at_the_start(stored, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)  # root may write to anything
    with pytest.raises(Unusable, match="read-only"):
        await Database.open(stored)


async def test_undo_goes_back_past_a_damaged_fight(club):
    await begin(club)
    await club.ann.click("Strike")
    club.sql("UPDATE fights SET snapshot = x'00'")
    await club.gm.does("gm undo")
    assert "Round 2" in (await club.ann.click("Strike")).public


async def test_older_json_is_upgraded_on_reading_and_newer_is_refused(club, monkeypatch):
    def retitle(model, data):
        return data | {"setup": data["setup"] | {"title": "Upgraded"}} if "setup" in data else data

    await begin(club)
    with monkeypatch.context() as later_version:
        later_version.setattr(formats, "UPGRADES", [retitle])
        assert "Upgraded" in (await club.ann.click("Strike")).public
    assert "newer version" in await club.refusal(club.ann.click("Strike"))
    assert "newer version" in await club.gm.refused("fight end")


@pytest.fixture
async def stored(tmp_path):
    path = tmp_path / "a folder" / ("odd name#.db" if sys.platform == "win32" else "odd?name#.db")
    await (await Database.open(path)).close()
    return path


def write(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def scribble(path):
    content = path.read_bytes()
    path.write_bytes(content[:8192] + b"\xff" * 8192 + content[16384:])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: write(path, "PRAGMA user_version = 999"), "newer version"),
        (lambda path: write(path, "PRAGMA application_id = 0"), "another program"),
        (lambda path: path.write_text("A shopping list. " * 100), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:20000]), "damaged"),
        (scribble, "damaged"),
    ],
)
async def test_an_unusable_file_is_refused_untouched(stored, spoil, cause):
    spoil(stored)
    before = stored.read_bytes()
    with pytest.raises(Unusable, match=cause):
        await Database.open(stored)
    assert stored.read_bytes() == before


async def test_a_migration_follows_a_backup(stored, monkeypatch):
    scripts = files.migrations()
    monkeypatch.setattr(files, "migrations", lambda: [*scripts, "CREATE TABLE later (id)"])
    await (await Database.open(stored)).close()
    assert files.inspect(stored) == len(scripts) + 1
    assert files.inspect(stored.with_name(f"{stored.name}.v{len(scripts)}.backup")) == len(scripts)


async def test_a_migration_that_fails_leaves_the_old_version(stored, monkeypatch):
    scripts = files.migrations()
    monkeypatch.setattr(files, "migrations", lambda: [*scripts, "DROP TABLE fights; NONSENSE"])
    with pytest.raises(Unusable):
        await Database.open(stored)
    assert files.inspect(stored) == len(scripts)
    write(stored, "SELECT * FROM fights")


async def test_a_job_that_fails_spoils_none_that_share_its_commit(stored):
    def insert(key, fail=False):
        def job(db):
            db.execute("INSERT INTO meta VALUES (?, '')", [key])
            if fail:
                raise KeyError(key)

        return database.run(job)

    database = await Database.open(stored)
    results = await asyncio.gather(insert("a"), insert("b", fail=True), insert("c"), return_exceptions=True)
    kept = await database.run(lambda db: db.execute("SELECT key FROM meta").fetchall())
    await database.close()
    assert [type(result) for result in results] == [type(None), KeyError, type(None)]
    assert kept == [("a",), ("c",)]


async def test_a_backup_taken_mid_fight_restores_and_plays_on(club, tmp_path):
    await begin(club)
    await club.ann.click("Strike")
    files.back_up(club.database, tmp_path / "copy.db")
    strike = club.ann.button("Strike")
    await club.gm.does("fight end")

    await club.bot.close_store()
    shutil.copy(tmp_path / "copy.db", club.database)
    await club.restart()
    assert "Round 3" in (await club.ann.press(*strike)).public


async def test_a_bug_in_one_job_fails_that_job_alone(tmp_path):
    database = await Database.open(tmp_path / "fracas.db")

    def remember(key, then=lambda db: None):
        return database.run(lambda db: (meta.put(db, key, "x"), then(db)))

    jobs = [remember("a"), remember("b", lambda db: next(iter([]))), remember("c", lambda db: db.execute("SELEC"))]
    _, stopped, mistyped, _ = await asyncio.gather(*jobs, remember("d"), return_exceptions=True)
    kept = await database.run(lambda db: db.execute("SELECT key FROM meta").fetchall())
    await database.close()
    assert (type(stopped), type(mistyped)) == (RuntimeError, sqlite3.OperationalError)
    assert kept == [("a",), ("d",)]


def count_up(db):
    """Reads before it writes, as a press does."""
    (count,) = db.execute("SELECT count(*) FROM meta").fetchone()
    meta.put(db, str(count), "x")
    return count + 1


@pytest.mark.parametrize(("job", "result"), [(count_up, 2), (lambda db: meta.put(db, "1", "x"), None)])
async def test_a_job_waits_for_another_program_to_finish_writing(stored, job, result):
    database = await Database.open(stored)
    with closing(sqlite3.connect(stored)) as other:
        meta.put(other, "0", "x")
        asyncio.get_running_loop().call_later(0.02, other.commit)  # which a bot that stalled would never reach
        results = await asyncio.gather(database.run(job), return_exceptions=True)
    await database.close()
    assert results == [result]


async def test_no_job_may_hold_up_the_event_loop_for_a_lock(stored):
    def patience(db):
        return db.execute("PRAGMA busy_timeout").fetchone()[0]

    database = await Database.open(stored)
    at_first = await database.run(patience)
    await database.scrub(rebuild=True)
    after_a_wait = await database.run(patience)
    await database.close()
    assert (at_first, after_a_wait) == (0, 0)


async def test_another_program_cannot_write_between_a_jobs_reading_and_its_writing(stored):
    def interrupted(db):
        db.execute("SELECT * FROM meta").fetchall()
        with closing(sqlite3.connect(stored, timeout=0)) as other, suppress(sqlite3.OperationalError), other:
            meta.put(other, "theirs", "x")
        return count_up(db)

    database = await Database.open(stored)
    results = await asyncio.gather(database.run(interrupted), return_exceptions=True)
    await database.close()
    assert results == [1]


@pytest.mark.parametrize(("hold", "rebuild"), [("BEGIN", False), ("BEGIN IMMEDIATE", True)])
async def test_a_scrub_waits_for_another_program_too(stored, hold, rebuild):
    database = await Database.open(stored)
    await database.run(count_up)
    with closing(sqlite3.connect(stored)) as other:
        other.executescript(f"{hold}; SELECT * FROM meta")
        asyncio.get_running_loop().call_later(0.02, other.commit)
        results = await asyncio.gather(database.scrub(rebuild=rebuild), return_exceptions=True)
        left = stored.with_name(f"{stored.name}-wal").stat().st_size
    await database.close()
    assert (results, left) == ([None], 0)


async def test_servers_take_turns_and_each_keeps_its_order(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.store.database.LONGEST_BATCH", 0)
    monkeypatch.setattr("bot.store.database.SHORTEST_BATCH", 0)
    database, order = await Database.open(tmp_path / "fracas.db"), []
    burst = [database.run(lambda _, number=number: order.append(number), server=1) for number in range(100)]
    await burst[10]
    await asyncio.gather(database.run(lambda _: order.append("other"), server=2), *burst)
    await database.close()
    assert order.index("other") < 15
    assert [each for each in order if each != "other"] == [*range(100)]


async def test_no_job_runs_during_a_rebuild_even_one_that_is_no_longer_awaited(tmp_path):
    database, statements = await Database.open(tmp_path / "fracas.db"), []
    await database.connection.threaded.set_trace_callback(statements.append)
    scrub = asyncio.create_task(database.scrub(rebuild=True))
    await asyncio.sleep(0)
    scrub.cancel()
    await database.run(lambda db: meta.put(db, "press", "x"))
    await database.close()
    assert statements.index("PRAGMA wal_checkpoint(TRUNCATE)") < statements.index("SAVEPOINT part")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_only_the_host_can_read_the_database_and_its_backups(tmp_path):
    path = tmp_path / "fracas.db"
    with closing(sqlite3.connect(path)) as db:
        stamp = f"PRAGMA user_version = 1; PRAGMA application_id = {files.APPLICATION_ID}"
        db.executescript(f"{files.migrations()[0]}; {stamp}")
    path.chmod(0o644)
    databases = [await Database.open(path), await Database.open(tmp_path / "new.db")]
    await databases[0].run(lambda db: meta.put(db, "key", "value"))
    files.back_up(path, tmp_path / "monday.db")
    modes = {each.name: each.stat().st_mode & 0o777 for each in tmp_path.iterdir() if each.suffix != ".lock"}
    for each in databases:
        await each.close()
    assert {"fracas.db-wal", "fracas.db.v1.backup", "monday.db", "new.db"} < modes.keys()
    assert set(modes.values()) == {0o600}


def test_stray_files_among_the_migrations_are_ignored(tmp_path, monkeypatch):
    (folder := tmp_path / "migrations").mkdir()
    for name in (".DS_Store", "._0001_tables.sql", "0001_tables.sql~"):
        (folder / name).write_bytes(b"\xff\x00")
    (folder / "0001_tables.sql").write_text("SELECT 1")
    monkeypatch.setattr(files, "files", lambda _: tmp_path)
    assert files.migrations() == ["SELECT 1"]


async def test_starting_on_a_full_disk_says_so(tmp_path, monkeypatch):
    def cramped(path):
        db = sqlite3.connect(path, isolation_level=None)
        db.execute("PRAGMA max_page_count = 1")
        return db

    monkeypatch.setattr(files, "connect", cramped)
    with pytest.raises(Unusable, match="the disk is full"):
        await Database.open(tmp_path / "fracas.db")
