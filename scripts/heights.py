"""Measures each turn and each recap in a browser 390 px wide, over the shipped scenarios with two players.

Run `uv run python -m scripts.heights`, with chromium on PATH. It fails if a target is missed.
"""

import argparse
import asyncio
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles

from playwright.async_api import Page
from simcord import Env

from bot.rules import RULESETS, scenarios
from scripts.camera import Camera, browser_page, camera
from scripts.table import Table, simulator

# The targets, in pixels
MEDIAN_TURN = 600
NINE_TURNS_IN_TEN = 850
RECAP = 700
MOST_TURNS = 60  # and then the GM ends the fight


@dataclass
class Heights:
    turns: list[float] = field(default_factory=list)
    recaps: list[float] = field(default_factory=list)

    def add(self, other: "Heights") -> None:
        self.turns += other.turns
        self.recaps += other.recaps

    @property
    def nine_in_ten(self) -> float:
        return quantiles(self.turns, n=10, method="inclusive")[-1]

    def row(self, name: str) -> str:
        turns = ["", "", ""]
        if len(self.turns) > 1:
            turns = [f"{height:.0f}" for height in (median(self.turns), self.nine_in_ten, max(self.turns))]
        recaps = [f"{median(self.recaps):.0f}", f"{max(self.recaps):.0f}"]
        return f"| {' | '.join([name, str(len(self.turns)), *turns, str(len(self.recaps)), *recaps])} |"

    def meet_targets(self) -> bool:
        if len(self.turns) > 1 and (median(self.turns) > MEDIAN_TURN or self.nine_in_ten >= NINE_TURNS_IN_TEN):
            return False
        return max(self.recaps) <= RECAP


@dataclass
class Survey:
    env: Env
    page: Page
    shots: Path | None
    recaps_only: bool

    async def game(self, ruleset: str, fights: int) -> Heights:
        heights = Heights()
        for title in scenarios(ruleset):
            for number in range(fights):
                table = Table(self.env)
                await table.open(ruleset, title)
                heights.add(await self.play(table, f"{ruleset} {title} {number}", turns=not self.recaps_only))
        return heights

    async def hard_cases(self) -> Heights:
        """The recaps of a hidden fight and of a crowd. Their turns have no target."""
        hidden = Table(self.env)
        await hidden.open("who", "Corridor Nine", hidden=True)
        heights = await self.play(hidden, "hidden", turns=False)
        crowd = Table(self.env, players=3)
        await crowd.open("drones", "Boat Race Night")
        await crowd.command("drones npc", name="Waiter", count=12)
        await crowd.command("drones npc", name="Hearty", count=10, side="heroes")
        heights.add(await self.play(crowd, "crowd", turns=False))
        return heights

    async def play(self, table: Table, name: str, *, turns: bool) -> Heights:
        """Play a fight from Begin, and measure its recap and perhaps its turns."""
        heights = Heights()
        await table.press(table.gm, "Begin")
        async with camera(table, self.page) as lens:
            for turn in range(MOST_TURNS):
                if table.over:
                    break
                if turns:
                    heights.turns.append(await self.measure(table, lens, f"{name} {turn:02}"))
                await next_message(table)
            if not table.over:
                await table.command("fight end")
            heights.recaps.append(await self.measure(table, lens, f"{name} recap"))
        return heights

    async def measure(self, table: Table, lens: Camera, name: str) -> float:
        height = await lens.aim(table.newest)
        if self.shots:
            stem = re.sub("[^a-z0-9]+", "-", name.lower())
            (self.shots / f"{stem}-{height:.0f}px.png").write_bytes(await lens.shoot())
        return height


async def next_message(table: Table) -> None:
    shown = table.newest.id
    while table.newest.id == shown:  # those who choose together share one message
        await table.take_turn()


async def report(options: argparse.Namespace) -> bool:
    """Print the table of heights, and say whether every game meets the targets."""
    everything = Heights()
    all_met = True
    print("| Game | Turns | Median, px | Nine in ten | Tallest | Recaps | Median | Tallest |")
    print("|---" * 8 + "|")
    async with simulator() as env, browser_page() as page:
        survey = Survey(env, page, options.shots, options.recaps)
        for ruleset in options.rulesets or filter(scenarios, RULESETS):
            heights = await survey.game(ruleset, options.fights)
            print(heights.row(ruleset), flush=True)
            if not heights.meet_targets():
                all_met = False
            everything.add(heights)
        if not options.rulesets:
            heights = await survey.hard_cases()
            print(heights.row("Hidden, and a crowd"))
            everything.add(heights)
    print(everything.row("All"))
    return all_met and everything.meet_targets()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", help="all of them and the hard cases, unless some are named")
    parser.add_argument("--fights", type=int, default=3, help="of each scenario")
    parser.add_argument("--recaps", action="store_true", help="measure only the recaps, which is much quicker")
    parser.add_argument("--shots", type=Path, help="a folder for screenshots")
    options = parser.parse_args()
    if options.shots:
        options.shots.mkdir(parents=True, exist_ok=True)
    sys.exit(not asyncio.run(report(options)))


if __name__ == "__main__":
    main()
