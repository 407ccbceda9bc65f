"""The command tree: cleaning what users type, and telling Discord when the commands have changed."""

import hashlib
import json
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.chat import suggesting
from bot.chat.exchange import APOLOGY, Exchange
from bot.chat.permissions import Who, who_may
from bot.chat.render import Json
from bot.chat.services import Interaction, Services
from bot.chat.trouble import TROUBLE, cause_of
from bot.engine import limits, typed
from bot.engine.refusal import Refusal

log = logging.getLogger(__name__)

EVERYWHERE = "every server"
OUTDATED = "That command has changed. Restart your Discord app, then try it again."
# Options that hold one name or one line of prose. What is typed may be a label, or be longer before it is cleaned.
ONE_LINE = {"name", "character", "scenario", "side", "title", "reason", "description"}
LONGEST_TYPED = 2 * limits.TEXT


def text_options(node: Any) -> list[Json]:
    """The options that take text, at any depth, in a command as it is declared or as it is used."""
    options = node.get("options", [])
    nested = [each for option in options for each in text_options(option)]
    return nested + [option for option in options if option["type"] == discord.AppCommandOptionType.string.value]


def without_traceback(record: logging.LogRecord) -> bool:
    """A log filter. discord.py sends suggestions itself, and reports a failure to as though it were a bug."""
    error = record.exc_info[1] if record.exc_info else None
    if not isinstance(error, TROUBLE):
        return True
    log.warning("Could not send suggestions (%s)", cause_of(error))
    return False


logging.getLogger("discord.app_commands.tree").addFilter(without_traceback)


class Tree(app_commands.CommandTree[Services]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Clean every option, here and once, so that none can carry our markup's control codes."""
        options = text_options(interaction.data)
        for option in options:
            option["value"] = typed.clean(option["value"])
        await suggesting.read_labels(interaction, options)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        outdated = isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch)
        if outdated:
            log.warning("Someone used an outdated command (%s)", error)
        else:
            log.error("A command could not be run", exc_info=error)
        if interaction.type is discord.InteractionType.application_command:
            await Exchange(interaction).refuse(Refusal(OUTDATED if outdated else APOLOGY))

    def hide_where_useless(self) -> None:
        """Hide commands from DMs and members where none of their parts would work. Discord hides only whole ones."""
        for top in self.get_commands():
            parts = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
            allowed = {who_may(part) for part in parts if not isinstance(part, app_commands.Group)}
            top.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=Who.ANYWHERE in allowed)
            if allowed == {Who.MANAGER}:
                top.default_permissions = discord.Permissions(manage_guild=True)

    def declarations(self) -> list[Json]:
        """The commands as Discord is told them, with a limit on each one-line option that has none of its own."""
        declared = [command.to_dict(self) for command in self.get_commands()]
        for option in text_options({"options": declared}):
            if option["name"] in ONE_LINE:
                option.setdefault("max_length", LONGEST_TYPED)
        return declared

    async def sync_if_changed(self, dev_guild: int | None) -> list[app_commands.AppCommand]:
        """Send the commands to Discord unless it has them, and return them with its ids.

        Discord allows 200 command creates a day, and a crash loop must not spend them.
        """
        referee = self.client.referee
        guild = discord.Object(dev_guild) if dev_guild else None
        if guild:
            self.copy_global_to(guild=guild)
        declared = self.declarations()
        digest = hashlib.sha256(json.dumps(declared, sort_keys=True).encode()).hexdigest()
        prefix = f"commands of {self.client.application_id} in "
        scope = str(dev_guild or EVERYWHERE)
        digests = await referee.recall(prefix)

        synced = await self.fetch_commands(guild=guild) if digests.get(scope) == digest else []
        if len(synced) != len(declared):
            await self.declare(declared, dev_guild)
            await referee.remember(prefix + scope, digest)
            log.info("Synced %s commands", len(declared))
            synced = await self.fetch_commands(guild=guild)
        for former in digests.keys() - {scope, EVERYWHERE}:  # or that server would show every command twice
            with suppress(discord.Forbidden, discord.NotFound):
                await self.declare([], int(former))
            await referee.remember(prefix + former, None)
        return synced

    async def declare(self, commands: list[Any], guild: int | None) -> None:
        application = self.client.application_id or 0
        if guild:
            await self.client.http.bulk_upsert_guild_commands(application, guild, commands)
        else:
            await self.client.http.bulk_upsert_global_commands(application, commands)
