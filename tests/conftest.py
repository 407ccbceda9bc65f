"""The `club` fixture, and what makes it quick enough to start a real bot for every test."""

import copy
import gc
import importlib
import logging
import os
import random
import shutil
import sys
from types import SimpleNamespace

import pytest
import simcord
from discord.ext import commands
from hypothesis import settings
from simcord.interactions import validate_option_value

import wire
from bot.chat.client import Fracas
from bot.pictures import painter
from bot.pictures.pool import PicturePool
from bot.store import files
from tests.club import Club

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Containers often turn bytecode off, and then every process that a test starts would compile the bot anew.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def copy_json(value):
    """A deep copy, several times quicker than the standard one on the payloads that SimCord copies at every step."""
    kind = type(value)
    if kind is dict:
        return {key: each if type(each) in ATOMS else copy_json(each) for key, each in value.items()}
    if kind is list:
        return [each if type(each) in ATOMS else copy_json(each) for each in value]
    return copy.deepcopy(value)


ATOMS = {str, int, bool, float, type(None)}
simcord.components.deepcopy = copy_json
simcord.gateway.copy = simcord.http.router.copy = SimpleNamespace(deepcopy=copy_json)

# SimCord otherwise waits 50 ms after every action.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
simcord.Env.settle.__defaults__ = (None, 0.001)


if sys.platform != "linux":
    wire.Table.__aenter__ = lambda _: pytest.skip("the stand-in for Discord needs Linux")


def pytest_collection_modifyitems(items):
    """Start with the browser's tests, which are the longest, so that no core is left waiting for one at the end."""
    items.sort(key=lambda item: item.path.name != "test_demo.py")


def pytest_collection_finish():
    """Spare the collector from walking the libraries, and from running every few hundred objects."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)


def without_bounds(command, option, value):
    kept = {key: setting for key, setting in option.items() if not key.startswith(("min_", "max_"))}
    return validate_option_value(command, kept, value)


async def load_once(bot, name):
    """Load a cog from the module as first imported: discord.py would run it afresh for every bot."""
    if name.startswith("cogs."):
        await importlib.import_module(name).setup(bot)
    else:
        await commands.AutoShardedBot.load_extension(bot, name)


async def paint_here(_pool, _function, request):
    """Draw in this process, as starting a worker for every test is slow. tests/views starts real ones."""
    return painter.paint(request)


async def already_warm(_pool):
    pass


def connect_unsynced(path):
    """Connect as the bot does, but never wait for the disk. tests/hosting keeps the real setting."""
    db = files.connect(path)
    db.execute("PRAGMA synchronous = OFF")
    return db


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A file that has been through the migrations, for each club to copy."""
    path = tmp_path_factory.mktemp("empty") / "fracas.db"
    files.migrate(path)
    return path


@pytest.fixture
def source(monkeypatch):
    """The dice that the bot rolls for itself, seeded so that no test passes or fails by luck."""
    seeded = random.Random(1)
    monkeypatch.setattr("bot.engine.dice.random", SimpleNamespace(SystemRandom=lambda: seeded))
    return seeded


@pytest.fixture
async def club(tmp_path, caplog, request, monkeypatch, empty_database, source):
    """Any ERROR in the log fails the test, unless it is marked `errors_expected`."""
    monkeypatch.setattr(Fracas, "load_extension", load_once)
    if request.path.parent.name != "views":
        monkeypatch.setattr(PicturePool, "call", paint_here)
        monkeypatch.setattr(PicturePool, "warm_up", already_warm)
    if request.path.parent.name != "hosting":
        monkeypatch.setattr("bot.store.database.connect", connect_unsynced)
    # Discord's app hides some commands and refuses some values, but the bot must not count on that.
    monkeypatch.setattr("simcord.actors._check_command_access", lambda *_: None)
    monkeypatch.setattr("simcord.interactions.validate_option_value", without_bounds)
    database = shutil.copy(empty_database, tmp_path / "fracas.db")
    env = simcord.Env(Fracas(database, shard_count=1), settle_timeout=60)
    await env.start()
    try:
        yield Club(env, database)
    finally:
        await env.bot.close_store()
        await env.shutdown()
    env.raise_errors()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors or request.node.get_closest_marker("errors_expected"), errors
