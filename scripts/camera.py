"""Shows one message at a time in Chromium, as SimCord draws it on a phone."""

import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Page, async_playwright
from simcord.backend.models import Message
from simcord.preview import Preview

from scripts.table import Table

WIDTH, HEIGHT = 390, 3000
HASTE = "const later = setTimeout; window.setTimeout = (call, wait) => later(call, Math.min(wait, 30));"
DRAWN = "revision => simcordPreview?.ready && simcordPreview.publishedRevision >= revision"


class Camera:
    def __init__(self, preview: Preview, page: Page) -> None:
        self.preview, self.page, self.frame = preview, page, page.locator("#focused-content")

    async def aim(self, message: Message) -> float:
        """Returns its height in CSS pixels."""
        shown = [*self.preview._pages.values()][-1]
        shown.target_id = message.id
        self.preview._publish(shown, reason="refresh")
        await self.page.wait_for_function(DRAWN, arg=shown.revision)
        box = await self.frame.bounding_box()
        assert box and box["width"] == WIDTH
        return box["height"]

    async def shoot(self) -> bytes:
        return await self.frame.screenshot()


@asynccontextmanager
async def browser_page(scale: int = 1) -> AsyncIterator[Page]:
    chromium = shutil.which("chromium") or sys.exit("This needs chromium on PATH.")
    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=chromium) as browser:
        page = await browser.new_page(viewport={"width": 2 * WIDTH, "height": HEIGHT + 300}, device_scale_factor=scale)
        await page.add_init_script(HASTE)  # the page looks for news twice a second
        yield page


@asynccontextmanager
async def camera(table: Table, page: Page) -> AsyncIterator[Camera]:
    viewers = table.players[:1]
    async with table.env.preview(
        table.channel, viewers=viewers, display="fixed", width=WIDTH, height=HEIGHT
    ) as preview:
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        yield Camera(preview, page)
        await page.goto("about:blank")
