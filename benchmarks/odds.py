"""/fight odds, while other channels play."""

import asyncio
import re
import time

from benchmarks.fairness import ARMIES, muster
from benchmarks.party import SCENARIOS, paced, seated
from benchmarks.rig import Bench, Rig, percentile
from bot.chat.pace import TICK
from wire import User


async def ask(rig: Rig, gm: User) -> tuple[float, str, bool]:
    """How long it took, what came, and whether that had its picture and either enough fights or a warning."""
    began, reply = time.perf_counter(), await gm.slash("fight odds")
    await rig.table.until(lambda: "thinking" not in reply.text, 30)
    took, found = time.perf_counter() - began, re.search("From ([0-9,]+) fights?", reply.text)
    fights = int(found[1].replace(",", "")) if found else 0
    whole = "(picture" in reply.text and (fights >= 200 or "Rough" in reply.text)
    return took, f"{fights:,} fights in {took:.2f} s", whole


async def shipped(bench: Bench, rig: Rig, when: str) -> None:
    for ruleset, title in SCENARIOS:
        gm, _ = rig.place()
        await gm.slash(f"{ruleset} start", scenario=title)
        await asyncio.sleep(2.5 * TICK)  # the last one's worker has left, so this one waits for its own to start
        took, figure, whole = await ask(rig, gm)
        bench.report(f"{title}, {when}", figure, whole and took <= 1.5)


async def largest(bench: Bench, rig: Rig) -> None:
    for command in ARMIES:
        gm, _ = rig.place()
        await muster(gm, command)
        took, figure, whole = await ask(rig, gm)
        bench.report(f"The largest {command.split()[0]} fight", figure, whole and took <= 10)


async def keep_asking(rig: Rig, times: int) -> None:
    gm, _ = rig.place()
    await muster(gm, "who npc")
    for _ in range(times):
        await ask(rig, gm)


async def odds(bench: Bench) -> None:
    async with bench.rig() as rig:
        await shipped(bench, rig, "from idle")
        await largest(bench, rig)
        parties = await seated(rig, 50)
        asking = asyncio.create_task(shipped(bench, rig, "at 25 presses a second"))
        await paced(parties, 25, lambda _: asking.done())
        await asking
        asking = asyncio.create_task(keep_asking(rig, bench.count(10)))
        presses = await paced(parties, 25, lambda _: asking.done())
        await asking
        p99 = percentile([press.message for press in presses if press.message], 0.99)
        bench.report("New message during odds, at 25 presses a second, p99", f"{p99:.1f} ms", p99 < 50)
        await rig.delivered()
        await rig.table.until(lambda: not rig.children, 10)  # a recap may still be getting its picture
        bench.report("Workers left", str(len(rig.children)), not rig.children)
        bench.report("Peak memory of the bot", f"{rig.peak_memory:.1f} MiB", rig.peak_memory < 90)
