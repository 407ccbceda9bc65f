"""How much room text takes on a screen 390 pixels wide. These are estimates, since each phone has its own fonts."""

import unicodedata
from functools import lru_cache

from bot.engine.markup import plain

BOARD_WIDTH = 266  # inside its frame
USUAL_LETTER, WIDE_LETTER = 9.7, 20
OTHER_LETTERS = {
    "\N{VARIATION SELECTOR-16}": 0,
    " ·‧,.'Iijl": 4.4,
    "frt/()": 6.5,
    "cs": 8,
    "▰": 12,
    "mwMW▨╰": 15,
    "▱": 17,
    "▶": 20,
}
PIXELS = {letter: pixels for letters, pixels in OTHER_LETTERS.items() for letter in letters}


def width(line: str) -> float:
    return sum(PIXELS.get(letter, WIDE_LETTER if is_wide(letter) else USUAL_LETTER) for letter in plain(line))


def is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) == "W"


@lru_cache(maxsize=1024)  # most rows are the same from one turn to the next
def fits(line: str) -> bool:
    """Whether it takes only one line of the board."""
    return width(line) <= BOARD_WIDTH
