"""Putting events into words: choosing among wordings, and letting allies share a sentence.

A wording is a format string. `{who}` acts, and `{s}`, `{es}`, `{is}` and `{has}` make a verb agree with them:
"{who} fire{s} at {foe}, and miss{es}."
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from math import gcd
from typing import Any
from zlib import crc32

from bot.engine.dice import Check
from bot.engine.lines import Line, Working
from bot.engine.markup import bold, listed
from bot.engine.pieces import Piece
from bot.engine.state import State

Wordings = tuple[str, ...]  # the ways to tell one event

SINGULAR = {"s": "s", "es": "es", "is": "is", "has": "has"}
PLURAL = {"s": "", "es": "", "is": "are", "has": "have"}
# A name that starts with an article or a possessive takes no other.
DETERMINED = re.compile(r"(the|an?|some|my|your|his|her|its|our|their) |(\S+ ){0,2}\S+(['’]s|s['’]) ", re.IGNORECASE)
OPENING_ARTICLE = re.compile(r"(^|[.!?] )the (?=\x02)")  # before a name in bold, and so never in a user's own words


def next_wording(state: State[Any], wordings: Wordings) -> str:
    """Take the wording whose turn it is. A fight goes through them all before one comes round again.

    Only the fight's number and how often these wordings have been used decide it. So that this count tells players
    nothing, choose between sets of wordings only by what they can see, even in a hidden fight.
    """
    if len(wordings) == 1:
        return wordings[0]
    key = f"{crc32(''.join(wordings).encode()):x}"
    used = state.told.get(key, 0)
    state.told = {**state.told, key: used + 1}
    return wordings[(state.fight_id * stride(len(wordings)) + used) % len(wordings)]


def stride(length: int) -> int:
    """How far along the next fight starts: about a third of the way, by a step that reaches every wording."""
    return next(step for step in count(length // 3 + 1) if gcd(step, length) == 1)


def article(name: str) -> str:
    """What goes before a noun that a user has typed: "the ", or nothing for "the soda siphon" or "Ma's Boys"."""
    return "" if DETERMINED.match(name) else "the "


def the(name: str) -> str:
    return article(name) + name


def fill(wording: str, who: Piece | str, *, many: bool = False, **words: object) -> str:
    """Fill in a wording. Pieces are named in bold, and `many` makes the verbs plural."""
    named = {slot: bold(word.name) if isinstance(word, Piece) else word for slot, word in {"who": who, **words}.items()}
    sentence = wording.format_map((PLURAL if many else SINGULAR) | named)
    return OPENING_ARTICLE.sub(r"\1The ", sentence) if "the \x02" in sentence else sentence


def say(state: State[Any], wordings: Wordings, who: Piece | str, *, many: bool = False, **words: object) -> str:
    """Fill in the next of these wordings."""
    return fill(next_wording(state, wordings), who, many=many, **words)


@dataclass(slots=True)
class Shared:
    """A deed that allies share a sentence for, when they do it one after another with the same `words`.

    Put the target in `words`, and in every wording.
    """

    state: State[Any]
    wordings: Wordings
    who: Piece
    words: dict[str, object]
    dice: Sequence[Line] = ()
    many: bool = False  # `who` is a band, such as "the Saloons"

    @property
    def name(self) -> str:
        return (article(self.who.name) if self.many else "") + bold(self.who.name)

    @property
    def deed(self) -> object:
        return self.who.side, self.wordings, self.words

    def sentence(self, names: list[str], times: int) -> str:
        said = say(self.state, self.wordings, listed(names), many=self.many or len(names) > 1, **self.words)
        if times == 1 or len(names) > 1:
            return said
        return f"{said.rstrip('.!')}, {how_often(times)}."


@dataclass(slots=True)
class Miss:
    """A miss in fixed words. Allies' misses that follow one another and have the same `many` share a sentence."""

    who: Piece
    one: str  # the whole sentence, when it stands alone
    many: str  # what follows a list of names, and should name the target: "fire wide of Dot."
    dice: Sequence[Line]

    @property
    def name(self) -> str:
        return bold(self.who.name)

    @property
    def deed(self) -> object:
        return self.who.side, self.many

    def sentence(self, names: list[str], times: int) -> str:
        if times == 1:
            return self.one
        if len(names) == 1:
            return f"{names[0]} misses {how_often(times)}."
        return f"{listed(names)} {self.many}"


Told = str | Line | Miss | Shared
Telling = Told | Sequence[Told]


def how_often(times: int) -> str:
    return "twice" if times == 2 else f"{times} times"


def voice(phrases: Sequence[str], *numbers: int) -> str:
    """Pick a phrase by some numbers, where there is no state for `say` to count in.

    Go by rounds and ids, since a die or a figure would show through a hidden fight.
    """
    return phrases[sum(number * place for place, number in enumerate(numbers, 1)) % len(phrases)]


def working(who: Piece, check: Check, lead: str = "") -> Working:
    """A roll in small print, which a hidden fight shows only if `who` is a player's."""
    return Working(f"{lead} {check}".strip(), (who,))


def flattened(tellings: Iterable[Telling]) -> Iterator[Told]:
    for telling in tellings:
        if isinstance(telling, Told):
            yield telling
        else:
            yield from telling


def joined(tellings: Iterable[Telling]) -> list[str | Line]:
    """The story's lines, with one sentence for each run of allies who did the same thing."""
    lines: list[str | Line] = []
    for _, group in groupby(flattened(tellings), lambda told: told.deed if isinstance(told, Miss | Shared) else None):
        run = list(group)
        if deeds := [told for told in run if isinstance(told, Miss | Shared)]:
            names = list(dict.fromkeys(each.name for each in deeds))
            lines.append(deeds[0].sentence(names, len(deeds)))
            lines += [line for each in deeds for line in each.dice]
        else:
            lines += [told for told in run if isinstance(told, str | Line)]
    return lines
