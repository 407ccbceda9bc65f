"""Prints the table in docs/scenarios.md: uv run python -m scripts.scenarios

Commands and taps are counted by playing each scenario through the real cogs on the simulator.
"""

import asyncio
import random
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

import simcord
from simcord.components import walk_components

from bot.chat.client import Fracas
from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.engine.simulation import Odds, Simulation
from bot.rules import RULESETS, scenarios

FIGHTS, PLAYED = 5000, 5


class Counter:
    """One GM, and a player for each part, who always press the first button."""

    def __init__(self, env: simcord.Env, parts: int) -> None:
        guild = env.create_guild()
        self.channel = guild.create_text_channel("table")
        self.gm, *self.players = (guild.add_member(env.create_user(f"user{n}")) for n in range(parts + 1))
        self.typed = self.taps = 0

    def newest(self, viewer: Any = None) -> Any:
        return self.channel.history(viewer=viewer or self.channel.guild.owner)[-1]  # type: ignore[union-attr]

    async def tap(self, who: Any, message: Any, control: str) -> None:
        self.taps += 1
        await who.click(message, custom_id=control)

    async def open(self, ruleset: str, title: str) -> None:
        self.typed += 1
        await self.gm.slash(self.channel, f"{ruleset} start", scenario=title)
        for player in self.players:
            await self.tap(player, self.newest(), first_buttons(self.newest())[0][1])
            await self.tap(player, self.newest(player), first_buttons(self.newest(player))[0][1])
        begin = next(part for part in parts_of(self.newest()) if part.get("label") == "Begin")
        await self.tap(self.gm, self.newest(), begin["custom_id"])

    async def finish(self) -> int:
        """Returns the number of rounds."""
        while not (message := self.newest()).attachments:
            for heading, control in first_buttons(message):
                await self.tap(
                    next((each for each in self.players if each.mention in heading), self.gm), message, control
                )
        return sum(str(parts_of(each)).count("### Round") for each in self.channel.history(viewer=self.gm))


def parts_of(message: Any) -> list[dict[str, Any]]:
    return list(walk_components([component.to_dict() for component in message.components]))


def first_buttons(message: Any) -> list[tuple[str, str]]:
    heading, found = "", dict[str, str]()
    for part in parts_of(message):
        heading = part.get("content", heading)
        if "label" in part:
            found.setdefault(heading, part["custom_id"])
    return list(found.items())


def odds_of(name: str, title: str) -> Odds:
    ruleset = RULESETS[name]
    play = Play(ruleset, ruleset.state(rules=ruleset.house_rules()), Dice())
    scenarios(name)[title].stage(play)
    play.begin()
    simulation = Simulation(ruleset, play.state, random.Random(1))
    for _ in range(FIGHTS):
        simulation.play_once()
    return simulation.odds


async def row(env: simcord.Env, ruleset: str, title: str) -> str:
    parts, taps, rounds = len(scenarios(ruleset)[title].cast), 0, 0
    for _ in range(PLAYED):
        table = Counter(env, parts)
        await table.open(ruleset, title)
        opening = f"{table.typed} | {table.taps}"
        table.typed = table.taps = 0
        rounds += await table.finish()
        taps += table.taps
    odds = odds_of(ruleset, title)
    chances = f"{odds.wins['heroes'] / FIGHTS:.0%} | {median(odds.rounds.elements()):g}"
    return f"| {title} | {ruleset} | {parts} | {chances} | {opening} | {table.typed} | {taps / rounds:.1f} |"


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bot = Fracas(Path(folder) / "count.db", shard_count=1)
        async with simcord.run(bot, settle_timeout=60) as env:
            try:
                for ruleset in RULESETS:
                    for title in scenarios(ruleset):
                        print(await row(env, ruleset, title), flush=True)
            finally:
                await bot.close_store()


if __name__ == "__main__":
    asyncio.run(main())
