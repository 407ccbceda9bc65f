"""/fight odds, while other channels play."""

import asyncio
import re
import time
from typing import Any

from benchmarks.party import SCENARIOS, paced, seated
from benchmarks.rig import Bench, Rig, percentile

LARGEST: dict[str, dict[str, object]] = {
    "radio squad": {"class": "huge", "count": 10, "crew": 2, "weapons": "fist"},
    "drones npc": {"count": 20, "weapon": "handbag"},
    "who npc": {"count": 20, "end": "VII", "dex": "VII", "armour": "plate"},
}


async def ask(rig: Rig, gm: Any) -> tuple[float, int, str]:
    began, reply = time.perf_counter(), await gm.slash("fight odds")
    await rig.table.until(lambda: "thinking" not in reply.text, 30)
    fights = re.search("From ([0-9,]+) fights", reply.text)
    heroes = re.search(r"([0-9]+%) \S+ \*\*heroes", reply.text)
    return time.perf_counter() - began, int(fights[1].replace(",", "")) if fights else 0, heroes[1] if heroes else "?"


async def ask_all(bench: Bench, rig: Rig) -> None:
    for ruleset, title in SCENARIOS:
        gm, _ = rig.place()
        await gm.slash(f"{ruleset} start", scenario=title)
        took, fights, heroes = await ask(rig, gm)
        bench.report(title, f"{fights:,} fights in {took:.1f} s; heroes win {heroes}", took <= 3 and fights >= 1000)
    for command, options in LARGEST.items():
        gm, _ = rig.place()
        await gm.slash(f"{command.split()[0]} start")
        for side in ("heroes", "villains"):
            await gm.slash(command, name=side, side=side, **options)
        took, fights, _ = await ask(rig, gm)
        bench.report(
            f"The largest {command.split()[0]} fight", f"{fights:,} fights in {took:.1f} s", took <= 10 and fights > 0
        )


async def odds(bench: Bench) -> None:
    async with bench.rig() as rig:
        parties = await seated(rig, 50)
        asking = asyncio.create_task(ask_all(bench, rig))
        presses = await paced(parties, 25, lambda _: asking.done())
        await asking
        p99 = percentile([press.message for press in presses if press.message], 0.99)
        bench.report("New message meanwhile, at 25 presses a second, p99", f"{p99:.1f} ms", p99 < 50)
        bench.report("Workers left", str(len(rig.children)), not rig.children)
        bench.report("Peak memory of the bot", f"{rig.peak_memory:.1f} MiB", rig.peak_memory < 90)
