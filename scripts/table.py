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
        self.env, guild = env, env.create_guild("Club")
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
        return "The fight is over" in text(self.newest)

    async def command(self, name: str, /, **options: Any) -> None:
        await self.gm.slash(self.channel, name, **options)

    async def press(self, who: MemberActor, label: str = "", message: Message | None = None) -> None:
        message = message or self.newest
        await self.tap(who, message, next(p for p in parts(message) if "style" in p and p["label"].startswith(label)))

    async def tap(self, who: MemberActor, message: Message, button: dict[str, Any]) -> None:
        self.taps += 1
        await who.click(ResponseMessage(self.env, message), custom_id=button["custom_id"])

    async def open(self, ruleset: str, scenario: str, **options: Any) -> None:
        await self.command(f"{ruleset} start", scenario=scenario, **options)
        for player in self.players:
            await self.press(player, "Join")
            await self.press(player, message=self.messages(private=True)[-1])

    async def take_turn(self) -> None:
        """The first prompt's first button, pressed by whoever is asked."""
        heading = ""
        for part in parts(self.newest):
            heading = part.get("content", heading)
            if part.get("custom_id", "").startswith("press:"):
                return await self.tap(
                    next((p for p in self.players if p.mention in heading), self.gm), self.newest, part
                )
        raise LookupError(f"no one is asked anything in:\n{text(self.newest)}")
