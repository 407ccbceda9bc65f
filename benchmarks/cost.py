"""The processor time that a press costs: against the last release, and in one game against another.

The two sides of each ratio press in turn, so that whatever else the machine is doing falls on both alike.
"""

import asyncio
import subprocess
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks.party import SCENARIOS, Party, Scenario
from benchmarks.rig import ROOT, Bench, Rig

RELEASE = "c066ae1"
RELEASED_GAMES = ("radio", "drones", "who")


@dataclass
class Side:
    """One bot, and what its presses have cost so far."""

    rig: Rig
    seconds: float = 0
    presses: int = 0

    @property
    def cost(self) -> float:
        """Milliseconds a press."""
        return self.seconds / self.presses * 1000


async def begin(rig: Rig, scenario: Scenario) -> Party:
    party = Party(rig, scenario)
    rig.reseed()
    await party.start()
    await rig.delivered()
    return party


async def play_in_turn(sides: list[Side], scenarios: list[Scenario]) -> bool:
    """Play a fight on each side from its first prompt to its recap's picture. True if they took as many presses."""
    parties = [await begin(side.rig, scenario) for side, scenario in zip(sides, scenarios, strict=True)]
    before = [side.rig.processor_time for side in sides]
    presses = [0, 0]
    while any(party.running for party in parties):
        for number, party in enumerate(parties):
            if party.running:
                await party.press()
                presses[number] += 1
    for party in parties:
        await party.rig.table.until(party.has_picture, 3)
    await asyncio.sleep(0.02)  # for the commit that follows the picture
    for side, party, began, made in zip(sides, parties, before, presses, strict=True):
        assert not party.faults, party.faults
        side.seconds += side.rig.processor_time - began
        side.presses += made
    return presses[0] == presses[1]


async def compare(first: Rig, second: Rig, pairs: list[list[Scenario]], laps: int) -> tuple[Side, Side, int]:
    """Both sides' costs over so many laps of the pairs of scenarios, and how many pairs were of one length."""
    for pair in pairs:  # a lap that is not counted, to fill the caches
        await play_in_turn([Side(first), Side(second)], pair)
    sides = [Side(first), Side(second)]
    alike = sum([await play_in_turn(sides, pair) for pair in pairs * laps])
    return sides[0], sides[1], alike


def check_out(commit: str, folder: Path) -> None:
    run = partial(subprocess.run, check=True, stdout=subprocess.PIPE)
    archive = run(["git", "archive", commit, "bot", "cogs"], cwd=ROOT).stdout
    run(["tar", "-x"], cwd=folder, input=archive)


async def release(bench: Bench) -> None:
    pairs = [[scenario, scenario] for scenario in SCENARIOS if scenario.ruleset in RELEASED_GAMES]
    laps = bench.count(20)
    with tempfile.TemporaryDirectory() as folder:
        check_out(RELEASE, Path(folder))
        async with bench.seeded_rig(ROOT) as ours, bench.seeded_rig(Path(folder)) as theirs:
            now, then, alike = await compare(ours, theirs, pairs, laps)
    ratio = now.cost / then.cost
    figure = (
        f"{now.cost:.2f} ms, {ratio:.3f} times its {then.cost:.2f} ms; {now.presses:,} and {then.presses:,} presses, "
        f"and {alike} of {len(pairs) * laps} fights took as many in both"
    )
    bench.report(f"Processor time a press, against release {RELEASE}", figure, ratio <= 1.05)


async def games(bench: Bench) -> None:
    by_sheet = [scenario for scenario in SCENARIOS if scenario.ruleset == "any"]
    radio = [scenario for scenario in SCENARIOS if scenario.ruleset == "radio"]
    pairs = [[by_sheet[number % len(by_sheet)], scenario] for number, scenario in enumerate(radio)]
    async with bench.seeded_rig(ROOT) as first, bench.seeded_rig(ROOT) as second:
        in_any, in_radio, _ = await compare(first, second, pairs, bench.count(15))
    ratio = in_any.cost / in_radio.cost
    figure = f"{in_any.cost:.2f} ms, {ratio:.3f} times radio's {in_radio.cost:.2f} ms"
    figure += f"; {in_any.presses:,} and {in_radio.presses:,} presses"
    bench.report("Processor time a press in /any", figure, ratio <= 1)
