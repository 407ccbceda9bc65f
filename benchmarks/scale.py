"""Whether a press, or an undo, slows down as things pile up. The two sides of each ratio take turns."""

import asyncio
from statistics import median

from benchmarks.party import Party, seated
from benchmarks.rig import Bench, Rig

REST = 0.004  # between presses, so that each meets an idle bot


def compare(bench: Bench, what: str, small: list[float], large: list[float], most: float = 1.2) -> None:
    ratio = median(large) / median(small)
    bench.report(
        what, f"{ratio:.2f} times ({median(large) * 1000:.2f} against {median(small) * 1000:.2f} ms)", ratio <= most
    )


async def scale(bench: Bench) -> None:
    async with bench.rig() as small, bench.rig() as large:
        sides = [await seated(small, 90), await seated(large, 900)]
        small.clone_characters(10_000)
        large.clone_characters(100_000)
        times: list[list[float]] = [[], []]
        for number in range(bench.count(900)):
            for parties, taken in zip(sides, times, strict=True):
                await asyncio.sleep(REST)
                taken.append((await parties[number % 90].press()).answer)
        compare(bench, "A press, with 10 times the servers, fights and characters", times[0], times[1])
        bench.report("Memory with 900 fights running", f"{large.memory:.1f} MiB", large.memory < 90)


async def endless(rig: Rig, rounds: int, foes: int = 1) -> Party:
    """A scuffle with feathers, in which every press plays a round and no one is ever hurt."""
    party = Party(rig)
    await party.gm.slash("drones start")
    await party.gm.slash("drones npc", name="Bore", weapon="feather 1/100", count=foes)
    await party.player.slash("drones character", name="Pingo")
    await party.player.slash("drones join", character="Pingo", weapon="feather 1/100")
    await rig.delivered()
    party.running = True
    for _ in range(rounds):
        await party.press()
    return party


async def rounds(bench: Bench) -> None:
    async with bench.rig() as rig:
        parties = {number: await endless(rig, number) for number in (1, 10, 100)}
        presses: dict[int, list[float]] = {number: [] for number in parties}
        undos: dict[int, list[float]] = {number: [] for number in parties}
        for _ in range(bench.count(300)):
            for number, party in parties.items():
                await asyncio.sleep(REST)
                presses[number].append((await party.press()).answer)
                await asyncio.sleep(REST)
                undos[number].append((await party.gm.slash("gm undo")).latency or 0)
                await rig.delivered()
        compare(bench, "A press, in round 100 against round 10", presses[10], presses[100])
        for number in (1, 100):
            compare(bench, f"An undo against a press, in round {number}", presses[number], undos[number], 1)
