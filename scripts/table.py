"""A simulated table for the scripts: a GM and some players, who always press the first button that they are offered."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from simcord import Env, MemberActor
from simcord.backend.models import Message
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.chat.client import Fracas
from bot.chat.render import CONTAINER, FILE


@asynccontextmanager
async def simulator() -> AsyncIterator[Env]:
    with tempfile.TemporaryDirectory() as folder:
        bot = Fracas(Path(folder) / "scripts.db", shard_count=1)
        env = Env(bot, settle_timeout=60)
        env.backend.bot_user.name = "Fracas"
        await env.start()
        try:
            yield env
        finally:
            await bot.close_store()
            await env.shutdown()


def parts(message: Message) -> list[dict[str, Any]]:
    return list(walk_components(message.components))


def text(message: Message) -> str:
    return "\n".join(part["content"] for part in parts(message) if "content" in part)


class Table:
    def __init__(self, env: Env, players: int = 2) -> None:
        self.env = env
        guild = env.create_guild("Club")
        self.channel = guild.create_text_channel("table")
        names = ("GM", "Ann", "Bob", "Cat")[: players + 1]
        self.gm, *self.players = (guild.add_member(env.create_user(name)) for name in names)
        self.taps = 0

    def messages(self, *, private: bool = False) -> list[Message]:
        return [each for each in self.env.backend.messages[self.channel.id].values() if each.is_ephemeral == private]

    @property
    def newest(self) -> Message:
        return self.messages()[-1]

    @property
    def over(self) -> bool:
        """Whether the newest message is a recap, which alone has both a board and the story's file."""
        return {part["type"] for part in parts(self.newest)} >= {CONTAINER, FILE}

    async def command(self, name: str, /, **options: Any) -> None:
        await self.gm.slash(self.channel, name, **options)

    async def press(self, who: MemberActor, label: str = "", message: Message | None = None) -> None:
        message = message or self.newest
        button = next(part for part in parts(message) if "style" in part and part["label"].startswith(label))
        await self.tap(who, message, button)

    async def tap(self, who: MemberActor, message: Message, button: dict[str, Any]) -> None:
        self.taps += 1
        await who.click(ResponseMessage(self.env, message), custom_id=button["custom_id"])

    async def open(self, ruleset: str, scenario: str, **options: Any) -> None:
        """Start a scenario, and have each player join as the first character that they are offered."""
        await self.command(f"{ruleset} start", scenario=scenario, **options)
        for player in self.players:
            await self.press(player, "Join")
            await self.press(player, message=self.messages(private=True)[-1])

    async def take_turn(self) -> None:
        """Press the first prompt's first button, as whoever is asked."""
        heading = ""
        for part in parts(self.newest):
            heading = part.get("content", heading)
            if part.get("custom_id", "").startswith("press:"):
                asked = next((player for player in self.players if player.mention in heading), self.gm)
                return await self.tap(asked, self.newest, part)
        raise LookupError(f"no one is asked anything in:\n{text(self.newest)}")
