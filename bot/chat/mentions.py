"""Making the commands that a message names tappable."""

import re
from collections.abc import Iterable

from discord.app_commands import AppCommand, AppCommandGroup


class Mentions:
    def __init__(self, commands: Iterable[AppCommand] = ()) -> None:
        self.known: dict[str, str] = {}
        for command in commands:
            under = [option for option in command.options if isinstance(option, AppCommandGroup)]
            if under:
                self.known |= {each.qualified_name: each.mention for each in under}
            else:
                self.known[command.name] = command.mention
        names = "|".join(sorted(self.known, key=len, reverse=True))
        # A longer example in backticks stays as it is, to be copied.
        self.pattern = re.compile(rf"\\.|`/({names})`|`[^`]*`|(?<![^\s(])/({names})(?![\w/-])")

    def link(self, markdown: str) -> str:
        if not self.known or "/" not in markdown:
            return markdown
        return self.pattern.sub(lambda found: self.known.get(found[1] or found[2], found[0]), markdown)
