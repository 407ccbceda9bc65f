"""What a ruleset's wording hands over: text that says whose figures it shows, so that one place can hide them."""

from dataclasses import dataclass

from bot.engine.pieces import Piece


@dataclass(slots=True)
class Line:
    text: str
    reveals: tuple[Piece, ...] = ()
    instead: str = ""  # said in its place while those figures are hidden


@dataclass(slots=True)
class Working(Line):
    """Dice, in small print under a sentence. Those that follow one another share a line."""


@dataclass(slots=True)
class Feat:
    """Something for the recap to retell. Any event may offer one, as a `feat` property that is None on a dull day.

    Falls, rescues, long shots and rulings need none, since the referee notices those by itself.
    """

    who: Piece
    did: str  # what follows their name, in the past tense and with no figures: "leapt aboard the Van"
