import logging

import pytest
import simcord
from hypothesis import settings

from bot.chat.client import Fracas
from tests.club import Club

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# SimCord otherwise waits 50 ms after every action.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
simcord.Env.settle.__defaults__ = (None, 0.001)


@pytest.fixture
async def club(tmp_path, caplog, request):
    """Any ERROR in the log fails the test, unless it is marked `errors_expected`."""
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
