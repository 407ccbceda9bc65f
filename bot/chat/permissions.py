"""Who may use a command is said on the command."""

from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands

from bot.referee import access
from bot.referee.access import Who as Who

AnyCommand = app_commands.Command[Any, ..., Any]
C = TypeVar("C", bound=AnyCommand)


def allow(who: Who) -> Callable[[C], C]:
    """Say who may use a command. It goes above `app_commands.command`; a command without it is the GM's."""

    def declare(command: C) -> C:
        command.extras[Who] = who
        return command

    return declare


def who_may(command: AnyCommand | app_commands.ContextMenu) -> Who:
    declared: Who | None = command.extras.get(Who)
    return declared or access.undeclared(command.qualified_name)
