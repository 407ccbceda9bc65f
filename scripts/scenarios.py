"""Prints the tables in docs/scenarios.md: uv run python -m scripts.scenarios [shelf | taps]"""

import asyncio
import random
import sys
from statistics import median

from simcord import Env

from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.engine.scenario import Scenario
from bot.engine.simulation import Odds, Simulation
from bot.engine.state import HEROES, VILLAINS
from bot.engine.typed import Entry
from bot.rules import RULESETS, scenarios
from scripts.table import Table, simulator, text

FIGHTS = 1000
PLAYED = 3
TRIALS = 200
YARDSTICKS = {"radio": "Midnight on Pier Nine", "drones": "Boat Race Night", "who": "Corridor Nine"}


def odds_of(scenario: Scenario, fights: int = FIGHTS) -> Odds:
    ruleset = RULESETS[scenario.ruleset]
    play = Play(ruleset, ruleset.state(rules=ruleset.house_rules()), Dice(source=random.Random(1)))
    scenario.stage(play)
    play.begin()
    simulation = Simulation(ruleset, play.state, random.Random(1))
    for _ in range(fights):
        simulation.play_once()
    return simulation.odds


def trial(ruleset: str, name: str, count: int) -> Scenario:
    """So many of a shelf's entry against the yardstick's two heroes."""
    entry = RULESETS[ruleset].shelf[name]
    scene: list[Entry] = [{"command": "add", "like": name, "count": count}]
    title = YARDSTICKS[ruleset]
    if entry["command"] == "squad":
        title = "The Coast Road"
        scene.append({"command": "vehicle", "name": "Ours", "class": "heavy"})
    if ruleset == "who":
        scene.insert(0, {"command": "range", "range": "short"})
    return scenarios(ruleset)[title].model_copy(update={"scene": scene})


def shelf_row(ruleset: str, name: str) -> str:
    """How often one, two, three and more of them beat the heroes, until they do so more often than not."""
    shares: list[float] = []
    while len(shares) < 8 and not (shares and shares[-1] > 0.5):
        odds = odds_of(trial(ruleset, name, len(shares) + 1), TRIALS)
        shares.append(odds.wins[VILLAINS] / TRIALS)
    return f"| {ruleset} | {name} | {', '.join(f'{share:.0%}' for share in shares)} |"


def print_shelves() -> None:
    for ruleset in YARDSTICKS:
        for name, entry in RULESETS[ruleset].shelf.items():
            if entry["command"] != "vehicle":
                print(shelf_row(ruleset, name), flush=True)


def print_scenarios() -> None:
    for ruleset in RULESETS:
        for title, scenario in scenarios(ruleset).items():
            odds = odds_of(scenario)
            chance = f"{odds.wins[HEROES] / FIGHTS:.0%}"
            if away := odds.getaways[HEROES]:
                chance += f", and get away {away / FIGHTS:.0%}"
            print(f"| {ruleset} | {title} | {len(scenario.cast)} | {chance} | {median(odds.rounds.elements()):g} |")


async def taps_a_round(env: Env, ruleset: str, title: str) -> float:
    """The whole table's, through the real commands, with a player for each part who always presses the first button."""
    taps = rounds = 0
    for _ in range(PLAYED):
        table = Table(env, len(scenarios(ruleset)[title].cast))
        await table.open(ruleset, title)
        await table.press(table.gm, "Begin")
        table.taps = 0
        while not table.over:
            await table.take_turn()
        rounds += sum(text(message).count("### Round") for message in table.messages())
        taps += table.taps
    return taps / rounds


async def print_taps() -> None:
    async with simulator() as env:
        for ruleset in RULESETS:
            for title in scenarios(ruleset):
                print(f"| {title} | {await taps_a_round(env, ruleset, title):.1f} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["shelf"]:
        print_shelves()
    elif sys.argv[1:] == ["taps"]:
        asyncio.run(print_taps())
    else:
        print_scenarios()
