"""/table: a channel with its threads."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fracas
from bot.chat.exchange import Interaction, respond
from bot.chat.permissions import Who, allow
from bot.chat.suggesting import autocomplete, suggest
from bot.referee import suggestions
from bot.referee.tables import gms, rules


class Table(commands.GroupCog, name="table", description="This channel and its threads: GMs, clock and house rules"):
    @allow(Who.ANYONE)
    @app_commands.command(description="Show this table's GMs, game clock and house rules")
    async def show(self, interaction: Interaction) -> None:
        await respond(interaction, gms.show)

    @allow(Who.APPOINTER)
    @app_commands.command(description="Claim this table, appoint another GM, or remove one")
    @app_commands.describe(user="Who", remove="True removes them as a GM")
    async def gm(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        await respond(interaction, gms.appoint, user.id, remove=remove, is_bot=user.bot)

    @allow(Who.GM)
    @app_commands.command(description="GM: change a house rule of this table")
    @app_commands.describe(name="Which rule", value="Its new value")
    @autocomplete(name=suggest(suggestions.house_rules), value=suggest(suggestions.house_rule_values, given="name"))
    async def rule(self, interaction: Interaction, name: str, value: str) -> None:
        await respond(interaction, rules.set_rule, name, value)


async def setup(bot: Fracas) -> None:
    await bot.add_cog(Table())
