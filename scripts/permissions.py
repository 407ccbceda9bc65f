"""Rewrites the table in docs/permissions.md from what commands and buttons declare: python -m scripts.permissions"""

import asyncio
from pathlib import Path

from discord import app_commands

from bot.chat.client import Fracas
from bot.chat.permissions import Who, who_may
from bot.engine.markup import capital
from bot.referee.controls import BUTTONS
from scripts.reference import load

PAGE = Path(__file__).parent.parent / "docs" / "permissions.md"
HEAD = "| Who | Commands | Buttons, menus and forms |\n|---|---|---|\n"


def table(bot: Fracas) -> str:
    commands = [each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    rows = []
    for who in Who:
        typed = sorted(f"`/{command.qualified_name}`" for command in commands if who_may(command) is who)
        pressed = sorted(button.shown_as for button in BUTTONS.values() if button.who is who)
        rows.append(f"| {capital(who.value)} | {', '.join(typed)} | {' · '.join(pressed)} |")
    return HEAD + "\n".join(rows)


def page(bot: Fracas) -> str:
    before, _, rest = PAGE.read_text("utf-8").partition(HEAD)
    return before + table(bot) + rest[rest.index("\n\n") :]


if __name__ == "__main__":
    PAGE.write_text(page(asyncio.run(load())), "utf-8")
