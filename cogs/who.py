"""/who: Doctor Who."""

from functools import partial
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fracas
from bot.chat.exchange import Interaction, respond
from bot.chat.permissions import Who, allow
from bot.chat.suggesting import autocomplete, one_of, suggest
from bot.engine import limits
from bot.kit.commands import StartOption, add_game, start_command
from bot.referee import suggestions
from bot.referee.characters import roster
from bot.referee.fights import joining, lobby
from bot.referee.gm import overrides
from bot.rules.who import WHO, tables
from bot.rules.who import overrides as blows
from bot.rules.who import setup as scene
from cogs import CHARACTER, COUNT, JOINER, NPC_SIDE, REASON

Range = Literal["point-blank", "short", "medium", "long", "extreme"]
OPENING = StartOption("range", Range | None, "How far apart the sides start (default: point-blank)", scene.open_at)
SHEET = {
    "strength": "Strength: a score from 1 to 30, or a level from I to VII (default: 10)",
    "end": "Endurance, as a score or a level (default: 10)",
    "dex": "Dexterity, as a score or a level (default: 10)",
    "weapons": "Weapons and skill levels: dagger V, laser III. With your own numbers: gun V 8d6 ddf -3",
    "armour": "plate, chain, leather, spacesuit or none. With your own numbers: 5d6 penalty 1",
    "shield": "metal, wood or none. With your own numbers: 2d6 penalty 1",
    "skills": "Any other skills, with their levels: medicine VI, lockpicking III",
}
GEAR = {
    "weapons": one_of(tables.WEAPONS, listing=True),
    "armour": one_of([*tables.SUITS, "none"]),
    "shield": one_of([*tables.SHIELDS, "none"]),
}

sides = suggest(suggestions.sides)
people = suggest(suggestions.targets, WHO)


class DoctorWho(commands.GroupCog, name="who", description="FASA's Doctor Who, with the White Dwarf house rules"):
    @allow(Who.ANYONE)
    @app_commands.command(description="Create a character, or change one of yours")
    @app_commands.rename(strength="str")
    @app_commands.describe(name=CHARACTER, suit="Level of Environmental Suit Operation; III eases a spacesuit", **SHEET)
    @autocomplete(name=suggest(suggestions.editable, WHO), **GEAR)
    async def character(
        self,
        interaction: Interaction,
        name: str,
        strength: str | None = None,
        end: str | None = None,
        dex: str | None = None,
        weapons: str | None = None,
        armour: str | None = None,
        shield: str | None = None,
        suit: str | None = None,
        skills: str | None = None,
    ) -> None:
        sheet = {"str": strength, "end": end, "dex": dex, "weapons": weapons, "armour": armour, "shield": shield}
        await respond(interaction, roster.write, WHO, name, suit=suit, skills=skills, **sheet)

    @allow(Who.OWNER)
    @app_commands.command(description="Bring your character into the fight")
    @app_commands.describe(character=JOINER, side="Your side (default: heroes)")
    @autocomplete(character=suggest(suggestions.joinable, WHO), side=sides)
    async def join(self, interaction: Interaction, character: str, side: str | None = None) -> None:
        await respond(interaction, joining.join, WHO, character, side=side)

    @allow(Who.GM)
    @app_commands.command(description="GM: add one NPC, or several alike")
    @app_commands.rename(strength="str", distance="range")
    @app_commands.describe(distance="How far from the heroes they appear (default: beside their own side)")
    @app_commands.describe(name="The NPC's name", count=COUNT, side=NPC_SIDE, **SHEET)
    @autocomplete(side=sides, **GEAR)
    async def npc(
        self,
        interaction: Interaction,
        name: str,
        strength: str | None = None,
        end: str | None = None,
        dex: str | None = None,
        weapons: str | None = None,
        armour: str | None = None,
        shield: str | None = None,
        count: app_commands.Range[int, 1, limits.PEOPLE] = 1,
        side: str | None = None,
        skills: str | None = None,
        distance: Range | None = None,
    ) -> None:
        sheet = {"str": strength, "end": end, "dex": dex, "weapons": weapons, "armour": armour, "shield": shield}
        await respond(
            interaction, lobby.arrange, WHO, scene.add_npc, name, count, side, distance, skills=skills, **sheet
        )

    @allow(Who.GM)
    @app_commands.command(description="GM: land a blow that the table rolled to hit by its own books")
    @app_commands.describe(
        attacker="Who strikes",
        target="Who is hit",
        weapon="With what",
        critical="True doubles the damage dice",
        reason=REASON,
    )
    @autocomplete(
        attacker=suggest(suggestions.attackers, WHO),
        target=people,
        weapon=suggest(suggestions.from_piece, WHO, blows.weapons_of, given="attacker"),
    )
    async def hit(
        self,
        interaction: Interaction,
        attacker: str,
        target: str,
        weapon: str,
        critical: bool = False,
        reason: str | None = None,
    ) -> None:
        blow = partial(blows.hit, weapon=weapon, critical=critical)
        await respond(interaction, overrides.by_ruleset, WHO, [attacker, target], "lands a blow", blow, reason)


async def setup(bot: Fracas) -> None:
    await add_game(bot, DoctorWho(), start_command(WHO, "Start a Doctor Who fight in this channel, as its GM", OPENING))
