"""A pool of real processes, which answer with their own ids."""

import asyncio
import os

import pytest

from bot.workers import pool

print("what a ruleset prints is no part of the answer", flush=True)


def answer(request):
    print("nor is this", flush=True)
    if request == b"much\n":
        return bytes(1 << 22)
    while request == b"hang\n":
        pass
    return b"%d" % os.getpid()


@pytest.fixture
async def workers():
    yield (workers := pool.Pool(f"{__name__}:answer", most=2, patience=30))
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


async def test_one_that_starts_during_a_tick_leaves_too(workers):
    warming = asyncio.create_task(workers.warm_up())
    await asyncio.sleep(0)
    workers.tick()
    await warming
    workers.tick()
    workers.tick()
    (worker,) = workers.started
    assert await asyncio.wait_for(worker.wait(), 30) < 0


async def test_closing_tells_whoever_is_waiting_or_queueing(workers):
    await asyncio.gather(workers.ask(""), workers.ask(""))
    waiting = [asyncio.create_task(workers.ask(request)) for request in ("hang", "hang", "")]
    await asyncio.sleep(0)
    await workers.close()
    assert {type(each) for each in await asyncio.gather(*waiting, return_exceptions=True)} == {ChildProcessError}


async def test_closing_in_the_middle_of_a_long_answer_does_not_hang(workers):
    await workers.ask("")
    (worker,), asking = workers.started, asyncio.create_task(workers.ask("much"))
    while len(worker.stdout._buffer) < 1 << 18:  # noqa: ASYNC110
        await asyncio.sleep(0)
    asking.cancel()
    await asyncio.wait_for(workers.close(), 10)
    assert worker.stdout._eof
