"""The commands that stand alone."""

from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fracas
from bot.chat.exchange import Exchange, Interaction, respond
from bot.chat.permissions import Who, allow
from bot.chat.suggesting import autocomplete, one_of
from bot.referee.messages import Reply
from bot.referee.rolls import free_roll
from bot.referee.tables import privacy
from bot.referee.views import help_topics


class General(commands.Cog):
    @allow(Who.ANYWHERE)
    @app_commands.command(description="Roll any dice")
    @app_commands.describe(
        dice="Such as 2d6+3 or 4d6kh3, then a comment if you like", private="True shows the result only to you"
    )
    async def roll(self, interaction: Interaction, dice: str, private: bool = False) -> None:
        async def work() -> Reply:
            return Reply(free_roll.lines(dice), public=not private)

        await Exchange(interaction).serve(work())

    @allow(Who.ANYWHERE)
    @app_commands.command(description="How to play: a first fight, and each game's rules in brief")
    @app_commands.describe(topic="A game, a part of the bot, or a word such as undo (default: a first fight)")
    @autocomplete(topic=one_of(help_topics.TOPICS))
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        await respond(interaction, help_topics.explain, topic)

    @allow(Who.ANYWHERE)
    @app_commands.command(name="forget-me", description="Erase your characters, preferences and id, after asking")
    async def forget_me(self, interaction: Interaction) -> None:
        await respond(interaction, privacy.ask_me)


async def setup(bot: Fracas) -> None:
    await bot.add_cog(General())
