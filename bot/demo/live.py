"""SimCord's preview, made live: its clock follows the real one, and pages show what arrives by itself.

SimCord has no public hooks for this, which is why its version is pinned.
"""

import asyncio
from collections.abc import Mapping
from typing import Any

from simcord import Env, MemberActor, SetupError
from simcord.preview import Preview

from bot.demo import pasting
from bot.demo.page import PageServer
from bot.demo.server import Server

STEP = 0.5  # seconds, as often as a page polls


class LivePreview(Preview):
    def __init__(self, env: Env, server: Server, port: int) -> None:
        super().__init__(
            env,
            server.channel,
            server.viewers,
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
        self.server = server
        self._server = PageServer(self, port)
        self.turn = asyncio.Lock()  # the simulator refuses to do two things at once
        self.shown: dict[str, dict[int, object]] = {}  # by page

    async def keep_time(self, stop: asyncio.Event) -> None:
        """Keep the simulator's clock up with the real one, until `stop` or until the user ends the session."""
        loop = asyncio.get_running_loop()
        start = self.env.now()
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
        """Redraw each page that is behind the channel."""
        contents = self.contents()
        for page in tuple(self._pages.values()):
            if page.id in self._pages and self.shown[page.id] != contents:
                self._publish(page, reason="refresh")

    def contents(self) -> dict[int, object]:
        """When each of the channel's messages was last edited, by its id."""
        return {key: message.edited_timestamp for key, message in self.env.backend.messages[self.channel.id].items()}

    def _publish(self, page: Any, *, reason: Any = "action") -> None:
        """Redraw a page without pinning it to the newest message: following the channel is page.js's job."""
        if page.target_id == self._initial_target(page.viewer, page.channel_id):
            page.target_id = page.window_end_id = None
        super()._publish(page, reason=reason)
        self.shown[page.id] = self.contents()

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self.turn:
            # SimCord drops a press from a page that has yet to draw the latest message. Discord does not.
            if isinstance(body, Mapping):
                body = {**body, "published_revision": self._get_page(context_id).revision}
            return await super()._action(context_id, body)

    def _prepare_action(self, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        """Run a message that begins with a slash as commands, and leave all else to the simulator."""
        usual = super()._prepare_action(page, kind, body)
        text = str(body.get("content")).strip(" `\n")
        if kind != "send_message" or not text.startswith("/"):
            return usual

        async def run(action: Any, cursor: int) -> dict[str, Any]:
            await self.paste(page.viewer, text)
            result = self._finish_action(page, action, "settled", cursor)
            self._publish_message_pages()
            return result

        return run

    async def paste(self, member: MemberActor, text: str) -> None:
        """Run each line as a command, up to the first that cannot be read."""
        channel, viewers, guide = self.server
        commands = self.env.backend.commands[None].values()
        for line in filter(str.strip, text.splitlines()):
            try:
                name, options = pasting.read(line, commands, viewers)
                await member.slash(channel, name, **options)
            except (pasting.Unreadable, SetupError) as error:
                await guide.send(channel, f"I could not run `{line[:200]}`. {str(error)[:500]}")
                return
