"""The real cogs on a simulated server, in the browser."""

import tempfile
import webbrowser
from pathlib import Path

import simcord

from bot.chat.client import Fracas


async def play(port: int | None, *, browser: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        bot = Fracas(Path(folder) / "demo.db", shard_count=1)
        try:
            async with simcord.run(bot) as env:
                guild = env.create_guild("Fracas demo")
                channel = guild.create_text_channel("table")
                people = [guild.add_member(env.create_user(name)) for name in ("GM", "Player")]
                await people[0].slash(channel, "radio start", scenario="The Coast Road")
                async with env.preview(channel, viewers=people, layout="channel", port=port) as preview:
                    print(f"The demo is at {preview.url}", flush=True)
                    if browser:
                        webbrowser.open(preview.url)
                    await preview.wait_closed()
        finally:
            await bot.close_store()
