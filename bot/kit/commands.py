"""The names that a ruleset's commands are written with. These are public too."""

from discord import app_commands

from bot.chat.client import Fracas
from bot.chat.exchange import Interaction, respond
from bot.chat.permissions import Who, allow
from bot.chat.suggesting import one_of, suggest
from bot.engine.ruleset import AnyRuleset
from bot.referee import suggestions
from bot.referee.characters import roster
from bot.referee.fights import joining, lobby
from cogs import DRAFT, JOINER, START

__all__ = ["Fracas", "Interaction", "Who", "allow", "arrange", "one_of", "usual_commands", "write_character"]


def usual_commands(ruleset: AnyRuleset) -> app_commands.Group:
    """The ruleset's group, with `start` and `join` in it already."""
    group = app_commands.Group(name=ruleset.name, description=ruleset.title)

    @allow(Who.CLAIMANT)
    @group.command(description="Start a fight in this channel, as its GM")
    @app_commands.describe(**START, draft=DRAFT)
    @app_commands.autocomplete(scenario=suggest(suggestions.scenarios, ruleset))
    async def start(
        interaction: Interaction,
        title: str | None = None,
        scenario: str | None = None,
        autopilot: bool | None = None,
        hidden: bool | None = None,
        draft: bool | None = None,
    ) -> None:
        await respond(interaction, lobby.start, ruleset, title, scenario, autopilot, hidden, draft=draft)

    @allow(Who.OWNER)
    @group.command(description="Bring your character into the fight")
    @app_commands.describe(character=JOINER)
    @app_commands.autocomplete(character=suggest(suggestions.joinable, ruleset))
    async def join(interaction: Interaction, character: str) -> None:
        await respond(interaction, joining.join, ruleset, character)

    return group


async def write_character(interaction: Interaction, ruleset: AnyRuleset, name: str, **sheet: str | int | None) -> None:
    """Makes the caller a character, or changes the one of that name. Options that are None are left alone."""
    await respond(interaction, roster.write, ruleset, name, **sheet)


async def arrange(interaction: Interaction, ruleset: AnyRuleset, command: str, /, **options: object) -> None:
    """Runs one of the ruleset's `commands` on the fight here, as a step that can be undone."""
    await respond(interaction, lobby.arrange, ruleset, ruleset.commands[command], **options)
