"""Draws docs/fight.png: one message from the middle of a fight, as SimCord shows it at a phone's width.

Run `uv run python -m scripts.picture`, with chromium on PATH.
"""

import asyncio
import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright
from simcord import ChannelHandle, Env, MemberActor
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.chat.client import Fracas

PICTURE = Path(__file__).parent.parent / "docs" / "fight.png"
WIDTH, HEIGHT, SCALE, MARGIN = 390, 1200, 2, 12
DICE = {
    "initiative": "5 3 6",
    "no obstacle": "6",
    "manoeuvres": "14 12",
    "positions": "7 9",
    "Sam hits": "13 6",
    "Knuckles misses": "8",
}


async def press(env: Env, channel: ChannelHandle, member: MemberActor, label: str, nth: int = 0) -> None:
    """A button on the newest public message."""
    message = [each for each in env.backend.messages[channel.id].values() if not each.is_ephemeral][-1]
    buttons = [part for part in walk_components(message.components) if part.get("label", "").startswith(label)]
    await member.click(ResponseMessage(env, message), custom_id=buttons[nth]["custom_id"])


async def fight(env: Env) -> tuple[ChannelHandle, MemberActor]:
    """Plays up to Ann's turn. It uses no scenario, so that tuning one never upsets the dice."""
    guild = env.create_guild("Club")
    channel = guild.create_text_channel("table")
    gm, ann, bob = (guild.add_member(env.create_user(name)) for name in ("GM", "Ann", "Bob"))
    await gm.slash(channel, "radio start", title="Last Ferry")
    await gm.slash(channel, "gm dice", results=" ".join(DICE.values()))
    for name, side in (("Roadster", "heroes"), ("Sedan", "villains")):
        await gm.slash(channel, "radio vehicle", **{"name": name, "class": "medium", "side": side})
    await gm.slash(channel, "radio npc", name="Knuckles", vehicle="Sedan", weapons="pistol")
    for player, name, weapons in ((ann, "Dot", "pistol +3"), (bob, "Sam", "rifle +4")):
        await player.slash(channel, "radio character", name=name, drive=4, weapons=weapons)
        await player.slash(channel, "radio join", character=name)
    await press(env, channel, gm, "Begin")
    await press(env, channel, ann, "Standard", -1)
    await press(env, channel, gm, "Standard")
    await press(env, channel, bob, "Rifle")
    return channel, ann


async def photograph(url: str, chromium: str) -> bytes:
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=chromium) as browser:
        page = await browser.new_page(viewport={"width": 2 * WIDTH, "height": 2 * HEIGHT}, device_scale_factor=SCALE)
        await page.goto(url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        return await page.locator("#focused-content").screenshot()


async def draw(database: Path, chromium: str) -> bytes:
    bot = Fracas(database, shard_count=1)
    env = Env(bot)
    env.backend.bot_user.name = "Fracas"
    await env.start()
    try:
        channel, viewer = await fight(env)
        async with env.preview(channel, viewers=[viewer], display="fixed", width=WIDTH, height=HEIGHT) as preview:
            return await photograph(preview.url, chromium)
    finally:
        await bot.close_store()
        await env.shutdown()


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("This needs chromium on PATH.")
    with tempfile.TemporaryDirectory() as folder:
        shot = Image.open(io.BytesIO(asyncio.run(draw(Path(folder) / "picture.db", chromium)))).convert("RGB")
    framed = Image.new("RGB", (shot.width, shot.height + 2 * MARGIN * SCALE), shot.getpixel((0, 0)))
    framed.paste(shot, (0, MARGIN * SCALE))
    framed.quantize().save(PICTURE, optimize=True)
    print(f"Wrote {PICTURE}, {PICTURE.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
