"""/character: a player's characters, whatever their rules."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fracas
from bot.chat.courier import TROUBLE
from bot.chat.exchange import Exchange, Interaction, respond
from bot.chat.permissions import Who, allow
from bot.chat.suggesting import autocomplete, suggest
from bot.engine.refusal import Refusal
from bot.referee import suggestions
from bot.referee.characters import roster, transfer
from bot.referee.messages import Reply
from bot.referee.suggestions import of_characters


class Character(commands.GroupCog, name="character", description="Your characters in this server"):
    @allow(Who.ANYONE)
    @app_commands.command(name="list", description="List your characters and their wounds")
    async def list_own(self, interaction: Interaction) -> None:
        await respond(interaction, roster.list_own)

    @allow(Who.ANYONE)
    @app_commands.command(description="Show a character's sheet, wounds and healing")
    @app_commands.describe(
        name="Any character in this server; for a GM, any NPC or vehicle too", public="True shows it to the channel"
    )
    @autocomplete(name=suggest(of_characters.showable))
    async def show(self, interaction: Interaction, name: str, public: bool = False) -> None:
        await respond(interaction, roster.show, name, public)

    @allow(Who.OWNER)
    @app_commands.command(description="Give one of your characters a new name; wounds, timers and any fight are kept")
    @app_commands.describe(name="One of your characters", to="The new name")
    @autocomplete(name=suggest(of_characters.own))
    async def rename(self, interaction: Interaction, name: str, to: str) -> None:
        await respond(interaction, roster.rename, name, to)

    @allow(Who.OWNER)
    @app_commands.command(description="Delete one of your characters; you get their file as a keepsake")
    @app_commands.describe(name="One of your characters who is not in a fight")
    @autocomplete(name=suggest(suggestions.deletable))
    async def delete(self, interaction: Interaction, name: str) -> None:
        await respond(interaction, roster.delete, name)

    @allow(Who.OWNER_OR_GM)
    @app_commands.command(description="Get a character, wounds and all, as a file")
    @app_commands.describe(name="One of yours, or as GM one at your table")
    @autocomplete(name=suggest(suggestions.exportable))
    async def export(self, interaction: Interaction, name: str) -> None:
        await respond(interaction, transfer.export, name)

    @allow(Who.ANYONE)
    @app_commands.command(name="import", description="Bring in a character from a file")
    @app_commands.describe(file="A file made by /character export")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        exchange = Exchange(interaction)

        async def work() -> Reply:
            transfer.check_size(file.size)
            try:
                content = await file.read()
            except TROUBLE:
                raise Refusal("I could not download that file from Discord. Attach it again.") from None
            return await exchange.ask(lambda call: transfer.import_file(call, content))

        await exchange.serve(work())


async def setup(bot: Fracas) -> None:
    await bot.add_cog(Character())
