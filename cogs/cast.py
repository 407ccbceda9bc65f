"""/cast: the GM's NPCs and vehicles that outlast a fight."""

from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fracas
from bot.chat.exchange import Interaction, respond
from bot.chat.permissions import Who, allow
from bot.chat.suggesting import autocomplete, suggest
from bot.referee import suggestions
from bot.referee.campaign import bringing, cast_list, keeping
from bot.referee.suggestions import for_campaign


class Cast(commands.GroupCog, name="cast", description="The GM's NPCs and vehicles that outlast a fight"):
    @allow(Who.GM)
    @app_commands.command(description="GM: keep NPCs or vehicles from the running or last fight here, in private")
    @app_commands.describe(who="A name, a list with commas, a side, or a kind as in: every Waiter")
    @autocomplete(who=suggest(for_campaign.keepable, listing=True))
    async def keep(self, interaction: Interaction, who: str) -> None:
        await respond(interaction, keeping.keep_named, who)

    @allow(Who.GM)
    @app_commands.command(description="GM: bring the cast, a reserve or players' characters into this fight")
    @app_commands.describe(
        who="A name or a list with commas. A vehicle brings its kept crew; party is the last fight's players",
        side="Their side (default: as they were)",
        vehicle="The vehicle that they board",
        round="They wait in reserve, unseen, until this round starts",
    )
    @autocomplete(
        who=suggest(for_campaign.bringable, listing=True),
        side=suggest(suggestions.sides),
        vehicle=suggest(for_campaign.vehicles),
    )
    async def bring(
        self,
        interaction: Interaction,
        who: str,
        side: str | None = None,
        vehicle: str | None = None,
        round: app_commands.Range[int, 1] | None = None,
    ) -> None:
        await respond(interaction, bringing.bring, who, side, vehicle, round)

    @allow(Who.GM)
    @app_commands.command(name="list", description="GM: the cast, with their wounds and when each is whole")
    async def list_cast(self, interaction: Interaction) -> None:
        await respond(interaction, cast_list.show)

    @allow(Who.GM)
    @app_commands.command(description="GM: drop some of the cast for good")
    @app_commands.describe(who="A name, a list with commas, a side, or a kind as in: every Waiter")
    @autocomplete(who=suggest(for_campaign.members, listing=True))
    async def drop(self, interaction: Interaction, who: str) -> None:
        await respond(interaction, cast_list.drop, who)


async def setup(bot: Fracas) -> None:
    await bot.add_cog(Cast())
