"""/radio: fights in vehicles and on foot, and chases."""

from functools import partial

from discord import app_commands
from discord.app_commands import Range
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
from bot.rules.radio import RADIO, tables
from bot.rules.radio import setup as scene
from bot.rules.radio.tables import Medium, Place
from cogs import CHARACTER, JOINER, NPC_SIDE

CLASS = "Its armour: light 5, medium 10, heavy 15 or huge 20. Or what it is: car, lorry, biplane"
MEDIUM = "Where it travels (default: as the first vehicle here, or land)"
MOUNTED = "Mounted weapons, each costing its damage in armour: machine gun, cannon, gun 2 piercing"
SEAT = "Driver or passenger (default: driver, if the wheel is free)"
SKILL = "One bonus for everything: novice -2, skilled 2 (default), elite 5"
CARRIED = "Carried weapons, such as: pistol, knife"
SKILLS = "Any other skills and their bonuses: first aid +2, run +3, leap +1, lockpicking +4"
WOUNDS = "How many wounds they can take (default: 8)"

Bonus = Range[int, -tables.MOST_SKILL, tables.MOST_SKILL]
Wounds = Range[int, 1, tables.MOST_WOUNDS]
Pool = Range[int, 1, limits.AMOUNT]

classes = one_of([*tables.ARMOUR, *tables.VEHICLES])
weapon_list = one_of(tables.WEAPONS, listing=True)
sides = suggest(suggestions.sides)
vehicles = suggest(suggestions.from_play, RADIO, scene.vehicle_names)


class Radio(commands.GroupCog, name="radio", description="Fights and chases: Host Your Own Old Time Radio Drama RPG"):
    @allow(Who.ANYONE)
    @app_commands.command(description="Create a character, or change one of yours")
    @app_commands.describe(
        name=CHARACTER,
        wounds=WOUNDS,
        drive="Bonus for driving (default: 1, untrained)",
        bail="Bonus for bailing out of a falling or sinking vehicle (default: 1)",
        gunnery="Bonus with mounted weapons (default: 1)",
        weapons="Carried weapons and their bonuses: pistol +3, knife, ray gun 4 area +2",
        stunts="Driving stunts and their bonuses: wheelie +3",
        skills=SKILLS,
    )
    @autocomplete(name=suggest(suggestions.editable, RADIO), weapons=weapon_list)
    async def character(
        self,
        interaction: Interaction,
        name: str,
        wounds: Wounds | None = None,
        drive: Bonus | None = None,
        bail: Bonus | None = None,
        gunnery: Bonus | None = None,
        weapons: str | None = None,
        stunts: str | None = None,
        skills: str | None = None,
    ) -> None:
        figures = {"wounds": wounds, "drive": drive, "bail": bail, "gunnery": gunnery}
        await respond(interaction, roster.write, RADIO, name, weapons=weapons, stunts=stunts, skills=skills, **figures)

    @allow(Who.ANYONE)
    @app_commands.command(description="Add a vehicle to the fight")
    @app_commands.rename(size="class")
    @app_commands.describe(
        name="What to call it", size=CLASS, medium=MEDIUM, mounted=MOUNTED, side="Its side (default: heroes)"
    )
    @autocomplete(size=classes, mounted=weapon_list, side=suggest(suggestions.own_sides))
    async def vehicle(
        self,
        interaction: Interaction,
        name: str,
        size: str,
        medium: Medium | None = None,
        mounted: str | None = None,
        side: str | None = None,
    ) -> None:
        await respond(interaction, lobby.arrange, RADIO, scene.add_vehicle, name, size, medium, mounted, side)

    @allow(Who.OWNER)
    @app_commands.command(description="Put your character in the fight, aboard a vehicle or on foot")
    @app_commands.describe(
        character=JOINER,
        vehicle="Which vehicle, or on foot (default: one of the heroes', if they have any)",
        seat=SEAT,
        side="Your side, if on foot (default: heroes)",
    )
    @autocomplete(character=suggest(suggestions.joinable, RADIO), vehicle=vehicles, side=sides)
    async def join(
        self,
        interaction: Interaction,
        character: str,
        vehicle: str | None = None,
        seat: Place | None = None,
        side: str | None = None,
    ) -> None:
        await respond(interaction, joining.join, RADIO, character, vehicle=vehicle, seat=seat, side=side)

    @allow(Who.GM)
    @app_commands.command(description="GM: add a named NPC, on foot or aboard a vehicle")
    @app_commands.describe(
        name="The NPC's name",
        vehicle="Which vehicle, whose side they take (default: on foot)",
        seat=SEAT,
        skill=SKILL,
        wounds=WOUNDS,
        weapons=CARRIED,
        side="Their side, if on foot (default: villains)",
        skills=SKILLS,
    )
    @autocomplete(vehicle=vehicles, weapons=weapon_list, side=sides)
    async def npc(
        self,
        interaction: Interaction,
        name: str,
        vehicle: str | None = None,
        seat: Place | None = None,
        skill: Bonus = tables.SKILLED,
        wounds: Wounds | None = None,
        weapons: str | None = None,
        side: str | None = None,
        skills: str | None = None,
    ) -> None:
        options = (name, vehicle, seat, skill, wounds, weapons, side, skills)
        await respond(interaction, lobby.arrange, RADIO, scene.add_npc, *options)

    @allow(Who.GM)
    @app_commands.command(description="GM: add henchmen in like vehicles, with one pool of wounds")
    @app_commands.rename(size="class")
    @app_commands.describe(
        name="The squad's name; its vehicles are numbered after it",
        size=CLASS,
        count="How many vehicles (default: 1)",
        crew="How many aboard each, with the driver (default: 1)",
        skill=SKILL,
        pool="Wounds that they share (default: 4 a head)",
        mounted=MOUNTED,
        weapons=CARRIED,
        medium=MEDIUM,
        side=NPC_SIDE,
    )
    @autocomplete(size=classes, mounted=weapon_list, weapons=weapon_list, side=sides)
    async def squad(
        self,
        interaction: Interaction,
        name: str,
        size: str,
        count: Range[int, 1, tables.MOST_VEHICLES] = 1,
        crew: Range[int, 1, limits.PEOPLE] = 1,
        skill: Bonus = tables.SKILLED,
        pool: Pool | None = None,
        mounted: str | None = None,
        weapons: str | None = None,
        medium: Medium | None = None,
        side: str | None = None,
    ) -> None:
        options = (name, size, count, crew, skill, pool, mounted, weapons, medium, side)
        await respond(interaction, lobby.arrange, RADIO, scene.add_squad, *options)

    @allow(Who.GM)
    @app_commands.command(description="GM: add henchmen on foot, with one pool of wounds")
    @app_commands.describe(
        name="The gang's name",
        count="How many heads (default: 3)",
        skill=SKILL,
        pool="Wounds that they share (default: 3 a head)",
        weapons=CARRIED,
        side=NPC_SIDE,
    )
    @autocomplete(weapons=weapon_list, side=sides)
    async def gang(
        self,
        interaction: Interaction,
        name: str,
        count: Range[int, 1, tables.MOST_HEADS] = tables.GANG,
        skill: Bonus = tables.SKILLED,
        pool: Pool | None = None,
        weapons: str | None = None,
        side: str | None = None,
    ) -> None:
        await respond(interaction, lobby.arrange, RADIO, scene.add_gang, name, count, skill, pool, weapons, side)

    @allow(Who.GM)
    @app_commands.command(description="GM: make it a chase, from the next round")
    @app_commands.describe(quarry="The side that is chased", lead="How many places ahead it starts (default: 3)")
    @autocomplete(quarry=sides)
    async def chase(
        self, interaction: Interaction, quarry: str, lead: Range[int, 1, tables.MOST_LEAD] = tables.LEAD
    ) -> None:
        await respond(interaction, lobby.arrange, RADIO, scene.call_chase, quarry, lead)

    @allow(Who.GM)
    @app_commands.command(description="GM: prepare an obstacle for the next time that one comes up")
    @app_commands.describe(
        description="What is in the way; players see it when it comes up",
        modifier="Added to drive rolls until it is cleared, such as -2",
        now="True places it at the next obstacle step, with no roll",
    )
    async def obstacle(
        self,
        interaction: Interaction,
        description: str,
        modifier: Range[int, -limits.MODIFIER, limits.MODIFIER] = 0,
        now: bool = False,
    ) -> None:
        await respond(interaction, lobby.arrange, RADIO, scene.add_obstacle, description, modifier, now)

    @allow(Who.GM)
    @app_commands.command(description="GM: move someone to another seat or vehicle, or set them down")
    @app_commands.describe(
        who="The person to move; or a list with commas, a side or “party”",
        vehicle="Which vehicle, or on foot",
        seat=SEAT,
    )
    @autocomplete(who=suggest(suggestions.controlled_people, RADIO, listing=True), vehicle=vehicles)
    async def seat(self, interaction: Interaction, who: str, vehicle: str, seat: Place | None = None) -> None:
        move = partial(scene.move, vehicle=vehicle, seat=seat)
        await respond(interaction, arranging.for_each, RADIO, move, who, "drive" if seat == "driver" else "")


async def setup(bot: Fracas) -> None:
    await add_game(bot, Radio(), start_command(RADIO, "Start a radio fight in this channel, as its GM"))
