"""An entry once it has been read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.engine.pieces import Status
from bot.engine.typed import Entry


@dataclass
class Order:
    """An entry that has been read, and in which any `add` has been replaced by what it is like."""

    entry: Entry  # the command and its options
    inherited: dict[str, Any] = field(default_factory=dict)  # a copy's original's `set`, after which it is healed
    fields: dict[str, Any] = field(default_factory=dict)  # its own `set`
    conditions: Sequence[Status] = ()
    round: int | None = None  # None is on the board, and 0 waits until the GM calls
    recurring: bool = False
    copies: int = 1
    is_unnamed: bool = False  # it has its original's name, and is given a number if that is taken

    @property
    def command(self) -> str:
        return str(self.entry["command"])

    @property
    def options(self) -> Entry:
        return {key: value for key, value in self.entry.items() if key != "command"}
