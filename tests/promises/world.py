"""The server that each release's database was recorded in, with ids that never change."""

from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from tests.club import Person

RELEASES = Path(__file__).parent / "releases"
CHANNELS = ("radio", "drones", "who", "ward", "any")


def build(club):
    env, numbers = club.env, iter(range(900_000_000_000_000_000, 900_000_000_000_001_000))

    def pinned(make, name):
        with patch.object(env.backend, "snowflake", return_value=next(numbers)):
            return make(name)

    guild = env.create_guild("Promises", id=next(numbers))
    members = {name: guild.add_member(pinned(env.create_user, name)) for name in ("gm", "ann", "bob")}
    channels = {name: pinned(guild.create_text_channel, name) for name in CHANNELS}
    return SimpleNamespace(
        **{
            name: SimpleNamespace(
                channel=channel, **{who: Person(club, each, channel) for who, each in members.items()}
            )
            for name, channel in channels.items()
        }
    )


def command_tree(bot):
    """What people's habits rest on: names, types, choices, and what may be left out."""
    return {
        command.qualified_name: {
            option.display_name: {
                "type": option.type.name,
                "required": option.required,
                "choices": [choice.value for choice in option.choices],
            }
            for option in command.parameters
        }
        for command in bot.tree.walk_commands()
        if hasattr(command, "parameters")
    }
