"""/server: for those with Manage Server."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fracas
from bot.chat.exchange import Interaction, respond
from bot.chat.permissions import Who, allow
from bot.referee.tables import gms, privacy


class Server(commands.GroupCog, name="server", description="Server-wide settings, for those with Manage Server"):
    @allow(Who.MANAGER)
    @app_commands.command(name="gm-role", description="Let only one role claim tables")
    @app_commands.describe(role="The role (leave it out to let anyone claim)")
    async def gm_role(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        await respond(interaction, gms.set_gm_role, role.id if role else None)

    @allow(Who.MANAGER)
    @app_commands.command(description="Erase all that the bot holds about this server, after asking")
    async def forget(self, interaction: Interaction) -> None:
        await respond(interaction, privacy.ask_server)


async def setup(bot: Fracas) -> None:
    await bot.add_cog(Server())
