import importlib
import logging

import pytest
import simcord
from discord.ext import commands
from hypothesis import settings
from simcord.interactions import validate_option_value

from bot.chat.client import Fracas
from bot.pictures import painter
from bot.pictures.pool import PicturePool
from tests.club import Club

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# SimCord otherwise waits 50 ms after every action.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
simcord.Env.settle.__defaults__ = (None, 0.001)


def without_bounds(command, option, value):
    kept = {key: setting for key, setting in option.items() if not key.startswith(("min_", "max_"))}
    return validate_option_value(command, kept, value)


async def load_once(bot, name):
    """discord.py runs a cog's module afresh for every bot, which is nearly half the cost of starting one."""
    if name.startswith("cogs."):
        await importlib.import_module(name).setup(bot)
    else:
        await commands.AutoShardedBot.load_extension(bot, name)


async def paint_here(_, request):
    """Starting a worker for every test is slow. tests/views and the real process start them."""
    return painter.paint(request)


async def already_warm(_):
    pass


@pytest.fixture
async def club(tmp_path, caplog, request, monkeypatch):
    """Any ERROR in the log fails the test, unless it is marked `errors_expected`."""
    monkeypatch.setattr(Fracas, "load_extension", load_once)
    if request.path.parent.name != "views":
        monkeypatch.setattr(PicturePool, "ask", paint_here)
        monkeypatch.setattr(PicturePool, "warm_up", already_warm)
    # Discord's app hides some commands and refuses some values, but the bot must not count on that.
    monkeypatch.setattr("simcord.actors._check_command_access", lambda *_: None)
    monkeypatch.setattr("simcord.interactions.validate_option_value", without_bounds)
    database = tmp_path / "fracas.db"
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
