"""What the pictures share, and the time line of healing."""

import math
import re
import unicodedata
from collections.abc import Sequence

from bot.engine.markup import counted, small
from bot.engine.ruleset import DAY, HOUR, MINUTE
from bot.engine.state import HEROES, VILLAINS
from bot.referee.durations import roughly
from bot.referee.messages import Picture

MOST_ROWS = 10
ALT_TEXT = 1000  # characters
# Latin, Greek and Cyrillic with their accents, and common punctuation. The gap in Greek is Coptic.
DRAWN = re.compile(r"[\u0020-\u03e1\u03f0-\u052f\u1e00-\u1fff\u2010-\u2027]*")
UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}


class Key:
    """Names for a picture. One with letters that the font lacks is drawn as a tag, which the text explains."""

    def __init__(self) -> None:
        self.tags: dict[str, str] = {}

    def label(self, name: str) -> str:
        composed = unicodedata.normalize("NFC", name)
        if DRAWN.fullmatch(composed):
            return composed
        return self.tags.setdefault(name, f"#{len(self.tags) + 1}")

    def lines(self) -> list[str]:
        if not self.tags:
            return []
        return [small("In the picture: " + " · ".join(f"{tag} {name}" for name, tag in self.tags.items()))]


def colour(side: str) -> str:
    return {HEROES: "blue", VILLAINS: "red"}.get(side, "gold")


def picture(kind: str, alt: str, **data: object) -> Picture:
    return Picture(kind=kind, alt=alt if len(alt) <= ALT_TEXT else f"{alt[:ALT_TEXT]}…", data=data)


def recovery(waits: Sequence[tuple[str, int | None]]) -> tuple[list[Picture], list[str]]:
    """The time line of healing, and its key. Each wait is in game seconds, or None for one who needs the GM."""
    shown = sorted(waits, key=lambda each: (each[1] is None, each[1]))[:MOST_ROWS]
    if not (longest := max((wait or 0 for _, wait in shown), default=0)):
        return [], []
    key = Key()
    said = ["needs the GM" if wait is None else roughly(wait) for _, wait in shown]
    rows = [
        {"name": key.label(name), "figure": words, "share": (wait or 0) / longest, "colour": "green"}
        for (name, wait), words in zip(shown, said, strict=True)
    ]
    title = "Game time until whole" if len(shown) == len(waits) else f"Game time until whole: the first {len(shown)}"
    alt = f"{title}. " + "; ".join(f"{name}: {words}" for (name, _), words in zip(shown, said, strict=True))
    return [picture("timeline", alt, title=title, rows=rows, ticks=ticks(longest))], key.lines()


def ticks(longest: int) -> list[tuple[float, str]]:
    """Up to four labels for a time line of so many seconds, each with how far along it goes."""
    unit, size = next((each for each in UNITS.items() if longest >= 2 * each[1]), ("second", 1))
    count = longest // size
    every = math.ceil(count / 3)
    return [(0, "now"), *((n * size / longest, counted(n, unit)) for n in range(every, count + 1, every))]
