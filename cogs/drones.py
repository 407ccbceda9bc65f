"""/drones: scuffles."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fracas
from bot.chat.exchange import Interaction, respond
from bot.chat.permissions import Who, allow
from bot.chat.suggesting import autocomplete, one_of, suggest
from bot.engine import limits
from bot.kit.commands import add_game, start_command
from bot.referee import suggestions
from bot.referee.characters import roster
from bot.referee.fights import arranging, joining, lobby
from bot.referee.gm import overrides
from bot.referee.rolls import contests
from bot.rules.drones import DRONES, tables
from bot.rules.drones import setup as scene
from bot.rules.drones.contests import between_teams
from cogs import CHARACTER, COUNT, JOINER, NPC_SIDE, REASON

Score = app_commands.Range[int, tables.WORST, tables.BEST]
SHEET = {
    "vim": "Vim & Vigour, from -10 to 10 (default: 0, an average Drone)",
    "appearance": "Appearance, from -10 to 10 (default: 0)",
    "skills": "Skills, with weapons or anything else: boxing +1, umbrella +1, darts +2",
}
WEAPON = "What is in hand (default: fist). For one of your own, add its factor: starting handle 1"

weapons = one_of(tables.WEAPONS)
sides = suggest(suggestions.sides)
members = suggest(suggestions.bystanders, DRONES, listing=True)


class Drones(commands.GroupCog, name="drones", description="Scuffles: The Drones"):
    @allow(Who.ANYONE)
    @app_commands.command(description="Create a character, or change one of yours")
    @app_commands.describe(name=CHARACTER, **SHEET)
    @autocomplete(name=suggest(suggestions.editable, DRONES))
    async def character(
        self,
        interaction: Interaction,
        name: str,
        vim: Score | None = None,
        appearance: Score | None = None,
        skills: str | None = None,
    ) -> None:
        await respond(interaction, roster.write, DRONES, name, vim=vim, appearance=appearance, skills=skills)

    @allow(Who.OWNER)
    @app_commands.command(description="Bring your character into the scuffle")
    @app_commands.describe(character=JOINER, weapon=WEAPON, side="Your side (default: heroes)")
    @autocomplete(character=suggest(suggestions.joinable, DRONES), weapon=weapons, side=sides)
    async def join(
        self, interaction: Interaction, character: str, weapon: str | None = None, side: str | None = None
    ) -> None:
        await respond(interaction, joining.join, DRONES, character, weapon=weapon, side=side)

    @allow(Who.GM)
    @app_commands.command(description="GM: add one NPC, or several alike")
    @app_commands.describe(name="The NPC's name", weapon=WEAPON, count=COUNT, side=NPC_SIDE, **SHEET)
    @autocomplete(weapon=weapons, side=sides)
    async def npc(
        self,
        interaction: Interaction,
        name: str,
        vim: Score | None = None,
        appearance: Score | None = None,
        skills: str | None = None,
        weapon: str | None = None,
        count: app_commands.Range[int, 1, limits.PEOPLE] = 1,
        side: str | None = None,
    ) -> None:
        await respond(
            interaction, lobby.arrange, DRONES, scene.add_npc, name, vim, appearance, skills, weapon, count, side
        )

    @allow(Who.OWNER_OR_GM)
    @app_commands.command(description="Take up whatever comes to hand; it costs nothing")
    @app_commands.describe(
        weapon="A weapon from the list, or anything else",
        factor="How hard it hits, such as 1/2 or 0.5; needed if it is not in the list",
        who="Who takes it, or a list or group who each take one (default: your character)",
    )
    @autocomplete(
        weapon=suggest(suggestions.from_play, DRONES, scene.within_reach),
        who=suggest(suggestions.from_play, DRONES, scene.able_to_grab, listing=True),
    )
    async def grab(
        self, interaction: Interaction, weapon: str, factor: str | None = None, who: str | None = None
    ) -> None:
        await respond(interaction, arranging.for_each, DRONES, partial(scene.grab, weapon=weapon, factor=factor), who)

    @allow(Who.ANYONE)
    @app_commands.command(description="Settle a group effort with one roll a side; it needs no fight and hurts no one")
    @app_commands.describe(
        ours="Characters, NPCs of this fight or the cast, or Vim scores: Pingo, Archie, -1",
        theirs="The other side, listed the same way",
        title="What is at stake: Overpowering the policeman",
    )
    @autocomplete(ours=members, theirs=members)
    async def contest(self, interaction: Interaction, ours: str, theirs: str, title: str | None = None) -> None:
        await respond(interaction, contests.roll, DRONES, partial(between_teams, ours=ours, theirs=theirs, title=title))

    @allow(Who.GM)
    @app_commands.command(description="GM: mark or clear a serious injury, which heals in days instead of hours")
    @app_commands.describe(character="Who is hurt", serious="False clears it (default: True)", reason=REASON)
    @autocomplete(character=suggest(suggestions.targets, DRONES))
    async def serious(
        self, interaction: Interaction, character: str, serious: bool = True, reason: str | None = None
    ) -> None:
        await respond(interaction, overrides.set_field, character, "serious", str(serious).lower(), reason, DRONES)


async def setup(bot: Fracas) -> None:
    await add_game(bot, Drones(), start_command(DRONES, "Start a scuffle in this channel, as its GM"))
