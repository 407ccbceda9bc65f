"""What has been made of a stat block. Nothing gets into it that a sheet would refuse."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.engine import limits, typed
from bot.engine.refusal import Refusal

Accepts = Callable[[dict[str, str]], bool]

MOST_TRIES = 2 * limits.LIST  # of all the options together, which bounds what a paste can cost


@dataclass
class Reading:
    accepts: Accepts = field(repr=False, compare=False)
    name: str = ""  # empty if the block has none that a fight could use
    fields: dict[str, str] = field(default_factory=dict)
    stats: list[str] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    tries: int = field(default=0, repr=False, compare=False)

    @property
    def options(self) -> dict[str, str]:
        """The sheet's options that were read, as they would be typed."""
        lists = {"stats": ", ".join(self.stats), "moves": "\n".join(self.moves)}
        return self.fields | {option: text for option, text in lists.items() if text}

    @property
    def notes(self) -> str:
        """The block's own notes, and then all that was not read."""
        return "\n".join([self.fields.get("notes", ""), *self.unread]).strip()

    def take_name(self, text: str) -> None:
        """Take the creature's name, or leave it unread if it is too long to be one."""
        try:
            self.name = typed.name(text)
        except Refusal:
            self.leave(text)

    def take(self, option: str, text: str) -> bool:
        """Fill in hp, initiative, actions or notes. False if it is filled already, or the sheet would refuse it."""
        if option in self.fields or not self.sheet_takes(option, text):
            return False
        self.fields[option] = text
        return True

    def take_stat(self, stat: str) -> bool:
        if not self.sheet_takes("stats", ", ".join([*self.stats, stat])):
            return False
        self.stats.append(stat)
        return True

    def take_move(self, move: str) -> bool:
        if ";" in move or not self.sheet_takes("moves", "\n".join([*self.moves, move])):  # “;” would make it two
            return False
        self.moves.append(move)
        return True

    def sheet_takes(self, option: str, text: str) -> bool:
        self.tries += 1
        return self.tries <= MOST_TRIES and self.accepts({option: text})

    def leave(self, text: str) -> None:
        if text:
            self.unread.append(text)

    def leave_rest(self, lead: str, *parts: str) -> None:
        """List what is left of something that was read in part: “Bite … reach 5 ft.”, with dots for the rest."""
        left = [part.strip().lstrip(",.;— ") for part in parts]
        if any(left):
            self.leave(" … ".join([lead, *filter(None, left)]))


def more_than_one() -> Refusal:
    return Refusal("That looks like more than one stat block. Paste them one at a time.")
