"""Making the commands that a message names tappable."""

import re
from collections.abc import Iterable

from discord.app_commands import AppCommand, AppCommandGroup


class Mentions:
    def __init__(self) -> None:
        self.learn([])

    def learn(self, commands: Iterable[AppCommand]) -> None:
        """Take the commands as Discord has them, with the ids that a mention needs."""
        self.known: dict[str, str] = {}
        for command in commands:
            subcommands = [option for option in command.options if isinstance(option, AppCommandGroup)]
            if subcommands:
                self.known |= {each.qualified_name: each.mention for each in subcommands}
            else:
                self.known[command.name] = command.mention
        names = "|".join(sorted(self.known, key=len, reverse=True))
        escaped = r"\\."
        alone_in_backticks = f"`/({names})`"
        example = "`[^`]*`"  # stays as it is, to be copied
        in_a_sentence = rf"(?<![^\s(])/({names})(?![\w/-])"
        self.pattern = re.compile("|".join([escaped, alone_in_backticks, example, in_a_sentence]))

    def link(self, markdown: str) -> str:
        if not self.known or "/" not in markdown:
            return markdown
        return self.pattern.sub(lambda found: self.known.get(found[1] or found[2], found[0]), markdown)
