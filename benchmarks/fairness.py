"""One server does the most that the limits allow, while another plays on."""

import asyncio
import json
import random
import re
import string
import traceback
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import tomli_w

from benchmarks.party import buttons, paced, seated
from benchmarks.rig import Bench, Rig, answered
from benchmarks.scale import endless
from bot.engine import limits
from bot.engine.scenario import file
from bot.referee.records.cast import MOST_IN_A_FIGHT
from bot.rules import RULESETS
from bot.rules.any.sheet import LONGEST_NOTES
from wire import User

LONGEST_JOB = 50  # milliseconds
SLOWEST_PRESS = 250
SIDES = ("heroes", "villains")
LETTERS = string.ascii_lowercase[: limits.LIST]
HEAVIEST_IN_WHO = {
    "weapons": ", ".join(f"gun {letter}a V 8d6+2 ddf -3 reach long" for letter in LETTERS),
    "skills": ", ".join(f"skill {letter}a V" for letter in LETTERS),
    "armour": "plate",
}


def heaviest_sheet(number: int) -> dict[str, Any]:
    """An /any sheet at every limit. Each number gives other formulas, so that no cache has met them."""
    riders = "Duck 90 halves, and a 9, and b 9, and c 9, area"
    moves = []
    for place in range(limits.LIST - 1):
        test = f"d2e2+d2e2+d2e2+7d{6 + place}kh3+{number}"
        damage = f"29d2e2 fire+d2e2 cold+d2e2 ice+d2e2 sun - {place}.{number} moon"
        moves.append(f"M{place}: {test} vs AC for {damage}, {riders}")
    moves.append(f"Duck: 10d2e2+d2e2+d2e2+d2e2+{number}")
    stats = ["AC 1", "armour d6e>3+d6e>3+d6e>3+d6e>3+6d6e>3", *(f"stat {letter} {number}" for letter in LETTERS[2:])]
    return {"hp": "999", "actions": 5, "stats": ", ".join(stats), "moves": "; ".join(moves)}


ARMIES: dict[str, dict[str, object]] = {
    "radio squad": {"class": "huge", "count": 10, "crew": 2, "weapons": "fist"},
    "drones npc": {"count": 20, "weapon": "handbag"},
    "who npc": {"count": 20, "end": "VII", "dex": "VII", "armour": "plate"},
    "any npc": {"count": 20, **heaviest_sheet(0)},
}


async def muster(gm: User, command: str) -> None:
    """Set up the largest fight that this command can."""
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
    assert len(rig.state(gm).fighters) == limits.PEOPLE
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
    """A radio fight on foot, whose four phases make the longest round that autopilot plays."""
    gm, _ = rig.place()
    await gm.slash("radio start")
    for number in range(limits.PEOPLE):
        await gm.slash("radio npc", name=f"Tough {number}", side=SIDES[number % 2], wounds=99)
    await gm.slash("fight begin")
    await play_on(rig, gm, 6)


async def play_on(rig: Rig, gm: User, presses: int) -> None:
    """Press the first button of the newest prompt, so many times."""
    for _ in range(presses):
        await rig.delivered()
        offered = [buttons(message, "press") for message in gm.visible() if not message.only_for]
        await gm.click(offered[-1][0]["custom_id"])


async def heaviest_moves(rig: Rig) -> None:
    """Autopilot plays for a while, and then the GM is shown the chances of each one's moves."""
    gm, _ = rig.place()
    await gm.slash("any start")
    for number in range(limits.PEOPLE):
        notes = random.Random(number).randbytes(LONGEST_NOTES // 2).hex()  # which will not compress
        await gm.slash("any npc", name=f"Hydra {number}", side=SIDES[number % 2], notes=notes, **heaviest_sheet(number))
    assert len(rig.state(gm).fighters) == limits.PEOPLE
    await gm.slash("fight begin")
    await play_on(rig, gm, 12)
    await gm.slash("fight autopilot", who="all", on=False)
    await play_on(rig, gm, 1)
    for _ in range(5):
        await gm.slash("gm skip")
    for each in ("fight status", "fight export", "fight log", "fight end"):
        await answered(gm, each)


async def reserves_at_once(command: str, count: int, rig: Rig) -> None:
    """So many of what the command makes fall due together as the fight begins."""
    gm, _ = rig.place()
    ruleset = command.split()[0]
    options = ARMIES[command] if ruleset == "radio" else {}  # a squad is one piece, however large
    await gm.slash(f"{ruleset} start")
    for number in range(count):
        await gm.slash(command, name=f"Late {number}", side=SIDES[number % 2], **options)
        await gm.slash("gm reserve", who=f"Late {number}", round=1)
    for side in SIDES:
        await gm.slash(f"{ruleset} npc", name=f"First of the {side}", side=side)
    assert len(rig.state(gm).reserves) == count
    await gm.slash("fight begin")
    state = rig.state(gm)
    assert state.begun and len(state.reserves) < count
    for each in ("gm undo", "fight begin", "fight export", "fight end"):
        await answered(gm, each)


async def most_copies(rig: Rig) -> None:
    """Fill each game's fight with copies, from the shelf and of its heaviest piece, and save and start it again."""
    gm, _ = rig.place()
    for command, army in ARMIES.items():
        ruleset = command.split()[0]
        await gm.slash(f"{ruleset} start")
        original = HEAVIEST_IN_WHO if ruleset == "who" else army | {"count": 1}
        await gm.slash(command, name="Original", side="heroes", **original)
        await answered(gm, "fight add", like="Original", count=limits.PEOPLE // 2 - 1)
        assert len([*rig.state(gm).pieces()]) >= limits.PEOPLE // 2
        await answered(gm, "fight add", like="Original", count=limits.PEOPLE // 2, round=2)
        for like in RULESETS[ruleset].shelf:
            await answered(gm, "fight add", like=like, count=4, round=2)
        await gm.autocomplete("fight add", "like", "a")
        await answered(gm, "fight save", name=f"Crowd of {ruleset}")
        await answered(gm, "fight export")
        await gm.slash("fight end")
        await answered(gm, f"{ruleset} start", scenario=f"Crowd of {ruleset}")
        assert rig.state(gm).reserves
        await gm.slash("fight end")


def heaviest_scenario(ruleset: str, sheets: list[dict[str, Any]]) -> bytes:
    """A full fight, with the rest of the sheets in reserve, padded to the largest file that is taken."""
    scene = [
        {"command": "npc", "name": f"Hydra {number}", "side": SIDES[number % 2], **sheet}
        | ({"round": 2} if number >= limits.PEOPLE else {})
        for number, sheet in enumerate(sheets)
    ]
    content = tomli_w.dumps({"format": 1, "ruleset": ruleset, "title": f"Hydras of {ruleset}", "scene": scene}).encode()
    return content.ljust(file.MOST_BYTES, b"#")


async def largest_files(rig: Rig) -> None:
    """Two files of the largest size that are slow to refuse, and then the heaviest that are accepted."""
    gm, _ = rig.place()
    await gm.slash("table gm", user=gm)
    many_keys = b"".join(b"k%d = 1\n" % number for number in range(file.MOST_BYTES // 13))
    long_list = b"k = [" + b"1," * (file.MOST_BYTES // 2 - 10) + b"]"
    for content in (many_keys, long_list):
        await answered(gm, "fight import", file=("scenario.toml", content))
    people = 2 * limits.PEOPLE
    for ruleset, sheets in (("who", [HEAVIEST_IN_WHO] * people), ("any", [*map(heaviest_sheet, range(people))])):
        await answered(gm, "fight import", file=("scenario.toml", heaviest_scenario(ruleset, sheets)))
        await answered(gm, "fight export", scenario=f"Hydras of {ruleset}")
        await answered(gm, f"{ruleset} start", scenario=f"Hydras of {ruleset}")
        assert len(rig.state(gm).reserves) == limits.PEOPLE
        await answered(gm, "fight save", name=f"More of {ruleset}")
        for each in ("fight export", "fight begin", "fight end"):
            await answered(gm, each)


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
    "40 people in /any, each with 20 of the heaviest moves": heaviest_moves,
    "38 Drones NPCs falling due together": partial(reserves_at_once, "drones npc", 38),
    "40 radio squads falling due together": partial(reserves_at_once, "radio squad", 40),
    "Each game's fight filled with copies": most_copies,
    "Scenario files of 1 MB": largest_files,
    "A cast of 200": fullest_cast,
    "20,000 characters in one server": most_characters,
    "50 commands at once, and the heaviest dice": burst,
}


async def endure(bench: Bench, rig: Rig, what: str) -> None:
    """Run an ordeal while another server presses 20 times a second."""
    others = await seated(rig, 10)  # which fills the first server
    logged = len(rig.table.log)
    ordeal = asyncio.ensure_future(ORDEALS[what](rig))
    presses = await paced(others, 20, lambda _: ordeal.done())
    if failure := ordeal.exception():  # so that the other ordeals still run
        traceback.print_exception(failure)
        bench.report(what, "could not be played out", False)
        return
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
