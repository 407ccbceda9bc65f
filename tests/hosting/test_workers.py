"""A pool of real processes, which answer with their own ids."""

import asyncio
import os

import pytest

from bot.workers import pool, serve


def answer(request):
    print("what a ruleset prints is no part of the answer")
    while request == b"hang\n":
        pass
    return b"%d" % os.getpid()


@pytest.fixture
async def workers():
    yield (workers := pool.Pool(__name__, most=2, patience=30))
    await workers.close()


async def test_a_burst_shares_two_workers_which_leave_once_idle(workers):
    await workers.warm_up()
    first = set(await asyncio.gather(*(workers.ask("") for _ in range(20))))
    assert len(first) == 2
    workers.tick()
    assert set(await asyncio.gather(workers.ask(""), workers.ask(""))) == first
    workers.tick()
    assert len(workers.idle) == 2
    workers.tick()
    await asyncio.wait_for(asyncio.gather(*(each.wait() for each in workers.started)), 30)
    assert await workers.ask("") not in first


async def test_one_that_died_while_idle_is_replaced(workers):
    first, (worker,) = await workers.ask(""), workers.started
    worker.kill()
    await worker.wait()
    assert await workers.ask("") != first


async def test_an_abandoned_request_never_answers_the_next(workers):
    first = await workers.ask("")
    abandoned = asyncio.create_task(workers.ask("hang"))
    await asyncio.sleep(0)
    abandoned.cancel()
    await asyncio.wait([abandoned])
    assert await workers.ask("") != first


async def test_closing_tells_whoever_is_waiting(workers):
    await workers.ask("")
    waiting = asyncio.create_task(workers.ask("hang"))
    await asyncio.sleep(0)
    await workers.close()
    with pytest.raises(ChildProcessError):
        await waiting


if __name__ == "__main__":
    serve(answer)
