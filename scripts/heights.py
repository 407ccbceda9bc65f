"""Measures each turn's message in a browser 390 px wide, over the shipped scenarios with two players.

Run `uv run python -m scripts.heights`, with chromium on PATH. It fails if a target is missed.
"""

import argparse
import asyncio
import re
import sys
from pathlib import Path
from statistics import median, quantiles

from playwright.async_api import Page

from bot.rules import RULESETS, scenarios
from scripts.camera import browser_page, camera
from scripts.table import Table, simulator

MEDIAN, NINE_IN_TEN = 600, 850
MOST_TURNS = 60


async def play(table: Table, page: Page, shots: Path | None, name: str) -> list[float]:
    """From Begin to the recap, which is photographed but is no turn."""
    heights: list[float] = []
    await table.press(table.gm, "Begin")
    async with camera(table, page) as lens:
        for turn in range(MOST_TURNS):
            height = await lens.aim(table.newest)
            if shots:
                file = f"{re.sub('[^a-z0-9]+', '-', name.lower())}-{'recap' if table.over else f'{turn:02}'}"
                (shots / f"{file}-{height:.0f}px.png").write_bytes(await lens.shoot())
            if table.over:
                break
            heights.append(height)
            shown = table.newest.id
            while table.newest.id == shown:  # those who choose together share one message
                await table.take_turn()
    return heights


def summary(name: str, heights: list[float]) -> str:
    return f"| {name} | {len(heights)} | {median(heights):.0f} | {ninth_decile(heights):.0f} | {max(heights):.0f} |"


def ninth_decile(heights: list[float]) -> float:
    return quantiles(heights, n=10, method="inclusive")[-1]


async def measure(rulesets: list[str], fights: int, shots: Path | None) -> bool:
    everything: list[float] = []
    print("| Game | Turns | Median, px | Nine in ten | Tallest |\n|---|---|---|---|---|")
    async with simulator() as env, browser_page() as page:
        for ruleset in rulesets:
            heights = []
            for title in scenarios(ruleset):
                for number in range(fights):
                    table = Table(env)
                    await table.open(ruleset, title)
                    heights += await play(table, page, shots, f"{ruleset} {title} {number}")
            print(summary(ruleset, heights), flush=True)
            everything += heights
        print(summary("All", everything))
        if shots:
            hidden, crowd = Table(env), Table(env)
            await hidden.open("who", "Corridor Nine", hidden=True)
            await play(hidden, page, shots, "hidden")
            await crowd.open("drones", "Boat Race Night")
            await crowd.command("drones npc", name="Waiter", count=12)
            await crowd.command("drones npc", name="Hearty", count=10, side="heroes")
            await play(crowd, page, shots, "crowd")
    return median(everything) <= MEDIAN and ninth_decile(everything) < NINE_IN_TEN


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=[*RULESETS])
    parser.add_argument("--fights", type=int, default=3, help="of each scenario")
    parser.add_argument("--shots", type=Path, help="a folder for screenshots, with a hidden fight's and a crowd's")
    options = parser.parse_args()
    if options.shots:
        options.shots.mkdir(parents=True, exist_ok=True)
    sys.exit(not asyncio.run(measure(options.rulesets, options.fights, options.shots)))


if __name__ == "__main__":
    main()
