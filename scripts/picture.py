"""Draws docs/fight.png: one message from the middle of a fight, as SimCord shows it at a phone's width.

Run `uv run python -m scripts.picture`, with chromium on PATH.
"""

import asyncio
import io
from pathlib import Path

from PIL import Image
from simcord import Env

from scripts.camera import browser_page, camera
from scripts.table import Table, simulator, text

PICTURE = Path(__file__).parent.parent / "docs" / "fight.png"
SCALE = 2
MARGIN = 12  # pixels above and below
MOST_LINES = 16


async def good_moment(env: Env) -> Table:
    """Play until a short message has a blow of each side's, and a player's shot to come."""
    while True:
        table = Table(env)
        await table.open("radio", "The Coast Road")
        await table.press(table.gm, "Begin")
        while not table.over:
            said = text(table.newest)
            if said.count("💥") == 2 and "your action" in said and len(said.splitlines()) <= MOST_LINES:
                return table
            await table.take_turn()


async def photograph() -> bytes:
    async with simulator() as env:
        table = await good_moment(env)
        async with browser_page(SCALE) as page, camera(table, page) as lens:
            await lens.aim(table.newest)
            return await lens.shoot()


def main() -> None:
    shot = Image.open(io.BytesIO(asyncio.run(photograph()))).convert("RGB")
    framed = Image.new("RGB", (shot.width, shot.height + 2 * MARGIN * SCALE), shot.getpixel((0, 0)))
    framed.paste(shot, (0, MARGIN * SCALE))
    framed.quantize().save(PICTURE, optimize=True)
    print(f"Wrote {PICTURE}, {PICTURE.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
