"""/fight: what every ruleset's fights have in common."""

from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fracas
from bot.chat.exchange import Exchange, Interaction, respond
from bot.chat.permissions import Who, allow
from bot.chat.suggesting import suggest
from bot.referee import suggestions
from bot.referee.campaign import episodes
from bot.referee.fights import answers, drafts, leaving, planning, running, saving
from bot.referee.gm import odds, odds_pool
from bot.referee.messages import Reply
from bot.referee.suggestions import for_campaign


class Fight(commands.GroupCog, name="fight", description="The fight in this channel, whatever its rules"):
    @allow(Who.GM)
    @app_commands.command(description="GM: begin the first round")
    async def begin(self, interaction: Interaction) -> None:
        await respond(interaction, running.begin_here)

    @allow(Who.GM)
    @app_commands.command(description="GM: post the draft that you have prepared here, so that players can join")
    async def reveal(self, interaction: Interaction) -> None:
        await respond(interaction, drafts.reveal_here)

    @allow(Who.GM)
    @app_commands.command(description="GM: end the fight now; wounds are kept")
    async def end(self, interaction: Interaction) -> None:
        await respond(interaction, running.end)

    @allow(Who.GM)
    @app_commands.command(description="GM: stop people joining, or allow it again")
    async def lock(self, interaction: Interaction) -> None:
        await respond(interaction, running.lock)

    @allow(Who.ANYONE)
    @app_commands.command(description="Post the board and the current buttons again")
    async def status(self, interaction: Interaction) -> None:
        await respond(interaction, running.status)

    @allow(Who.OWNER_OR_GM)
    @app_commands.command(description="On your turn, try something that has no button")
    @app_commands.describe(
        description="What you try, such as: leap onto the lorry",
        skill="A skill from your sheet, a bonus such as +2, or in Doctor Who a level such as V",
        adjust="In /any: adv, dis, +2 or -1d4",
    )
    @app_commands.autocomplete(skill=suggest(suggestions.skills))
    async def act(
        self, interaction: Interaction, description: str, skill: str | None = None, adjust: str | None = None
    ) -> None:
        await respond(interaction, answers.act, description, skill, adjust)

    @allow(Who.OWNER)
    @app_commands.command(description="Choose your next action in private, to be played when your turn comes")
    async def plan(self, interaction: Interaction) -> None:
        await respond(interaction, planning.plan_here)

    @allow(Who.OWNER_OR_GM)
    @app_commands.command(description="Take your character out; once the fight has begun, the GM must agree")
    @app_commands.describe(character="Which character, if you have several here")
    @app_commands.autocomplete(character=suggest(suggestions.leavers))
    async def leave(self, interaction: Interaction, character: str | None = None) -> None:
        await respond(interaction, leaving.leave, character)

    @allow(Who.OWNER_OR_GM)
    @app_commands.command(description="Let the bot make someone's choices, or take them back")
    @app_commands.describe(
        who="Your character; the GM may name anyone, or all for every NPC", on="True hands the choices to the bot"
    )
    @app_commands.autocomplete(who=suggest(suggestions.autopilots))
    async def autopilot(self, interaction: Interaction, who: str, on: bool) -> None:
        await respond(interaction, running.autopilot, who, on=on)

    @allow(Who.GM)
    @app_commands.command(description="GM: keep this set-up, without the players' characters, as a scenario")
    @app_commands.describe(
        name="What to call the scenario", delete="True deletes the saved scenario of that name instead"
    )
    @app_commands.autocomplete(name=suggest(suggestions.saved_scenarios))
    async def save(self, interaction: Interaction, name: str, delete: bool = False) -> None:
        await respond(interaction, saving.save, name, delete=delete)

    @allow(Who.ANYONE)
    @app_commands.command(description="Get a fight's story as a Markdown file and a JSON file")
    @app_commands.describe(episode="One of this table's last 25 fights, by its title (default: the latest here)")
    @app_commands.autocomplete(episode=suggest(for_campaign.episodes))
    async def log(self, interaction: Interaction, episode: str | None = None) -> None:
        await respond(interaction, episodes.show, episode)

    @allow(Who.GM)
    @app_commands.command(description="GM: each side's chance of winning from here, shown only to you")
    async def odds(self, interaction: Interaction) -> None:
        exchange = Exchange(interaction)
        bot = interaction.client

        async def work() -> Reply:
            request = await exchange.ask(odds.prepare)
            await exchange.defer()
            await bot.attachments.pictures.warm_up()
            return await odds_pool.work_out(bot.workers, request, exchange.caller.guild)

        await exchange.serve(work())


async def setup(bot: Fracas) -> None:
    await bot.add_cog(Fight())
