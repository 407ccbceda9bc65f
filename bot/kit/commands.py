"""The names that a ruleset's commands are written with. These are public too."""

import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

from discord import app_commands
from discord.ext.commands import GroupCog

from bot.chat.client import Fracas
from bot.chat.exchange import Interaction, respond
from bot.chat.permissions import Who, allow
from bot.chat.suggesting import autocomplete, one_of, suggest
from bot.engine.play import Play
from bot.engine.ruleset import AnyRuleset
from bot.referee import suggestions
from bot.referee.characters import roster
from bot.referee.fights import joining, lobby
from cogs import DRAFT, JOINER, START

__all__ = ["Fracas", "Interaction", "Who", "allow", "arrange", "one_of", "usual_commands", "write_character"]


class StartOption(NamedTuple):
    """An option that one game adds to `start`."""

    name: str
    kind: Any  # its annotation, which may be None
    description: str
    apply: Callable[[Play[Any], Any], None]  # given the new fight and the value


def start_command(
    ruleset: AnyRuleset, description: str = "Start a fight in this channel, as its GM", own: StartOption | None = None
) -> app_commands.Command[Any, ..., None]:
    """Make a game's `start` command."""

    async def start(
        interaction: Interaction,
        title: str | None = None,
        scenario: str | None = None,
        autopilot: bool | None = None,
        hidden: bool | None = None,
        extra: Any = None,
        draft: bool | None = None,
    ) -> None:
        set_up = (lambda play: own.apply(play, extra)) if own and extra is not None else None
        await respond(interaction, lobby.start, ruleset, title, scenario, autopilot, hidden, set_up, draft=draft)

    # discord.py reads the options off the signature, so `extra` becomes the game's own option, or goes.
    signature = inspect.signature(start)
    parameters = dict(signature.parameters)
    if own:
        parameters["extra"] = parameters["extra"].replace(annotation=own.kind)
        app_commands.rename(extra=own.name)(start)
        app_commands.describe(extra=own.description)(start)
    else:
        del parameters["extra"]
    vars(start)["__signature__"] = signature.replace(parameters=[*parameters.values()])

    app_commands.describe(**START, draft=DRAFT)(start)
    autocomplete(scenario=suggest(suggestions.scenarios, ruleset))(start)
    return allow(Who.CLAIMANT)(app_commands.command(description=description)(start))


def usual_commands(ruleset: AnyRuleset) -> app_commands.Group:
    """Make the ruleset's group of commands, with `start` and `join` in it already."""
    group = app_commands.Group(name=ruleset.name, description=ruleset.title)
    group.add_command(start_command(ruleset))

    @allow(Who.OWNER)
    @group.command(description="Bring your character into the fight")
    @app_commands.describe(character=JOINER, side="Your side (default: heroes)")
    @autocomplete(character=suggest(suggestions.joinable, ruleset), side=suggest(suggestions.sides))
    async def join(interaction: Interaction, character: str, side: str | None = None) -> None:
        options = {"side": side} if side else {}
        await respond(interaction, joining.join, ruleset, character, **options)

    return group


async def add_game(bot: Fracas, cog: GroupCog, start: app_commands.Command[Any, ..., None]) -> None:
    """Add a game's cog, which has its own `join`, with `start` among its commands."""
    assert cog.app_command
    cog.app_command.add_command(start)
    await bot.add_cog(cog)


async def write_character(interaction: Interaction, ruleset: AnyRuleset, name: str, **sheet: str | int | None) -> None:
    """Makes the caller a character, or changes the one of that name. Options that are None are left alone."""
    await respond(interaction, roster.write, ruleset, name, **sheet)


async def arrange(interaction: Interaction, ruleset: AnyRuleset, command: str, /, **options: object) -> None:
    """Runs one of the ruleset's `commands` on the fight here, as a step that can be undone."""
    await respond(interaction, lobby.arrange, ruleset, ruleset.commands[command], **options)
