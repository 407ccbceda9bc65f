"""A pool of real processes, which answer with their own ids."""

import asyncio
import os
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from bot.workers import frame, pool

ANSWER = f"{__name__}:answer"
print("what a ruleset prints is no part of the answer", flush=True)


def answer(request):
    print("nor is this", flush=True)
    if request == b"much":
        return bytes(1 << 22)
    while request == b"hang":
        pass
    return b"%d" % os.getpid()


@pytest.fixture
async def workers():
    yield (workers := pool.Pool(most=2, patience=30, longest_line=20))
    await workers.close()


def ask(workers, request="", server=None):
    return workers.run(ANSWER, request.encode(), server=server)


def tick_after(workers, seconds):
    with pytest.MonkeyPatch.context() as later:
        later.setattr(pool, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + seconds))
        workers.tick()


async def test_a_burst_shares_two_workers_which_stay_for_a_minute_and_then_leave(workers):
    await workers.prepare(ANSWER)
    first = set(await asyncio.gather(*(ask(workers) for _ in range(20))))
    assert len(first) == 2
    workers.tick()
    assert set(await asyncio.gather(ask(workers), ask(workers))) == first
    tick_after(workers, 59)
    assert len(workers.idle_since) == 2
    tick_after(workers, 61)
    await asyncio.wait_for(asyncio.gather(*(each.wait() for each in workers.started)), 30)
    assert await ask(workers) not in first


async def test_one_that_died_while_idle_is_replaced(workers):
    first, (worker,) = await ask(workers), workers.started
    worker.kill()
    await worker.wait()
    assert await ask(workers) != first


async def test_an_abandoned_request_never_answers_the_next(workers):
    first = await ask(workers)
    abandoned = asyncio.create_task(ask(workers, "hang"))
    await asyncio.sleep(0)
    abandoned.cancel()
    await asyncio.wait([abandoned])
    assert await ask(workers) != first


async def test_one_that_starts_during_a_tick_leaves_too(workers):
    warming = asyncio.create_task(workers.prepare(ANSWER))
    await asyncio.sleep(0)
    workers.tick()
    await warming
    tick_after(workers, 61)
    (worker,) = workers.started
    assert await asyncio.wait_for(worker.wait(), 30) != 0


async def test_closing_tells_whoever_is_waiting_or_queueing(workers):
    await asyncio.gather(ask(workers), ask(workers))
    waiting = [asyncio.create_task(ask(workers, request)) for request in ("hang", "hang", "")]
    await asyncio.sleep(0)
    await workers.close()
    assert {type(each) for each in await asyncio.gather(*waiting, return_exceptions=True)} == {ChildProcessError}


async def test_closing_in_the_middle_of_a_long_answer_does_not_hang(workers):
    await ask(workers)
    (worker,), asking = workers.started, asyncio.create_task(ask(workers, "much"))
    while len(worker.stdout._buffer) < 1 << 18:  # noqa: ASYNC110
        await asyncio.sleep(0)
    asking.cancel()
    await asyncio.wait_for(workers.close(), 10)
    assert worker.stdout._eof


async def test_a_worker_serves_any_function_with_any_bytes(workers):
    first = await ask(workers)
    assert await workers.run("builtins:bytes", b"two\r\nlines\0\xff") == b"two\r\nlines\0\xff"
    assert await ask(workers) == first


async def test_a_server_has_one_place_in_a_line_of_limited_length(workers):
    asked = await asyncio.gather(*(ask(workers, server=each) for each in [0, *range(21)]), return_exceptions=True)
    assert [place for place, each in enumerate(asked) if isinstance(each, pool.Busy)] == [1, 21]
    assert await ask(workers, server=0) in asked


@pytest.mark.parametrize("sent", [-3, None], ids=["in mid-request", "before the answer"])
def test_a_worker_whose_bot_is_killed_leaves_without_a_word(sent):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "bot.workers", "json:loads"]
    with subprocess.Popen(command, cwd=pool.HOME, **pipes) as worker:
        worker.stdout.close()
        worker.stdin.write((frame(b"binascii:unhexlify") + frame(b"c0ffee"))[:sent])
        worker.stdin.close()
        assert (worker.stderr.read(), worker.wait()) == (b"", 0)
