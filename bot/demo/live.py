"""SimCord's preview, made live: its clock follows the real one, and pages show what arrives by itself.

SimCord has no public hooks for this, which is why its version is pinned.
"""

import asyncio
from collections.abc import Mapping
from typing import Any

from simcord import ChannelHandle, Env, MemberActor
from simcord.preview import Preview

STEP = 0.5  # seconds, as often as a page polls


class LivePreview(Preview):
    def __init__(self, env: Env, channel: ChannelHandle, viewers: tuple[MemberActor, ...], port: int) -> None:
        super().__init__(
            env,
            channel,
            viewers,
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self.turn = asyncio.Lock()  # the simulator refuses to do two things at once
        self.shown: dict[str, dict[int, object]] = {}  # by page

    async def keep_time(self, stop: asyncio.Event) -> None:
        """Returns on `stop`, or when the user ends the session."""
        loop, start = asyncio.get_running_loop(), self.env.now()
        began = loop.time()
        while True:
            await asyncio.sleep(STEP)
            async with self.turn:
                if stop.is_set() or self._closed:
                    return
                behind = loop.time() - began - (self.env.now() - start).total_seconds()
                await self.env.advance_time(max(behind, 0))
                self._advance_presentation_time()
                self.show_news()

    def show_news(self) -> None:
        """Publishing redraws a page, so one that is up to date is left alone."""
        contents = self.contents()
        for page in tuple(self._pages.values()):
            if page.id in self._pages and self.shown[page.id] != contents:
                self._publish(page, reason="refresh")

    def contents(self) -> dict[int, object]:
        return {key: message.edited_timestamp for key, message in self.env.backend.messages[self.channel.id].items()}

    def _publish(self, page: Any, *, reason: Any = "action") -> None:
        """Scrolls to a new message, unless the page has gone back in the history."""
        newest = self._initial_target(page.viewer, page.channel_id)
        if page.window_end_id is None and newest not in self.shown.get(page.id, ()):
            page.target_id = newest
        super()._publish(page, reason=reason)
        self.shown[page.id] = self.contents()

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self.turn:
            # SimCord drops a press from a page that has yet to draw the latest message. Discord does not.
            if isinstance(body, Mapping):
                body = {**body, "published_revision": self._get_page(context_id).revision}
            return await super()._action(context_id, body)
