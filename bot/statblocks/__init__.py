"""Reading a pasted stat block into a sheet of the `any` rules. A figure is right, or it is left unread."""

import re

from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.statblocks import fifth, one_line, own_sheet, printed
from bot.statblocks.reading import Accepts, Reading

__all__ = ["Reading", "read"]

LONGEST = 8000  # characters
MOST_LINES = 400
FULL_BOX = range(3998, 4001)  # Discord cuts a paste to 4,000 characters without a word, and then trims its spaces
CUT_OFF = "The box was full, so the end of the block may be missing. Its last entry is left unread."
KINDS = (
    "I can read a sheet of mine, a fifth-edition stat block, or one line such as “4 HP, 1 Armor, 12 STR, sword (d6)”."
)


def read(text: str, accepts: Accepts) -> Reading:
    """Read one creature's stat block. `accepts` says whether a sheet would take some options, as typed."""
    if len(text) > LONGEST:
        raise Refusal(f"That is {len(text)} characters long. Paste one stat block, of {LONGEST} or fewer.")
    text, tail = whole_and_tail(text)
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_LINES:
        raise Refusal(f"That is {len(lines)} lines long. Paste one stat block, of {MOST_LINES} or fewer.")
    lines = [line for line in map(typed.clean, lines) if line]
    if not lines:
        raise Refusal(f"There is nothing there to read. {KINDS}")

    reading = Reading(accepts)
    if own_sheet.is_one(lines):
        own_sheet.read(lines, reading)
    elif one_line.is_one(plain := printed.plain(lines)):
        one_line.read(plain, reading)
    else:
        fifth.read(plain, reading)

    if tail:
        reading.unread = [CUT_OFF, *reading.unread, typed.clean(tail)]
    if not reading.options:
        raise Refusal(f"I found no figures in that. {KINDS}")
    if not accepts({"notes": reading.notes}):
        raise Refusal("What I could not read is too long for the notes. Leave out some description, and paste again.")
    return reading


def whole_and_tail(text: str) -> tuple[str, str]:
    """Split off the last entry of a paste that filled the box, since half an attack would give a wrong figure."""
    ends = [*re.finditer(r"(?<!ft)\.\s*\n", text.rstrip())] or [*re.finditer(r"(?<!ft)\. ", text.rstrip())]
    if len(text) not in FULL_BOX or not ends:
        return text, ""
    return text[: ends[-1].end()], text[ends[-1].end() :]
