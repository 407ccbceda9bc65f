"""/any: any game, with the formulas on the sheet."""

from discord import app_commands

from bot.chat.exchange import Exchange
from bot.chat.suggesting import autocomplete, suggest
from bot.engine import limits
from bot.kit.commands import Fracas, Interaction, Who, allow, arrange, usual_commands, write_character
from bot.referee import suggestions
from bot.referee.fights import pasting
from bot.rules.any import ANY
from cogs import CHARACTER, COUNT, NPC_SIDE

Count = app_commands.Range[int, 1, limits.PEOPLE]
SHEET = {
    "initiative": "A number or dice, such as d20+2 (default: d20)",
    "actions": "Moves in a turn, 1 to 5 (default: 1)",
    "stats": "Such as: AC 15, armour 2, DEX +2",
    "moves": "Between semicolons. Sword: d20+5 vs AC for 1d8+3; Pistol: d100 <= 45 for 1d10; Axe: for d8",
    "notes": "Shown on the sheet, and never acted on",
}

group = usual_commands(ANY)
sides = suggest(suggestions.sides)


@allow(Who.ANYONE)
@group.command(description="Create a character, or change one of yours")
@app_commands.describe(name=CHARACTER, hp="Hit points, 1 to 999 (default: 10)", **SHEET)
@autocomplete(name=suggest(suggestions.editable, ANY))
async def character(
    interaction: Interaction,
    name: str,
    hp: int | None = None,
    initiative: str | None = None,
    actions: int | None = None,
    stats: str | None = None,
    moves: str | None = None,
    notes: str | None = None,
) -> None:
    await write_character(
        interaction, ANY, name, hp=hp, initiative=initiative, actions=actions, stats=stats, moves=moves, notes=notes
    )


@allow(Who.GM)
@group.command(description="GM: add one NPC, or several alike")
@app_commands.describe(name="The NPC's name", count=COUNT, side=NPC_SIDE, **SHEET)
@app_commands.describe(hp="Hit points: a number, or dice such as 2d8+2, rolled for each (default: 10)")
@autocomplete(side=sides)
async def npc(
    interaction: Interaction,
    name: str,
    hp: str | None = None,
    initiative: str | None = None,
    actions: int | None = None,
    stats: str | None = None,
    moves: str | None = None,
    notes: str | None = None,
    count: Count = 1,
    side: str | None = None,
) -> None:
    sheet = {"hp": hp, "initiative": initiative, "actions": actions, "stats": stats, "moves": moves, "notes": notes}
    await arrange(interaction, ANY, "npc", name=name, count=count, side=side, **sheet)


@allow(Who.GM)
@group.command(description="GM: paste a stat block from a book, see what was read, and add it")
@app_commands.describe(count=COUNT, side=NPC_SIDE)
@autocomplete(side=sides)
async def paste(interaction: Interaction, count: Count = 1, side: str | None = None) -> None:
    exchange = Exchange(interaction)
    exchange.control = pasting.control(ANY, count, side)  # the form comes back as a press of this
    await exchange.serve(exchange.ask(lambda call: pasting.paste(call, ANY.name, str(count), side or "")))


async def setup(bot: Fracas) -> None:
    bot.tree.add_command(group)
