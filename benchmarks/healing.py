"""The timer loop, with many characters healing."""

import asyncio
import time
from statistics import median

from benchmarks.party import paced, seated
from benchmarks.rig import Bench, Rig, percentile
from bot.chat.client import Fracas, now
from bot.engine.ruleset import DAY


async def wound_many(rig: Rig, total: int) -> None:
    gm, player = rig.place()
    await gm.slash("table gm", user=gm)
    await player.slash("radio character", name="Patient")
    await gm.slash("gm damage", target="Patient", amount=5)
    await rig.delivered()
    rig.clone_characters(total)


async def idle_ticks(bench: Bench) -> None:
    async with bench.rig() as small, bench.rig() as large:
        bots = []
        for rig, total in ((small, 10_000), (large, 100_000)):
            await wound_many(rig, total)
            await rig.table.kill()
            bots.append(bot := Fracas(rig.database))  # in this process and never logged in, to time the tick alone
            await bot.open()
        times: list[list[float]] = [[], []]
        for _ in range(bench.count(1000)):
            for bot, taken in zip(bots, times, strict=True):
                began = time.perf_counter()
                await bot.tick(now())
                taken.append(time.perf_counter() - began)
        for bot in bots:
            await bot.close_store()
        ratio = median(times[1]) / median(times[0])
        tick = percentile(times[1], 0.5)
        figure = f"{tick:.2f} ms, {ratio:.2f} times that with 10,000"
        bench.report("A tick with 100,000 healing and none due", figure, tick < 5 and ratio <= 1.2)


async def all_at_once(bench: Bench) -> None:
    async with bench.rig() as rig:
        await wound_many(rig, 100_000)
        parties = await seated(rig, 50)
        wards = [rig.place()[0].channel for _ in range(200)]
        for number, ward in enumerate(wards):
            query = "UPDATE characters SET guild_id = ?, channel_id = ? WHERE id BETWEEN ? AND ?"
            assert ward.guild
            rig.sql(query, int(ward.guild.id), int(ward.id), number * 50 + 1, number * 50 + 50)
        rig.sql("UPDATE characters SET hurt = hurt - ?, due_at = ? WHERE id <= 10000", DAY * 1000, now())
        began = time.perf_counter()
        presses = await paced(parties, 50, lambda made: all(ward.messages for ward in wards) or made > 6000)
        took = time.perf_counter() - began
        told = all(ward.messages for ward in wards)
        await asyncio.sleep(1)
        ((healed,),) = rig.sql("SELECT count(*) FROM characters WHERE id <= 10000 AND last_point = ?", DAY)
        slowest = max(press.answer for press in presses)
        figure = f"{healed:,} healed, {'' if told else 'not '}all told in {took:.1f} s; "
        figure += f"the slowest of {len(presses)} presses {slowest * 1000:.0f} ms"
        bench.report(
            "10,000 of 100,000 falling due at once", figure, healed == 10_000 and told and not rig.table.violations
        )
        bench.report("Peak memory meanwhile", f"{rig.peak_memory:.1f} MiB", rig.peak_memory < 90)


async def healing(bench: Bench) -> None:
    await idle_ticks(bench)
    await all_at_once(bench)
