"""/recovery: healing, on the table's game clock."""

from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fracas
from bot.chat.exchange import Interaction, respond
from bot.chat.permissions import Who, allow
from bot.chat.suggesting import autocomplete, suggest
from bot.referee import suggestions
from bot.referee.characters import recovery, reminders
from bot.referee.characters.reminders import When, Where
from cogs import REASON


class Recovery(commands.GroupCog, name="recovery", description="Healing between fights, on this table's game clock"):
    @allow(Who.ANYONE)
    @app_commands.command(description="Who is healing, their next point, and when they will be whole")
    @app_commands.describe(character="One character (default: yours, and all at this table)")
    @autocomplete(character=suggest(suggestions.visible))
    async def status(self, interaction: Interaction, character: str | None = None) -> None:
        await respond(interaction, recovery.status, character)

    @allow(Who.GM)
    @app_commands.command(description="GM: let game time pass at once")
    @app_commands.describe(time="How much, such as 3d, 6 hours, or 1 week 2 days", reason=REASON)
    async def advance(self, interaction: Interaction, time: str, reason: str | None = None) -> None:
        await respond(interaction, recovery.advance, time, reason)

    @allow(Who.GM)
    @app_commands.command(description="GM: set how fast game time passes by itself")
    @app_commands.describe(speed="Game hours to a real hour: 1 is real time, 0 stops it, 86400 is a day a second")
    async def clock(self, interaction: Interaction, speed: float) -> None:
        await respond(interaction, recovery.set_clock, speed)

    @allow(Who.ANYONE)
    @app_commands.command(description="Choose when you are told that your characters have healed")
    @app_commands.describe(
        when="daily (default): at most once a day, and when whole. every: each point. whole: only then",
        where="In the channel (default), or by DM",
    )
    async def reminders(self, interaction: Interaction, when: When, where: Where | None = None) -> None:
        await respond(interaction, reminders.choose, when, where)

    @allow(Who.GM)
    @app_commands.command(description="GM: between adventures, make everyone who is healing here whole")
    @app_commands.describe(reason=REASON)
    async def reset(self, interaction: Interaction, reason: str | None = None) -> None:
        await respond(interaction, recovery.reset, reason)


async def setup(bot: Fracas) -> None:
    await bot.add_cog(Recovery())
