"""/radio: vehicle fights."""

from discord import app_commands
from discord.ext import commands

from bot.chat.client import Fracas
from bot.chat.exchange import Interaction, respond
from bot.chat.permissions import Who, allow
from bot.chat.suggesting import one_of, suggest
from bot.referee import suggestions
from bot.referee.characters import roster
from bot.referee.fights import joining, lobby
from bot.rules.radio import RADIO, tables
from bot.rules.radio import setup as scene
from bot.rules.radio.tables import Medium, Place
from cogs import CHARACTER, JOINER, NPC_SIDE, START

CLASS = "Its armour: light 5 (motorcycle), medium 10 (car), heavy 15 (lorry), huge 20 (tank)"
MEDIUM = "Where it travels (default: as the first vehicle here, or land)"
MOUNTED = "Mounted weapons, each costing its damage in armour: machine gun, cannon, gun 2 piercing"
SEAT = "Driver or passenger (default: driver, if the wheel is free)"
SKILL = "One bonus for everything: novice -2, skilled 2 (default), elite 5"
CARRIED = "Carried weapons, such as: pistol, knife"

classes, weapon_list = one_of(tables.ARMOUR), one_of(tables.WEAPONS, listing=True)
sides, vehicles = suggest(suggestions.sides), suggest(suggestions.from_play, RADIO, scene.vehicle_names)


class Radio(commands.GroupCog, name="radio", description="Vehicle fights: Host Your Own Old Time Radio Drama RPG"):
    @allow(Who.CLAIMANT)
    @app_commands.command(description="Start a vehicle fight in this channel, as its GM")
    @app_commands.describe(**START)
    @app_commands.autocomplete(scenario=suggest(suggestions.scenarios, RADIO))
    async def start(
        self,
        interaction: Interaction,
        title: str | None = None,
        scenario: str | None = None,
        autopilot: bool | None = None,
        hidden: bool | None = None,
    ) -> None:
        await respond(interaction, lobby.start, RADIO, title, scenario, autopilot, hidden)

    @allow(Who.ANYONE)
    @app_commands.command(description="Create a character, or change one of yours")
    @app_commands.describe(
        name=CHARACTER,
        wounds="How many wounds they can take (default: 8)",
        drive="Bonus for driving (default: 1, untrained)",
        bail="Bonus for bailing out of a falling or sinking vehicle (default: 1)",
        gunnery="Bonus with mounted weapons (default: 1)",
        weapons="Carried weapons and their bonuses: pistol +3, knife, ray gun 4 area +2",
        stunts="Driving stunts and their bonuses: wheelie +3",
    )
    @app_commands.autocomplete(name=suggest(suggestions.editable, RADIO), weapons=weapon_list)
    async def character(
        self,
        interaction: Interaction,
        name: str,
        wounds: int | None = None,
        drive: int | None = None,
        bail: int | None = None,
        gunnery: int | None = None,
        weapons: str | None = None,
        stunts: str | None = None,
    ) -> None:
        skills = {"drive": drive, "bail": bail, "gunnery": gunnery}
        await respond(interaction, roster.write, RADIO, name, wounds=wounds, weapons=weapons, stunts=stunts, **skills)

    @allow(Who.ANYONE)
    @app_commands.command(description="Add a vehicle to the fight")
    @app_commands.rename(size="class")
    @app_commands.describe(
        name="What to call it", size=CLASS, medium=MEDIUM, mounted=MOUNTED, side="Its side (default: heroes)"
    )
    @app_commands.autocomplete(size=classes, mounted=weapon_list, side=suggest(suggestions.own_sides))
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
    @app_commands.command(description="Put your character aboard a vehicle in the fight")
    @app_commands.describe(character=JOINER, vehicle="Which vehicle (default: one of the heroes')", seat=SEAT)
    @app_commands.autocomplete(character=suggest(suggestions.joinable, RADIO), vehicle=vehicles)
    async def join(
        self, interaction: Interaction, character: str, vehicle: str | None = None, seat: Place | None = None
    ) -> None:
        await respond(interaction, joining.join, RADIO, character, vehicle=vehicle, seat=seat)

    @allow(Who.GM)
    @app_commands.command(description="GM: put a named NPC aboard a vehicle, on its side")
    @app_commands.describe(
        name="The NPC's name",
        vehicle="Which vehicle",
        seat=SEAT,
        skill=SKILL,
        wounds="How many wounds they can take (default: 8)",
        weapons=CARRIED,
    )
    @app_commands.autocomplete(vehicle=vehicles, weapons=weapon_list)
    async def npc(
        self,
        interaction: Interaction,
        name: str,
        vehicle: str,
        seat: Place | None = None,
        skill: int = tables.SKILLED,
        wounds: int | None = None,
        weapons: str | None = None,
    ) -> None:
        await respond(interaction, lobby.arrange, RADIO, scene.add_npc, name, vehicle, seat, skill, wounds, weapons)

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
    @app_commands.autocomplete(size=classes, mounted=weapon_list, weapons=weapon_list, side=sides)
    async def squad(
        self,
        interaction: Interaction,
        name: str,
        size: str,
        count: int = 1,
        crew: int = 1,
        skill: int = tables.SKILLED,
        pool: int | None = None,
        mounted: str | None = None,
        weapons: str | None = None,
        medium: Medium | None = None,
        side: str | None = None,
    ) -> None:
        options = (name, size, count, crew, skill, pool, mounted, weapons, medium, side)
        await respond(interaction, lobby.arrange, RADIO, scene.add_squad, *options)

    @allow(Who.GM)
    @app_commands.command(description="GM: prepare an obstacle for the next time that one comes up")
    @app_commands.describe(
        description="What is in the way; players see it when it comes up",
        modifier="Added to drive rolls until it is cleared, such as -2",
        now="True places it at the next obstacle step, with no roll",
    )
    async def obstacle(self, interaction: Interaction, description: str, modifier: int = 0, now: bool = False) -> None:
        await respond(interaction, lobby.arrange, RADIO, scene.add_obstacle, description, modifier, now)

    @allow(Who.GM)
    @app_commands.command(description="GM: move someone to another seat or vehicle")
    @app_commands.describe(who="The person to move", vehicle="Where to", seat=SEAT)
    @app_commands.autocomplete(who=suggest(suggestions.controlled_people, RADIO), vehicle=vehicles)
    async def seat(self, interaction: Interaction, who: str, vehicle: str, seat: Place | None = None) -> None:
        await respond(interaction, lobby.arrange, RADIO, scene.move, who, vehicle, seat)


async def setup(bot: Fracas) -> None:
    await bot.add_cog(Radio())
