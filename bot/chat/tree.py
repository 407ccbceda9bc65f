"""The command tree: cleaning what users type, and telling Discord when the commands have changed."""

import hashlib
import json
import logging
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands

from bot.chat import suggesting
from bot.chat.exchange import APOLOGY, Exchange, Interaction
from bot.chat.permissions import Who, who_may
from bot.engine import limits, typed
from bot.engine.refusal import Refusal

if TYPE_CHECKING:
    from bot.chat.client import Fracas  # noqa: F401

log = logging.getLogger(__name__)
EVERYWHERE = "every server"
# Options that hold one name or one line of prose. What is typed may be a label, or be longer before it is cleaned.
ONE_LINE, LONGEST_TYPED = {"name", "character", "scenario", "side", "title", "reason", "description"}, 2 * limits.TEXT


def typed_options(node: Any) -> list[dict[str, Any]]:
    options = node.get("options", [])
    nested = [each for option in options for each in typed_options(option)]
    return nested + [option for option in options if isinstance(option.get("value"), str)]


class Tree(app_commands.CommandTree["Fracas"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        options = typed_options(interaction.data)
        for option in options:  # here, once, so that no option can carry our markup's control codes
            option["value"] = typed.clean(option["value"])
        await suggesting.read_labels(interaction, options)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        outdated = isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch)
        log.log(logging.WARNING if outdated else logging.ERROR, "A command could not be run", exc_info=error)
        if interaction.type is discord.InteractionType.application_command:
            text = "That command has changed. Restart your Discord app, then try it again." if outdated else APOLOGY
            await Exchange(interaction).refuse(Refusal(text))

    def hide_where_useless(self) -> None:
        """Discord filters whole top-level commands, so one is hidden only where none of its parts would work."""
        for top in self.get_commands():
            parts = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
            allowed = {who_may(part) for part in parts if not isinstance(part, app_commands.Group)}
            top.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=Who.ANYWHERE in allowed)
            if allowed == {Who.MANAGER}:
                top.default_permissions = discord.Permissions(manage_guild=True)

    def limit_lengths(self) -> None:
        for command in self.walk_commands():
            for option in command._params.values() if isinstance(command, app_commands.Command) else ():
                if option.display_name in ONE_LINE and option.type is discord.AppCommandOptionType.string:
                    option.max_value = option.max_value or LONGEST_TYPED

    async def sync_if_changed(self, dev_guild: int | None) -> list[app_commands.AppCommand]:
        """Discord allows 200 command creates a day, and a crash loop must not spend them."""
        guild, referee = discord.Object(dev_guild) if dev_guild else None, self.client.referee
        if guild:
            self.copy_global_to(guild=guild)
        payload = [command.to_dict(self) for command in self.get_commands(guild=guild)]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        prefix, scope = f"commands of {self.client.application_id} in ", str(dev_guild or EVERYWHERE)
        digests = await referee.recall(prefix)

        synced = await self.fetch_commands(guild=guild) if digests.get(scope) == digest else []
        if len(synced) != len(payload):
            synced = await self.sync(guild=guild)
            await referee.remember(prefix + scope, digest)
            log.info("Synced %s commands", len(payload))
        for former in digests.keys() - {scope, EVERYWHERE}:  # or that server would show every command twice
            with suppress(discord.Forbidden, discord.NotFound):
                await self.sync(guild=discord.Object(int(former)))
            await referee.remember(prefix + former, None)
        return synced
