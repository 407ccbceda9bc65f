"""How much room text takes on a screen 390 pixels wide. These are estimates, since each phone has its own fonts."""

import unicodedata
from functools import lru_cache

from bot.engine.markup import heading, plain, small

MESSAGE_WIDTH = 300
BOARD_WIDTH = 266  # inside its frame
LINE, SMALL_LINE, HEADING = 22, 18, 38  # their heights
# Letters are measured as they are on a board, which is mostly bold.
TEXT_SCALE, SMALL_SCALE = 1.02, 0.84
TIME = "in 12 days (Jan 24, 2026, 12:00 AM)"  # as Discord writes one out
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
    return sum(map(letter_width, plain(line)))


@lru_cache(maxsize=1024)
def letter_width(letter: str) -> float:
    is_wide = unicodedata.east_asian_width(letter) == "W"
    return PIXELS.get(letter, WIDE_LETTER if is_wide else USUAL_LETTER)


@lru_cache(maxsize=256)  # a line is tried more than once
def fits(line: str) -> bool:
    """Whether it takes only one line of the board."""
    return width(line) <= BOARD_WIDTH


def height(lines: list[str], room: float = MESSAGE_WIDTH) -> float:
    """The pixels that these lines take, once they have wrapped."""
    return sum(height_of(line, room) for line in lines if plain(line))


@lru_cache(maxsize=64)  # a recap is measured again each time that it is cut down
def height_of(line: str, room: float) -> float:
    if line.startswith(heading("")):
        return HEADING
    is_small = line.startswith(small(""))
    room /= SMALL_SCALE if is_small else TEXT_SCALE
    words = plain(line).replace(" ()", f" {TIME}").split(" ")
    count = 1
    used = 0.0
    for word in words:
        pixels = sum(map(letter_width, word))
        if used and used + pixels > room:
            count += 1
            used = 0
        used += pixels + PIXELS[" "]
    return count * (SMALL_LINE if is_small else LINE)
