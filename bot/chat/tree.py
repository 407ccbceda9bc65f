"""The command tree: cleaning what users type, and telling Discord when the commands have changed."""

import hashlib
import json
import logging
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands

from bot.chat.exchange import APOLOGY, Exchange, Interaction
from bot.engine import typed
from bot.referee.messages import Reply

if TYPE_CHECKING:
    from bot.chat.client import Fracas  # noqa: F401

log = logging.getLogger(__name__)


def clean(node: Any) -> None:
    for option in node.get("options", []):
        if isinstance(option.get("value"), str):
            option["value"] = typed.clean(option["value"])
        clean(option)


class Tree(app_commands.CommandTree["Fracas"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        clean(interaction.data)  # here, once, so that no option can carry our markup's control codes
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        outdated = isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch)
        log.log(logging.WARNING if outdated else logging.ERROR, "A command could not be run", exc_info=error)
        if interaction.type is discord.InteractionType.application_command:
            text = "That command has changed. Restart your Discord app, then try it again." if outdated else APOLOGY
            exchange = Exchange(interaction)
            with exchange.answering():
                await exchange.tell(Reply([text]))

    async def sync_if_changed(self, dev_guild: int | None) -> None:
        """Discord allows 200 command creates a day, and a crash loop must not spend them."""
        guild, referee = discord.Object(dev_guild) if dev_guild else None, self.client.referee
        if guild:
            self.copy_global_to(guild=guild)
        payload = [command.to_dict(self) for command in self.get_commands(guild=guild)]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        key = f"commands of {self.client.application_id} in {dev_guild or 'every server'}"
        if await referee.recall(key) != digest or len(await self.fetch_commands(guild=guild)) != len(payload):
            await self.sync(guild=guild)
            await referee.remember(key, digest)
            log.info("Synced %s commands", len(payload))
