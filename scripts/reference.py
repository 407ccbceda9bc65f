"""Writes docs/commands.md from the command tree: uv run python -m scripts.reference"""

import asyncio
from itertools import groupby
from pathlib import Path
from typing import Any

from discord import app_commands

from bot.chat.client import Fracas

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
HEAD = """\
# Commands

Generated from the command tree by `uv run python -m scripts.reference`. Options in brackets may be left out.
[Who may do what](permissions.md) has the permissions, and [Playing](playing.md#typing) the limits.
"""


def page(bot: Fracas) -> str:
    commands = [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    lines = [HEAD]
    for group, members in groupby(sorted(commands, key=group_of), group_of):
        lines.append(f"## {f'/{group}' if group else 'Anywhere'}\n")
        for command in members:
            options = [each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters]
            lines += [f"### `{' '.join([f'/{command.qualified_name}', *options])}`\n", f"{command.description}.\n"]
            lines += [describe(option) for option in command.parameters]
            if options:
                lines.append("")
    return "\n".join(lines)


def group_of(command: app_commands.Command[Any, ..., Any]) -> str:
    return command.parent.name if command.parent else ""


def describe(option: app_commands.Parameter) -> str:
    choices = f" One of: {', '.join(choice.name for choice in option.choices)}." if option.choices else ""
    return f"- `{option.display_name}`: {option.description}.{choices}"


async def load() -> Fracas:
    bot = Fracas(Path("never opened"))
    await bot.load_cogs()
    return bot


if __name__ == "__main__":
    PAGE.write_text(page(asyncio.run(load())), "utf-8")
