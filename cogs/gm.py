"""/gm: overruling anything."""

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.chat.client import Fracas
from bot.chat.exchange import Interaction, respond
from bot.chat.permissions import Who, allow
from bot.chat.suggesting import autocomplete, suggest
from bot.engine import limits
from bot.referee import suggestions
from bot.referee.campaign import reserving
from bot.referee.fights import deadlines
from bot.referee.gm import conditions, entered_dice, overrides, pacing, undo
from bot.referee.suggestions import for_gms
from cogs import REASON

GROUP = "a list with commas, a side, “every Waiter” or “party”"
TARGET = f"Anyone in the fight or at this table; or {GROUP}"
WHO = f"Anyone or anything in the fight; or {GROUP}"
DICE = "Instead of an amount, such as 2d6+1: one roll for all the targets"

Amount = Range[int, 1, limits.AMOUNT]
Bonus = Range[int, -limits.MODIFIER, limits.MODIFIER]
Length = Range[int, 1, limits.ROUNDS]

targets = suggest(for_gms.targets_or_groups, listing=True)
pieces = suggest(for_gms.pieces_or_groups, listing=True)


class Gm(commands.GroupCog, name="gm", description="The GM's overrides; each is announced and can be undone"):
    @allow(Who.GM)
    @app_commands.command(description="Take back the last press or command, with all that followed from it")
    @app_commands.describe(
        steps="How many to take back (default: 1); more are listed first, for you to confirm", reason=REASON
    )
    async def undo(
        self, interaction: Interaction, steps: Range[int, 1, limits.UNDO_STEPS] = 1, reason: str | None = None
    ) -> None:
        await respond(interaction, undo.ask, steps, reason)

    @allow(Who.GM)
    @app_commands.command(description="Deal damage by the rules: armour, crashes and saves all apply")
    @app_commands.describe(
        target=TARGET,
        amount="How much damage",
        kind="What kind of damage (default: the first one offered)",
        reason=REASON,
        dice=DICE,
    )
    @autocomplete(target=targets, kind=suggest(suggestions.damage_kinds, given="target"))
    async def damage(
        self,
        interaction: Interaction,
        target: str,
        amount: Amount | None = None,
        kind: str | None = None,
        reason: str | None = None,
        dice: str | None = None,
    ) -> None:
        await respond(interaction, overrides.damage, target, amount, kind, reason, dice)

    @allow(Who.GM)
    @app_commands.command(description="Heal someone, raise the fallen, or repair a vehicle")
    @app_commands.describe(target=TARGET, amount="How much (default: all of it)", reason=REASON, dice=DICE)
    @autocomplete(target=targets)
    async def heal(
        self,
        interaction: Interaction,
        target: str,
        amount: Amount | None = None,
        reason: str | None = None,
        dice: str | None = None,
    ) -> None:
        await respond(interaction, overrides.heal, target, amount, reason, dice)

    @allow(Who.GM)
    @app_commands.command(name="set", description="Change any figure on the board or on a sheet, or a side or a name")
    @app_commands.describe(target=TARGET, field="Which figure", value="Its new value", reason=REASON)
    @autocomplete(target=targets, field=suggest(suggestions.fields, given="target"))
    async def set_field(
        self, interaction: Interaction, target: str, field: str, value: str, reason: str | None = None
    ) -> None:
        await respond(interaction, overrides.set_field, target, field, value, reason)

    @allow(Who.GM)
    @app_commands.command(description="Add a named bonus or penalty to someone's skill rolls")
    @app_commands.describe(
        who=WHO,
        amount="Such as 2 or -1",
        reason="Its name, shown on each roll",
        rounds="For how many rounds, counting this one (default: 1)",
    )
    @autocomplete(who=pieces)
    async def modifier(
        self, interaction: Interaction, who: str, amount: Bonus, reason: str, rounds: Length = 1
    ) -> None:
        await respond(interaction, conditions.modify, who, amount, reason, rounds)

    @allow(Who.GM)
    @app_commands.command(description="Give or end a condition: cover, hidden, stunned, surrendered, or your own")
    @app_commands.describe(
        who=WHO,
        name="cover, hidden, stunned, surrendered, or any word of yours",
        turns="How many of their own turns it lasts (default: until it ends by its own rule)",
        own="A number to add to their rolls, such as -2",
        against="A number to add to attacks at them, such as 2",
        remove="True ends the condition instead",
        reason=REASON,
    )
    @autocomplete(who=pieces, name=suggest(for_gms.conditions))
    async def condition(
        self,
        interaction: Interaction,
        who: str,
        name: str,
        turns: Length | None = None,
        own: Bonus | None = None,
        against: Bonus | None = None,
        remove: bool = False,
        reason: str | None = None,
    ) -> None:
        await respond(interaction, conditions.condition, who, name, turns, own, against, reason, remove=remove)

    @allow(Who.GM)
    @app_commands.command(description="Enter the next rolls of this channel: for real dice, or for fiat")
    @app_commands.describe(results="One number a roll, each the sum of its dice: 19 18 8 16. Or: clear", reason=REASON)
    async def dice(self, interaction: Interaction, results: str, reason: str | None = None) -> None:
        await respond(interaction, entered_dice.enter_dice, results, reason)

    @allow(Who.GM)
    @app_commands.command(description="Move on without someone's choice")
    @app_commands.describe(who="Whose (default: everyone who is being asked)", reason=REASON)
    @autocomplete(who=suggest(suggestions.asked, listing=True))
    async def skip(self, interaction: Interaction, who: str | None = None, reason: str | None = None) -> None:
        await respond(interaction, pacing.skip, who, reason)

    @allow(Who.GM)
    @app_commands.command(description="Take someone or something out of the fight; a character keeps their wounds")
    @app_commands.describe(who=WHO, reason=REASON)
    @autocomplete(who=suggest(for_gms.removable, listing=True))
    async def remove(self, interaction: Interaction, who: str, reason: str | None = None) -> None:
        await respond(interaction, pacing.remove, who, reason)

    @allow(Who.GM)
    @app_commands.command(description="Take NPCs or their vehicles off the board, to arrive later")
    @app_commands.describe(
        who="An NPC or vehicle; or a list with commas, a side or “every Waiter”",
        round="They arrive at the start of this round (default: when /cast bring calls them)",
        reason=REASON,
    )
    @autocomplete(who=suggest(for_gms.reservable, listing=True))
    async def reserve(
        self, interaction: Interaction, who: str, round: Range[int, 1] | None = None, reason: str | None = None
    ) -> None:
        await respond(interaction, reserving.reserve, who, round, reason)

    @allow(Who.GM)
    @app_commands.command(description="Hold the fight: buttons and deadlines wait")
    @app_commands.describe(reason=REASON)
    async def pause(self, interaction: Interaction, reason: str | None = None) -> None:
        await respond(interaction, pacing.pause, reason)

    @allow(Who.GM)
    @app_commands.command(description="Carry on after a pause, or when play waits for your ruling")
    @app_commands.describe(reason=REASON)
    async def resume(self, interaction: Interaction, reason: str | None = None) -> None:
        await respond(interaction, pacing.resume, reason)

    @allow(Who.GM)
    @app_commands.command(description="For play by post: nudge a slow player at half time, then let autopilot answer")
    @app_commands.describe(time="How long each choice may take, such as 12 hours or 90s. Or: off", reason=REASON)
    async def deadline(self, interaction: Interaction, time: str, reason: str | None = None) -> None:
        await respond(interaction, deadlines.set_deadline, time, reason)


async def setup(bot: Fracas) -> None:
    await bot.add_cog(Gm())
