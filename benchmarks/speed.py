"""What a press costs, beside the floor bot."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from statistics import mean, median
from typing import Any

from benchmarks.party import Party, buttons, paced, seated
from benchmarks.rig import Bench, Rig, percentile

CROWD = 50  # channels pressing at once, when flat out
REST = 0.004  # between lone presses, so that each meets an idle bot


async def counters(floor: Rig, count: int) -> list[Callable[[], Awaitable[Any]]]:
    presses: list[Callable[[], Awaitable[Any]]] = []
    for party in [Party(floor) for _ in range(count)]:
        message = (await party.gm.slash("count")).original
        presses.append(partial(party.click, party.gm, message, buttons(message)[0]))
    return presses


async def flat_out(presses: Sequence[Callable[[], Awaitable[Any]]], total: int) -> float:
    """Presses a second, with every channel pressing again as soon as it can."""
    left, began = iter(range(total)), time.perf_counter()

    async def hammer(press: Callable[[], Awaitable[Any]]) -> None:
        for _ in left:
            await press()

    await asyncio.gather(*map(hammer, presses))
    return total / (time.perf_counter() - began)


async def speed(bench: Bench) -> None:
    async with bench.rig() as rig, bench.rig(floor=True) as floor:
        parties, clicks = await seated(rig, 200), await counters(floor, 200)
        ours, theirs, calls, commits = [], [], [], []
        for number in range(bench.count(1500)):
            while not (party := parties[number % len(parties)]).running:
                await party.start()
            await asyncio.sleep(REST)
            theirs.append((await clicks[number % len(clicks)]()).latency)
            await asyncio.sleep(REST)
            before, press = rig.commits, await party.press()
            await rig.delivered()
            ours.append(press.answer)
            calls.append(len(press.calls))
            commits.append(rig.commits - before)
        ratio = median(ours) / median(theirs)
        figure = f"{percentile(ours, 0.5):.2f} ms, {ratio:.1f} times the floor bot's {percentile(theirs, 0.5):.2f} ms"
        bench.report("First answer, p50", figure, ratio <= 4)
        bench.report("Discord calls a press", f"mean {mean(calls):.2f}, most {max(calls)}", max(calls) <= 2)
        bench.report("Commits a press", f"mean {mean(commits):.2f}, most {max(commits)}", max(commits) <= 2)

        presses = await paced(parties, 50, lambda made: made >= bench.count(3000))
        times = [press.message for press in presses if press.message]
        figure = f"p50 {percentile(times, 0.5):.1f} ms, p99 {percentile(times, 0.99):.1f} ms"
        bench.report("New message, at 50 presses a second over 200 channels", figure, percentile(times, 0.99) < 50)

        rate = await flat_out([party.press for party in parties[:CROWD]], bench.count(6000))
        floor_rate = await flat_out(clicks[:CROWD], bench.count(12000))
        figure = f"{rate:.0f}, {rate / floor_rate:.2f} of the floor bot's {floor_rate:.0f}"
        bench.report("Presses a second, flat out", figure, rate >= floor_rate / 5)
        figure = f"{rig.memory:.1f} MiB, {rig.memory / floor.memory:.2f} times the floor bot's {floor.memory:.1f}"
        bench.report("Memory", figure, rig.memory <= min(2 * floor.memory, 90))
        faults = [*rig.table.violations, *(fault for party in parties for fault in party.faults)]
        bench.report("Broken limits and failed audits", str(faults or "none"), not faults)


async def storage(bench: Bench) -> None:
    async with bench.rig() as rig:
        empty, parties = rig.stored, await seated(rig, bench.count(270))
        presses = sum([await party.finish() for party in parties])
        await rig.delivered()
        kept = (rig.stored - empty) / presses
        figure = f"{kept:.0f} bytes, over {len(parties)} fights of {presses / len(parties):.1f} presses"
        bench.report("Kept for each press once the fight is over", figure, kept <= 1024)


async def memory(bench: Bench) -> None:
    async with bench.rig() as rig:
        presses, readings = [party.press for party in await seated(rig, CROWD)], []
        for _ in range(10):
            await flat_out(presses, bench.count(10_000))
            readings.append(rig.memory)
        figure = " ".join(f"{reading:.1f}" for reading in readings) + " MiB"
        bench.report(f"Memory after each {bench.count(10_000):,} presses", figure, readings[-1] <= readings[0] * 1.05)
        bench.report("Peak memory", f"{rig.peak_memory:.1f} MiB", rig.peak_memory < 90)
