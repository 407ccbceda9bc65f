"""Prints the table in docs/scenarios.md: uv run python -m scripts.scenarios

Taps are counted by playing each scenario through the real cogs on the simulator.
"""

import asyncio
import random
from statistics import median

from simcord import Env

from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.engine.simulation import Odds, Simulation
from bot.engine.state import HEROES
from bot.rules import RULESETS, scenarios
from scripts.table import Table, simulator, text

FIGHTS, PLAYED = 1000, 3


def odds_of(name: str, title: str) -> Odds:
    ruleset = RULESETS[name]
    play = Play(ruleset, ruleset.state(rules=ruleset.house_rules()), Dice())
    scenarios(name)[title].stage(play)
    play.begin()
    simulation = Simulation(ruleset, play.state, random.Random(1))
    for _ in range(FIGHTS):
        simulation.play_once()
    return simulation.odds


async def row(env: Env, ruleset: str, title: str) -> str:
    parts, taps, rounds = len(scenarios(ruleset)[title].cast), 0, 0
    for _ in range(PLAYED):
        table = Table(env, parts)
        await table.open(ruleset, title)
        await table.press(table.gm, "Begin")
        table.taps = 0
        while not table.over:
            await table.take_turn()
        rounds += sum(text(message).count("### Round") for message in table.messages())
        taps += table.taps
    odds = odds_of(ruleset, title)
    chances = f"{odds.wins[HEROES] / FIGHTS:.0%} | {odds.getaways[HEROES] / FIGHTS:.0%}"
    return f"| {title} | {parts} | {chances} | {median(odds.rounds.elements()):g} | {taps / rounds:.1f} |"


async def main() -> None:
    async with simulator() as env:
        for ruleset in RULESETS:
            for title in scenarios(ruleset):
                print(await row(env, ruleset, title), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
