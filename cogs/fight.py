"""/fight: what every ruleset's fights have in common."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fracas
from bot.chat.courier import TROUBLE
from bot.chat.exchange import Exchange, Interaction, respond
from bot.chat.permissions import Who, allow
from bot.chat.suggesting import autocomplete, suggest
from bot.engine import limits
from bot.engine.refusal import Refusal
from bot.engine.scenario.file import check_size
from bot.referee import suggestions
from bot.referee.campaign import episodes
from bot.referee.fights import answers, drafts, leaving, planning, running, saving
from bot.referee.gm import odds, odds_pool
from bot.referee.messages import Reply
from bot.referee.scenarios import adding, jobs, transfer
from bot.referee.suggestions import for_campaign, for_scenarios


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
    @autocomplete(skill=suggest(suggestions.skills))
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
    @autocomplete(character=suggest(suggestions.leavers))
    async def leave(self, interaction: Interaction, character: str | None = None) -> None:
        await respond(interaction, leaving.leave, character)

    @allow(Who.OWNER_OR_GM)
    @app_commands.command(description="Let the bot make someone's choices, or take them back")
    @app_commands.describe(
        who="Your character; the GM may name anyone, or all for every NPC", on="True hands the choices to the bot"
    )
    @autocomplete(who=suggest(suggestions.autopilots))
    async def autopilot(self, interaction: Interaction, who: str, on: bool) -> None:
        await respond(interaction, running.autopilot, who, on=on)

    @allow(Who.GM)
    @app_commands.command(description="GM: add fresh copies of something on the shelf, in the cast or in this fight")
    @app_commands.describe(
        like="What to copy",
        count="How many, numbered (default: 1)",
        name="What to call them (default: as the original)",
        side="Their side (default: the original's)",
        vehicle="A vehicle for them to board",
        round="Hold them in reserve, unseen, until this round",
    )
    @autocomplete(
        like=suggest(for_scenarios.originals), side=suggest(suggestions.sides), vehicle=suggest(for_scenarios.vehicles)
    )
    async def add(
        self,
        interaction: Interaction,
        like: str,
        count: app_commands.Range[int, 1, limits.PEOPLE] | None = None,
        name: str | None = None,
        side: str | None = None,
        vehicle: str | None = None,
        round: app_commands.Range[int, 1] | None = None,
    ) -> None:
        await respond(interaction, adding.add, like, count, name, side, vehicle, round)

    @allow(Who.GM)
    @app_commands.command(description="GM: keep this set-up, without the players' characters, as a scenario")
    @app_commands.describe(
        name="What to call the scenario",
        story="Its opening text, of up to 1,500 characters",
        parts="NPCs of this fight who become its ready-made characters: Dot, Sam",
        recurring="False saves copies of those in the cast, instead of bringing them as they then are",
        delete="True deletes the saved scenario of that name instead",
    )
    @autocomplete(name=suggest(for_scenarios.saved_scenarios), parts=suggest(for_scenarios.parts, listing=True))
    async def save(
        self,
        interaction: Interaction,
        name: str,
        story: str | None = None,
        parts: str | None = None,
        recurring: bool | None = None,
        delete: bool = False,
    ) -> None:
        await respond(interaction, saving.save, name, story, parts, recurring=recurring, delete=delete)

    @allow(Who.GM)
    @app_commands.command(description="GM: get a scenario, or this channel's set-up, as a file to edit or share")
    @app_commands.describe(scenario="A saved or shipped scenario (default: the set-up in this channel)")
    @autocomplete(scenario=suggest(for_scenarios.of_any_game))
    async def export(self, interaction: Interaction, scenario: str | None = None) -> None:
        exchange = Exchange(interaction)

        async def work() -> Reply:
            export = await exchange.ask(lambda call: transfer.to_export(call, scenario))
            answer = await jobs.export_file(interaction.client.workers, export, exchange.caller.guild)
            return transfer.exported(export, answer)

        await exchange.serve(work())

    @allow(Who.GM)
    @app_commands.command(name="import", description="GM: save a scenario file for this server, ready to start")
    @app_commands.describe(
        file="A .toml file, written by hand or made by /fight export", name="What to save it as (default: its title)"
    )
    async def import_file(self, interaction: Interaction, file: discord.Attachment, name: str | None = None) -> None:
        exchange = Exchange(interaction)

        async def work() -> Reply:
            await exchange.ask(lambda _: check_size(file.size))  # which also turns away anyone but a GM
            try:
                content = await file.read()
            except TROUBLE:
                raise Refusal("I could not download that file from Discord. Attach it again.") from None
            answer = await jobs.import_file(interaction.client.workers, content, exchange.caller.guild)
            return await exchange.ask(lambda call: transfer.save_imported(call, answer, name))

        await exchange.serve(work())

    @allow(Who.ANYONE)
    @app_commands.command(description="Get a fight's story as a Markdown file and a JSON file")
    @app_commands.describe(episode="One of this table's last 25 fights, by its title (default: the latest here)")
    @autocomplete(episode=suggest(for_campaign.episodes))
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
