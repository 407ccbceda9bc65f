"""Killing the bot, and making Discord misbehave, while fights go on."""

import asyncio
import random
import re
import signal
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from benchmarks.party import SCENARIOS, Party, seated
from benchmarks.rig import Bench, Rig
from benchmarks.troupe import Troupe

POST = r"POST /channels/\d+/messages"


@asynccontextmanager
async def under_load(bench: Bench, rig: Rig, what: str, late: int = 0) -> AsyncIterator[None]:
    """Play every scenario meanwhile, then finish each fight and audit it. The stand-in makes `late` answers late."""
    parties = await seated(rig, len(SCENARIOS), Troupe)
    stop = asyncio.Event()

    async def play(party: Party) -> int:
        presses = 0
        while not stop.is_set():
            await party.press()
            presses += 1
        return presses + len(await party.finish())

    players = [asyncio.create_task(play(party)) for party in parties]
    yield
    stop.set()
    results = await asyncio.gather(*players, return_exceptions=True)
    tidied = await rig.tidied()
    for party in parties:
        party.audit_boards()
    faults = [fault for party in parties for fault in party.faults]
    if not tidied:
        faults.append("old boards are still stored as waiting to be retired")
    faults += [f"a fight stalled: {result!r}" for result in results if isinstance(result, BaseException)]
    faults += [row for (row,) in rig.sql("PRAGMA integrity_check") if row != "ok"]
    faults += [violation for violation in rig.table.violations if not violation.startswith(("10062", "10015"))]
    unanswered = sum("no response" in violation for violation in rig.table.violations)
    if unanswered > late:
        faults.append(f"{unanswered} interactions went unanswered")
    faults += [line for line in rig.table.log.splitlines() if " ERROR bot." in line or "Traceback" in line]
    presses = sum(result for result in results if isinstance(result, int))
    figure = f"{presses:,} presses in {sum(party.fights for party in parties):,} fights; faults: {faults[:5] or 'none'}"
    bench.report(what, figure, not faults)


async def kills(bench: Bench) -> None:
    chance = random.Random(1)
    count = bench.count(200)
    async with bench.rig() as rig, under_load(bench, rig, f"{count} SIGKILLs"):
        for _ in range(count):
            await asyncio.sleep(chance.uniform(0.02, 0.4))
            await rig.kill_and_restart()


async def faults(bench: Bench) -> None:
    async with bench.rig(shards=2) as rig:
        table = rig.table
        rig.places = 5  # so that the fights straddle two servers, which are on different shards
        rig.guilds.append(table.guild("first"))
        async with under_load(
            bench, rig, "Two shards, with 429, 500, 503, slow answers, expiry and a dropped gateway", 2
        ):
            for status in (429, 500, 503):
                for after in (False, status != 429):
                    table.fault(POST, status, times=4, after=after)
                    await asyncio.sleep(2)
            table.fault(POST, delay=4, times=2)
            table.fault("/callback", 500, times=2)
            await asyncio.sleep(3)
            table.fault("/callback", delay=3.5, times=2)
            await asyncio.sleep(4)
            await table.gateway.drop()
            await asyncio.sleep(6)
        await losses(bench, rig)
        await termination(bench, rig)


async def termination(bench: Bench, rig: Rig) -> None:
    players = [asyncio.create_task(party.finish()) for party in await seated(rig, 30)]
    await asyncio.sleep(0.3)
    logged = len(rig.table.log)
    began = time.perf_counter()
    status = await rig.table.kill(signal.SIGTERM)
    took = time.perf_counter() - began
    noise = re.findall(".*(?:ERROR|Traceback).*", rig.table.log[logged:])
    for player in players:
        player.cancel()
    figure = f"status {status} after {took:.2f} s; errors: {noise or 'none'}"
    bench.report("SIGTERM under load", figure, status == 0 and took < 5 and not noise)


async def losses(bench: Bench, rig: Rig) -> None:
    table = rig.table
    barred, doomed, bystander = await seated(rig, 3)
    table.deny(barred.channel, "send_messages")
    held = asyncio.create_task(barred.finish())
    told = await table.until(lambda: "Send Messages" in barred.player.transcript() + barred.gm.transcript())
    table.delete(doomed.channel)
    await bystander.finish()
    table.deny(barred.channel)
    await held
    freed = not rig.sql("SELECT 1 FROM characters WHERE owner_id = ? AND fight_id", int(doomed.player.id))
    figure = f"presser told: {told}; characters freed: {freed}; faults: {barred.faults + bystander.faults or 'none'}"
    bench.report(
        "A lost permission and a deleted channel", figure, told and freed and not barred.faults + bystander.faults
    )
