"""Plays every shipped scenario to its recap, on whichever Fracas is installed."""

import asyncio
import sys
from pathlib import Path

import simcord

import bot
from bot.chat.client import Fracas
from bot.rules import RULESETS, scenarios


async def main() -> None:
    assert Path(bot.__file__).is_relative_to(sys.prefix), "this is the checkout, not an installed copy"
    client = Fracas(Path("installed.db"), shard_count=1)
    async with simcord.run(client, settle_timeout=60) as env:
        try:
            guild = env.create_guild()
            gm = guild.add_member(env.create_user("gm"))
            for ruleset in RULESETS:
                assert scenarios(ruleset), f"{ruleset} has no scenarios"
                for title in scenarios(ruleset):
                    channel = guild.create_text_channel("table")
                    await gm.slash(channel, f"{ruleset} start", scenario=title)
                    await gm.slash(channel, "fight autopilot", who="all", on=True)
                    await gm.slash(channel, "fight begin")
                    while not (newest := channel.history(viewer=guild.owner)[-1]).attachments:
                        await gm.click(newest, label="Next round")
            odds_channel = guild.create_text_channel("odds")
            await gm.slash(odds_channel, f"{ruleset} start", scenario=title)
            assert "on autopilot" in str((await gm.slash(odds_channel, "fight odds")).response.components)
        finally:
            await client.close_store()
    print("The installed copy played every scenario.")


asyncio.run(main())
