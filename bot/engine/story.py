"""Helps for a ruleset's wording: a sentence first, and its dice in small print."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.engine.dice import Check
from bot.engine.lines import Line, Working
from bot.engine.markup import bold, listed
from bot.engine.pieces import Piece


@dataclass(slots=True)
class Miss:
    """Misses that follow one another and have the same `many` share a sentence."""

    who: Piece
    one: str  # the whole sentence, when it stands alone
    many: str  # what follows a list of names: "fire wide."
    dice: Sequence[Line]


Told = str | Line | Miss
Telling = Told | Sequence[Told]


def voice(phrases: Sequence[str], *numbers: int) -> str:
    """One of several wordings. Go by rounds and ids, since a die or a figure would show through a hidden fight."""
    return phrases[sum(number * place for place, number in enumerate(numbers, 1)) % len(phrases)]


def working(who: Piece, check: Check, lead: str = "") -> Working:
    return Working(f"{lead} {check}".strip(), (who,))


def flattened(tellings: Iterable[Telling]) -> Iterator[Told]:
    for telling in tellings:
        if isinstance(telling, Told):
            yield telling
        else:
            yield from telling


def joined(tellings: Iterable[Telling]) -> list[str | Line]:
    lines: list[str | Line] = []
    for _, group in groupby(flattened(tellings), lambda told: told.many if isinstance(told, Miss) else None):
        run = list(group)
        if misses := [told for told in run if isinstance(told, Miss)]:
            lines += [sentence(misses), *(line for miss in misses for line in miss.dice)]
        else:
            lines += [told for told in run if not isinstance(told, Miss)]
    return lines


def sentence(misses: list[Miss]) -> str:
    names = list(dict.fromkeys(bold(miss.who.name) for miss in misses))
    if len(misses) == 1:
        return misses[0].one
    if len(names) == 1:
        return f"{names[0]} misses {'twice' if len(misses) == 2 else f'{len(misses)} times'}."
    return f"{listed(names)} {misses[0].many}"
