import asyncio
import os
import time
from types import SimpleNamespace

from bot.hosting import health


async def test_the_check_fails_when_the_timers_or_the_gateway_have_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(health, "EVERY", 0)
    database, shard = tmp_path / "fracas.db", SimpleNamespace(is_closed=lambda: False)
    bot = SimpleNamespace(database=database, ticks=0, is_ready=lambda: True, shards={0: shard})
    beating = asyncio.create_task(health.beat(bot))

    async def alive_after_a_minute(*, ticking):
        if health.pulse_file(database).exists():
            os.utime(health.pulse_file(database), (0, time.time() - health.STALE))
        for _ in range(5):
            await asyncio.sleep(0)
            bot.ticks += ticking
        await asyncio.sleep(0)
        return health.is_alive(database)

    assert not health.is_alive(database)
    assert await alive_after_a_minute(ticking=True)
    assert not await alive_after_a_minute(ticking=False)
    shard.is_closed = lambda: True
    assert not await alive_after_a_minute(ticking=True)
    shard.is_closed = lambda: False
    assert await alive_after_a_minute(ticking=True)
    beating.cancel()
    await asyncio.wait([beating])
    assert not health.is_alive(database)
