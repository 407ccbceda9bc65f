"""/fight odds, while other channels play."""

import asyncio
import re
import time
from statistics import median
from typing import NamedTuple

from benchmarks.fairness import ARMIES, muster
from benchmarks.party import SCENARIOS, paced, seated
from benchmarks.rig import Bench, Rig, answered, percentile
from bot.engine.simulation import ROUGH
from bot.workers.pool import STAY
from wire import User


class Answer(NamedTuple):
    seconds: float
    fights: int
    whole: bool  # it has its picture, and either enough fights or a warning

    def __str__(self) -> str:
        return f"{self.fights:,} fights in {self.seconds:.2f} s"


async def ask(gm: User) -> Answer:
    began = time.perf_counter()
    reply = await answered(gm, "fight odds")
    seconds = time.perf_counter() - began
    found = re.search("([0-9][0-9,]*) fights?", reply.text)
    fights = int(found[1].replace(",", "")) if found else 0
    honest = fights >= ROUGH or (fights > 0 and "rough" in reply.text.lower())
    return Answer(seconds, fights, "(picture" in reply.text and honest)


async def shipped(bench: Bench, rig: Rig, when: str) -> list[tuple[Answer, Answer]]:
    """Ask for each scenario's odds with no worker running, and then again."""
    answers = []
    for ruleset, title in SCENARIOS:
        gm, _ = rig.place()
        await gm.slash(f"{ruleset} start", scenario=title)
        await rig.end_workers()
        first = await ask(gm)
        await asyncio.sleep(5 * bench.scale)  # long enough for a worker that did not stay to have left
        again = await ask(gm)
        bench.report(f"{title}, {when}", f"{first}; again, {again}", first.whole and first.seconds <= 1.5)
        answers.append((first, again))
    return answers


def report_asking_again(bench: Bench, answers: list[tuple[Answer, Answer]]) -> None:
    ratios = [again.seconds / first.seconds for first, again in answers]
    fewest = min(again.fights for _, again in answers)
    figure = f"median {median(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}; {fewest:,} fights or more"
    met = median(ratios) <= 0.75 and fewest >= ROUGH and all(again.whole for _, again in answers)
    bench.report("Odds asked again, against the first time", figure, met)


async def largest(bench: Bench, rig: Rig) -> None:
    for command in ARMIES:
        gm, _ = rig.place()
        await muster(gm, command)
        answer = await ask(gm)
        bench.report(f"The largest {command.split()[0]} fight", str(answer), answer.whole and answer.seconds <= 10)


async def keep_asking(rig: Rig, times: int) -> None:
    gm, _ = rig.place()
    await muster(gm, "who npc")
    for _ in range(times):
        await ask(gm)


async def odds(bench: Bench) -> None:
    async with bench.rig() as rig:
        report_asking_again(bench, await shipped(bench, rig, "from idle"))
        await largest(bench, rig)
        parties = await seated(rig, 50)
        under_load = asyncio.create_task(shipped(bench, rig, "at 25 presses a second"))
        await paced(parties, 25, lambda _: under_load.done())
        await under_load
        asking = asyncio.create_task(keep_asking(rig, bench.count(10)))
        presses = await paced(parties, 25, lambda _: asking.done())
        await asking
        p99 = percentile([press.message for press in presses if press.message], 0.99)
        bench.report("New message during odds, at 25 presses a second, p99", f"{p99:.1f} ms", p99 < 50)
        await rig.delivered()
        await rig.table.until(lambda: not rig.children, STAY + 15)
        bench.report("Workers left after a quiet minute", str(len(rig.children)), not rig.children)
        bench.report("Peak memory of the bot", f"{rig.peak_memory:.1f} MiB", rig.peak_memory < 90)
