"""Shows one message at a time in Chromium, as SimCord draws it on a phone."""

import shutil
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Page, async_playwright
from simcord.backend.models import Message

from scripts.table import Table

WIDTH, HEIGHT = 390, 3000
# Fills in the preview's own "message ID" form, which is much quicker than loading the page again.
OPEN_MESSAGE = """id => {
    const field = document.getElementById("message-exact-id");
    field.value = id;
    field.form.requestSubmit();
    return simcordPreview.publishedRevision;
}"""
IS_DRAWN = """([id, earlier]) => {
    const { ready, targetId, publishedRevision } = simcordPreview;
    return ready && targetId === id && publishedRevision > earlier;
}"""


class Camera:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.frame = page.locator("#focused-content")

    async def aim(self, message: Message) -> float:
        """Show a message, and return its height in CSS pixels."""
        revision = await self.page.evaluate(OPEN_MESSAGE, str(message.id))
        await self.page.wait_for_function(IS_DRAWN, arg=[str(message.id), revision])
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
        yield page


@asynccontextmanager
async def camera(table: Table, page: Page) -> AsyncIterator[Camera]:
    """A camera on the table's channel, as its first player sees it."""
    viewers = table.players[:1]
    async with table.env.preview(
        table.channel, viewers=viewers, display="fixed", width=WIDTH, height=HEIGHT
    ) as preview:
        await page.goto(preview.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        yield Camera(page)
        await page.goto("about:blank")
