"""The `fracas` command. Discord is a local stub throughout: nothing here may reach the real one."""

import asyncio
import logging
import os
import subprocess
import sys
import threading
from datetime import timedelta
from pathlib import Path

import discord
import pytest
from aiohttp import web

from bot import cli
from bot.settings import Settings
from bot.store import files
from bot.store.database import Database, Unavailable

TOKEN = "a.made-up.token"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture
async def fracas(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, against a Discord that rejects every token."""

    async def reject(_):
        return web.json_response({"message": "401: Unauthorized", "code": 0}, status=401)

    server = web.ServerRunner(web.Server(reject))
    await server.setup()
    await web.TCPSite(server, "127.0.0.1", 0).start()
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.addresses[0][1]}")
    monkeypatch.setattr(cli, "stop_on_sigterm", lambda _: None)  # only the main thread may handle signals
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "FRACAS_DATABASE", "FRACAS_DEV_GUILD", "FRACAS_LOG_LEVEL", "FRACAS_FORGET_AFTER"):
        monkeypatch.delenv(name, raising=False)

    async def run(*arguments, env=""):
        (tmp_path / ".env").write_bytes(env.encode())
        monkeypatch.setattr(sys, "argv", ["fracas", *arguments])
        return await asyncio.to_thread(cli.main), capsys.readouterr().err

    levels = {name: logging.getLogger(name).level for name in ("", "bot")}
    yield run
    for name, level in levels.items():
        logging.getLogger(name).setLevel(level)
    await server.cleanup()


@pytest.mark.parametrize("env", ["", "DISCORD_TOKEN=\nFRACAS_DEV_GUILD=\n"])
async def test_with_no_token_it_says_how_to_get_one(fracas, tmp_path, env):
    status, said = await fracas(env=env)
    assert status == 2
    assert "discord.com/developers" in said
    assert "fracas demo" in said
    assert not (tmp_path / "fracas.db").exists()


@pytest.mark.parametrize(
    "line", [f"DISCORD_TOKEN={TOKEN}", f'\ufeffDISCORD_TOKEN="Bot {TOKEN}"', f"DISCORD_TOKEN=é {TOKEN}"]
)
async def test_a_rejected_token_is_explained_and_never_shown(fracas, caplog, line):
    status, said = await fracas("run", env=f"{line}\r\nFRACAS_LOG_LEVEL=debug\r\n")
    assert status == 2
    assert "does not accept that DISCORD_TOKEN" in said
    assert TOKEN not in said + caplog.text


async def test_a_first_write_that_fails_ends_it_with_status_2_and_no_thread_left(fracas, tmp_path, monkeypatch):
    def fail(_):
        raise Unavailable("database or disk is full")

    monkeypatch.setattr("bot.referee.referee.note_packages", fail)
    before = set(threading.enumerate())
    status, said = await fracas(env=f"DISCORD_TOKEN={TOKEN}")
    assert status == 2
    assert "cannot be written (database or disk is full)" in said
    for thread in set(threading.enumerate()) - before:
        if not thread.name.startswith("asyncio"):  # the test's own
            thread.join(10)
            assert not thread.is_alive()
    files.claim(tmp_path / "fracas.db").release()


def test_output_that_the_code_page_cannot_hold_is_escaped(tmp_path):
    files.migrate(tmp_path / "fracas.db")
    settings = {"PYTHONIOENCODING": "cp1252", "FRACAS_DATABASE": "fracas.db"}
    command = [sys.executable, "-m", "bot", "backup", "среда.db"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | settings, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"Backed up to \\u0441")


async def test_a_bad_setting_is_named(fracas):
    status, said = await fracas(env=f"DISCORD_TOKEN={TOKEN}\nFRACAS_DEV_GUILD=my server")
    assert (status, said.partition(":")[0]) == (2, "FRACAS_DEV_GUILD")


async def test_how_long_a_server_is_kept_is_read_as_any_duration(fracas):
    status, said = await fracas(env=f"DISCORD_TOKEN={TOKEN}\nFRACAS_FORGET_AFTER=30")
    assert (status, said.partition(":")[0]) == (2, "FRACAS_FORGET_AFTER")
    assert Settings(_env_file=EXAMPLE).fracas_forget_after == timedelta(days=30)
    assert Settings(_env_file=None).fracas_forget_after is None


async def test_a_check_with_a_bad_token_fails_and_makes_no_database(fracas, tmp_path):
    assert (await fracas("check", env=f"DISCORD_TOKEN={TOKEN}"))[0] == 1
    assert [each.name for each in tmp_path.iterdir()] == [".env"]


async def test_a_second_process_is_refused_but_a_backup_is_not(fracas, tmp_path):
    running = await Database.open(tmp_path / "fracas.db")
    try:
        status, said = await fracas(env=f"DISCORD_TOKEN={TOKEN}")
        assert status == 2
        assert "already running" in said
        assert (await fracas("backup", "copy.db"))[0] == 0
    finally:
        await running.close()
    assert files.inspect(tmp_path / "copy.db") == len(files.migrations())


@pytest.mark.parametrize(("target", "cause"), [("fracas.db", "already exists"), ("no/folder.db", "cannot be written")])
async def test_a_backup_never_overwrites_and_says_why_it_failed(fracas, tmp_path, target, cause):
    await (await Database.open(tmp_path / "fracas.db")).close()
    status, said = await fracas("backup", target)
    assert status == 2
    assert cause in said


async def test_a_backup_needs_a_database(fracas):
    status, said = await fracas("backup", "copy.db")
    assert status == 2
    assert "no database" in said


async def test_commands_are_synced_only_when_they_have_changed(club):
    def syncs():
        return sum(request.method == "PUT" for request in club.env.http_requests)

    await club.restart()
    assert syncs() == 1
    club.sql("UPDATE meta SET value = 'an older tree'")
    await club.restart()
    assert syncs() == 2


async def test_a_sync_that_fails_is_tried_again(club):
    club.sql("DELETE FROM meta")
    club.env.inject_error("PUT", "/applications/*/commands", status=503)
    await club.restart()
    assert not club.sql("SELECT * FROM meta")
    await club.wait(60)
    assert club.sql("SELECT * FROM meta")


async def test_odds_never_run_a_stray_bot_py(club, tmp_path, monkeypatch):
    (tmp_path / "bot.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    await club.gm.does("drones start", scenario="Boat Race Night")
    assert "on autopilot" in (await club.gm.slash("fight odds")).private
