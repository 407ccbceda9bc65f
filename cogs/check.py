"""/check: a skill roll, in a fight or out of one."""

from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fracas
from bot.chat.exchange import Interaction, respond
from bot.chat.permissions import Who, allow
from bot.chat.suggesting import autocomplete, suggest
from bot.referee.rolls import checks
from bot.referee.suggestions import of_characters


class Check(commands.Cog):
    @allow(Who.OWNER_OR_GM)
    @app_commands.command(description="Roll a skill by your game's rules, and get a verdict; it takes no turn")
    @app_commands.rename(their_skill="their-skill")
    @app_commands.describe(
        skill="A skill from the sheet, or any other",
        who="Default: your character here. A GM names anyone, or a group such as party",
        modifier="Makes it easier or harder, such as 2 or -1",
        against="Someone who opposes it",
        their_skill="What the opponent uses (default: the same skill)",
        title="What it is for, such as: open the safe",
        private="True shows the result only to you",
    )
    @autocomplete(
        skill=suggest(of_characters.skills_of, given="who"),
        who=suggest(of_characters.checkers, listing=True),
        against=suggest(of_characters.opponents, given="who"),
        their_skill=suggest(of_characters.skills_of, given="against"),
    )
    async def check(
        self,
        interaction: Interaction,
        skill: str,
        who: str | None = None,
        modifier: int = 0,
        against: str | None = None,
        their_skill: str | None = None,
        title: str | None = None,
        private: bool = False,
    ) -> None:
        await respond(interaction, checks.check, skill, who, modifier, against, their_skill, title, private)


async def setup(bot: Fracas) -> None:
    await bot.add_cog(Check())
