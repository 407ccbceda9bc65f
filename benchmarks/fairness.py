"""One server does the most that the limits allow, while another plays on."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from functools import partial

from benchmarks.party import paced, seated
from benchmarks.rig import Bench, Rig
from benchmarks.scale import endless
from bot.engine import limits
from bot.referee.records.cast import MOST_IN_A_FIGHT
from wire import User

LONGEST_JOB, SLOWEST_PRESS = 50, 250  # milliseconds
ARMIES: dict[str, dict[str, object]] = {
    "radio squad": {"class": "huge", "count": 10, "crew": 2, "weapons": "fist"},
    "drones npc": {"count": 20, "weapon": "handbag"},
    "who npc": {"count": 20, "end": "VII", "dex": "VII", "armour": "plate"},
}


async def muster(gm: User, command: str) -> None:
    await gm.slash(f"{command.split()[0]} start")
    for name, side in (("Hero", "heroes"), ("Villain", "villains")):
        await gm.slash(command, name=name, side=side, **ARMIES[command])


async def deepest_wounds(rig: Rig) -> None:
    gm, player = rig.place()
    await gm.slash("table gm", user=gm)
    condition = {"max_op_end": 2, "curr_op_end": -9999, "unconscious": True}
    for number in range(limits.CHARACTERS):
        sheet = {"format": 1, "ruleset": "who", "name": f"Sleeper {number}", "sheet": {"end": 1}}
        await player.slash("character import", file=("a.json", json.dumps(sheet | {"condition": condition}).encode()))
    await player.slash("recovery reminders", when="every")
    for user in (player, gm):
        await user.slash("recovery status")
    await player.slash("character list")
    await gm.slash("recovery advance", time="10 days")
    await gm.slash("gm undo")
    await gm.slash("recovery clock", speed=limits.CLOCK_SPEED)
    await asyncio.sleep(5)
    await gm.slash("recovery reset")


async def largest_fight(command: str, rig: Rig) -> None:
    gm, _ = rig.place()
    await muster(gm, command)
    await gm.slash("gm condition", who="villains", name="dazzled", own=-1)
    await gm.slash("fight begin")
    for _ in range(10):
        await gm.slash("gm skip")
        await gm.slash("gm heal", target="villains")
    await gm.slash("gm damage", target="heroes", dice="1d2")
    await gm.slash("gm undo", steps=10)
    for each in ("fight status", "fight log", "fight end", "gm undo", "fight end"):
        await gm.slash(each)


async def largest_brawl(rig: Rig) -> None:
    """On foot a round has four phases, which makes it the longest that autopilot plays."""
    gm, _ = rig.place()
    await gm.slash("radio start")
    for number in range(limits.PEOPLE):
        await gm.slash("radio npc", name=f"Tough {number}", side=("heroes", "villains")[number % 2], wounds=99)
    await gm.slash("fight begin")
    for label in ["Play on", "Next round"] * 3:
        await rig.delivered()
        await gm.click(label)


async def longest_fight(rig: Rig) -> None:
    party = await endless(rig, limits.ROUNDS, limits.PEOPLE - 1)
    await party.gm.slash("gm undo", steps=limits.UNDO_STEPS)
    for each in ("fight log", "fight end", "fight log", "drones start"):
        await party.gm.slash(each)


async def fullest_cast(rig: Rig) -> None:
    gm, _ = rig.place()
    for letter in "ABCDEFGH":
        await gm.slash("who start")
        for name, count in ((f"Guard {letter}", MOST_IN_A_FIGHT), ("Extra", limits.PEOPLE - MOST_IN_A_FIGHT)):
            await gm.slash("who npc", name=name, **ARMIES["who npc"] | {"count": count})
        await gm.slash("gm damage", target="villains", amount=30)
        await gm.slash("cast keep", who=f"every Guard {letter}")
        await gm.slash("fight end")
    await gm.slash("cast list")
    await gm.autocomplete("cast bring", "who", "a")
    await gm.slash("recovery advance", time="1 day")
    await gm.slash("who start")
    await gm.slash("cast bring", who="every Guard A")
    assert rig.sql("SELECT count(*), count(fight_id) FROM cast_members") == [(200, MOST_IN_A_FIGHT)]
    for each in ("fight end", "gm undo", "recovery reset"):
        await gm.slash(each)


async def most_characters(rig: Rig) -> None:
    gm, player = rig.place()
    await gm.slash("table gm", user=gm)
    await player.slash("radio character", name="Patient")
    await gm.slash("gm damage", target="Patient", amount=5)
    rig.up.clear()  # the others wait, since a write from outside would fail the bot's own
    await asyncio.sleep(1)
    await rig.delivered()
    rig.clone_characters(20_000, int(player.id))
    rig.up.set()
    for user in (gm, player):
        await user.autocomplete("character show", "name", "P")
        await user.slash("character show", name="Pat")
        await user.slash("recovery status")
        await user.slash("check", skill="drive", who="Patent")
    await gm.slash("gm damage", target="Nobody", amount=1)
    await gm.slash("recovery advance", time="1 day")


async def burst(rig: Rig) -> None:
    gm, player = rig.place()
    await muster(gm, "who npc")
    await asyncio.gather(*(player.slash("fight status") for _ in range(50)))
    for dice in ("1000d6kh999", "1000d6" + "k1" * 49, "1d1e1", "20#50d6rr1e6"):
        await player.slash("roll", dice=dice)


ORDEALS: dict[str, Callable[[Rig], Awaitable[None]]] = {
    "50 characters with the deepest wounds, on the fastest clock": deepest_wounds,
    **{f"The largest {command.split()[0]} fight": partial(largest_fight, command) for command in ARMIES},
    "40 people on foot, all on autopilot": largest_brawl,
    "40 people, to round 100": longest_fight,
    "A cast of 200": fullest_cast,
    "20,000 characters in one server": most_characters,
    "50 commands at once, and the heaviest dice": burst,
}


async def endure(bench: Bench, rig: Rig, what: str) -> None:
    others = await seated(rig, 10)  # which fills the first server
    logged, ordeal = len(rig.table.log), asyncio.ensure_future(ORDEALS[what](rig))
    presses = await paced(others, 20, lambda _: ordeal.done())
    await ordeal
    log = rig.table.log[logged:]
    longest = max(map(int, re.findall(r"A job took (\d+) ms", log)), default=0)
    slowest = max(press.answer for press in presses) * 1000
    figure = f"longest job {longest or 'under 10'} ms; slowest of {len(presses)} presses elsewhere {slowest:.0f} ms"
    figure += f"; peak memory {rig.peak_memory:.0f} MiB"
    errors = re.findall(" ERROR .*", log)
    bench.report(
        what, f"{figure} {errors[:1] or ''}", longest <= LONGEST_JOB and slowest <= SLOWEST_PRESS and not errors
    )


async def fairness(bench: Bench) -> None:
    for what in ORDEALS:
        async with bench.rig(log_level="DEBUG") as rig:
            await endure(bench, rig, what)
