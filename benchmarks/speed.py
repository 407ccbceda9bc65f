"""What a press costs, beside the floor bot."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import cycle, islice
from statistics import mean, median
from typing import Any

from benchmarks.party import Party, buttons, paced, seated
from benchmarks.rig import Bench, Rig, percentile

LAG = 0.1  # seconds
Action = Callable[[], Awaitable[Any]]


async def counters(floor: Rig, count: int) -> list[Action]:
    """A press of the floor bot's button in each of so many channels."""
    presses: list[Action] = []
    for party in [Party(floor) for _ in range(count)]:
        message = (await party.gm.slash("count")).original
        assert message
        presses.append(partial(party.click, party.gm, message, buttons(message)[0]))
    return presses


async def flat_out(presses: Sequence[Action], total: int) -> float:
    """Presses a second, with every channel pressing again as soon as it can."""
    left = iter(range(total))
    began = time.perf_counter()

    async def hammer(press: Action) -> None:
        for _ in left:
            await press()

    await asyncio.gather(*map(hammer, presses))
    return total / (time.perf_counter() - began)


async def wave(parties: list[Party]) -> float:
    """Presses a second while every channel plays a fight to its recap. Setting them up is not timed."""
    for party in parties:
        await party.restart()
    began = time.perf_counter()
    fights = await asyncio.gather(*(party.finish() for party in parties))
    return sum(map(len, fights)) / (time.perf_counter() - began)


def beside_floor(ours: list[float], theirs: list[float]) -> str:
    ratio = median(ours) / median(theirs)
    return f"{percentile(ours, 0.5):.2f} ms, {ratio:.1f} times the floor bot's {percentile(theirs, 0.5):.2f} ms"


async def back_to_back(bench: Bench, parties: list[Party], clicks: list[Action]) -> None:
    ours: list[float] = []
    theirs: list[float] = []
    for party, click in islice(cycle(zip(parties, clicks, strict=True)), bench.count(200)):
        await party.restart()
        ours += [press.answer for press in await party.finish()]
        theirs += [(await click()).latency for _ in range(len(ours) - len(theirs))]
    bench.report("First answer, p50, pressing back to back", beside_floor(ours, theirs))


async def from_idle(bench: Bench, rig: Rig, parties: list[Party], clicks: list[Action]) -> None:
    ours, theirs, calls, commits = [], [], [], []
    for party, click in islice(cycle(zip(parties, clicks, strict=True)), bench.count(1000)):
        await party.restart()
        await rig.delivered()
        theirs.append((await click()).latency)
        before = rig.commits
        press = await party.press()
        await rig.delivered()
        ours.append(press.answer)
        if party.running:  # a recap takes one more call, for its picture
            calls.append(len(press.calls))
            commits.append(rig.commits - before)
        else:  # and one more commit, which the next press must not be charged with
            await rig.table.until(party.has_picture, 3)
            await asyncio.sleep(0.05)
    bench.report("First answer, p50, from an idle bot", beside_floor(ours, theirs), median(ours) <= 4 * median(theirs))
    bench.report("Discord calls a press", f"mean {mean(calls):.2f}, most {max(calls)}", max(calls) <= 2)
    bench.report("Commits a press", f"mean {mean(commits):.2f}, most {max(commits)}", max(commits) <= 2)


async def steadily(bench: Bench, parties: list[Party]) -> None:
    presses = await paced(parties, 50, lambda made: made >= bench.count(3000))
    times = [press.message for press in presses if press.message]
    figure = f"p50 {percentile(times, 0.5):.1f} ms, p99 {percentile(times, 0.99):.1f} ms"
    bench.report("New message, at 50 presses a second over 200 channels", figure, percentile(times, 0.99) < 50)


async def in_waves(bench: Bench, rig: Rig, parties: list[Party], clicks: list[Action]) -> None:
    waves = [(await flat_out(clicks, 4000), await wave(parties)) for _ in range(bench.count(5))]
    floor_rate, rate = (median(rates) for rates in zip(*waves, strict=True))
    bench.report(
        "Presses a second, flat out", f"{rate:.0f}, {rate / floor_rate:.2f} of the floor bot's {floor_rate:.0f}"
    )
    bench.report("Memory of the worker that draws the recaps' pictures", f"{rig.workers_memory:.1f} MiB")
    await rig.delivered()
    await asyncio.sleep(5)  # for the pictures that are still in line
    pictured = sum(party.has_picture() for party in parties)
    bench.report("Recaps in the last wave with their picture", f"{pictured} of {len(parties)}")


async def speed(bench: Bench) -> None:
    async with bench.rig() as rig, bench.floor_rig() as floor:
        parties = await seated(rig, 200)
        clicks = await counters(floor, 200)
        await back_to_back(bench, parties, clicks)
        await from_idle(bench, rig, parties, clicks)
        await steadily(bench, parties)
        await in_waves(bench, rig, parties, clicks)
        figure = f"{rig.memory:.1f} MiB, {rig.memory / floor.memory:.2f} times the floor bot's {floor.memory:.1f}"
        bench.report("Memory after all these", figure, rig.memory <= 1.6 * floor.memory)
        await rig.tidied()
        for party in parties:
            party.audit_boards()
        faults = [*rig.table.violations, *(fault for party in parties for fault in party.faults)]
        bench.report("Broken limits and failed audits", str(faults[:5] or "none"), not faults)


async def lag(bench: Bench) -> None:
    """Time a press to its new message. The least possible is half a round trip: one request reaching Discord."""
    async with bench.rig() as rig:
        parties = await seated(rig, 20)
        rig.table.lag = LAG
        presses = await paced(parties, 10, lambda made: made >= bench.count(300))
        taken = median(press.message for press in presses if press.message)
        figure = f"{taken * 1000:.1f} ms, {taken / (LAG / 2):.2f} times the least possible"
        bench.report(f"New message, p50, with {LAG * 1000:.0f} ms to Discord and back", figure, taken <= 1.3 * LAG / 2)


async def storage(bench: Bench) -> None:
    async with bench.rig() as rig:
        empty = rig.stored
        parties = await seated(rig, bench.count(270))
        presses = sum([len(await party.finish()) for party in parties])
        await rig.delivered()
        rig.sql("UPDATE steps SET expires_at = 1 WHERE expires_at")  # as if a week had passed
        await rig.table.until(lambda: not rig.sql("SELECT 1 FROM steps"), 30)
        kept = (rig.stored - empty) / presses
        figure = f"{kept:.0f} bytes, over {len(parties)} fights of {presses / len(parties):.1f} presses"
        bench.report("Kept for each press once its undo steps have gone", figure, kept <= 1024)


async def memory(bench: Bench) -> None:
    async with bench.rig() as rig:
        presses = [party.press for party in await seated(rig, 50)]
        readings = []
        for _ in range(10):
            await flat_out(presses, bench.count(10_000))
            readings.append(rig.memory)
        figure = " ".join(f"{reading:.1f}" for reading in readings) + " MiB"
        bench.report(f"Memory after each {bench.count(10_000):,} presses", figure, readings[-1] <= readings[0] * 1.05)
        bench.report("Peak memory", f"{rig.peak_memory:.1f} MiB", rig.peak_memory < 90)
