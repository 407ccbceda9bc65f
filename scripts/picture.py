"""Draws docs/lobby.png, fight.png and recap.png: one fight of Midnight on Pier Nine, as SimCord shows it on a phone.

Run `uv run python -m scripts.picture`, with chromium on PATH.
"""

import asyncio
import io
from pathlib import Path

from PIL import Image
from playwright.async_api import Page

from scripts.camera import Camera, browser_page, camera
from scripts.table import Table, parts, simulator, text

DOCS = Path(__file__).parent.parent / "docs"
SCALE = 2
MARGIN = 12  # pixels above and below
COLOURS = 128
MOST_LINES = 11


def is_good_turn(table: Table) -> bool:
    """Whether the newest message is short, tells of a blow, and offers a player an attack."""
    said = text(table.newest)
    is_players = any(player.mention in said for player in table.players)
    can_attack = any("dmg" in part.get("label", "") for part in parts(table.newest))
    return "💥" in said and is_players and can_attack and len(said.splitlines()) <= MOST_LINES


async def photograph(table: Table, lens: Camera) -> bytes:
    await lens.aim(table.newest)
    return await lens.shoot()


async def one_fight(table: Table, page: Page) -> dict[str, bytes]:
    """Play a fight, and return its pictures by name. It may have no turn worth showing."""
    await table.open("radio", "Midnight on Pier Nine")
    async with camera(table, page) as lens:
        shots = {"lobby": await photograph(table, lens)}
        await table.press(table.gm, "Begin")
        while not table.over:
            if "fight" not in shots and is_good_turn(table):
                shots["fight"] = await photograph(table, lens)
            await table.take_turn()
        shots["recap"] = await photograph(table, lens)
    return shots


async def pictures() -> dict[str, bytes]:
    """Play until a fight has a good turn, the heroes win it, and its recap has room for everyone."""
    async with simulator() as env, browser_page(SCALE) as page:
        while True:
            table = Table(env)
            shots = await one_fight(table, page)
            recap = text(table.newest)
            if "fight" in shots and "Victory to the heroes" in recap and "shows the rest" not in recap:
                return shots


def save(png: bytes, path: Path) -> None:
    shot = Image.open(io.BytesIO(png)).convert("RGB")
    framed = Image.new("RGB", (shot.width, shot.height + 2 * MARGIN * SCALE), shot.getpixel((0, 0)))
    framed.paste(shot, (0, MARGIN * SCALE))
    framed.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(path, optimize=True)
    print(f"Wrote {path}, {path.stat().st_size // 1000} KB")


def main() -> None:
    for name, png in asyncio.run(pictures()).items():
        save(png, DOCS / f"{name}.png")


if __name__ == "__main__":
    main()
