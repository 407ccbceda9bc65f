"""Reading a sheet's stats: `AC 15, armour 2, DEX +2`."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.engine import limits, typed
from bot.engine.refusal import Refusal
from bot.rules.any import formulas
from bot.rules.any.moves import WORDS

ARMOUR = "armour"
LONGEST = 800
NAME = re.compile(WORDS)
EXAMPLE = "Write stats like “AC 15, armour 2, DEX +2”. Only armour may be dice."


class Stat(NamedTuple):
    name: str
    value: str  # a number, with its sign if it was given one; or armour's dice
    number: int | None = None  # None for dice

    @property
    def bonus(self) -> int | None:
        """Its number if that has a sign. `DEX 12` is a score, and no bonus."""
        return self.number if self.value[0] in "+-" else None

    def __str__(self) -> str:
        return f"{self.name} {self.value}"


def key(name: str) -> str:
    plain = typed.key(name)
    return ARMOUR if plain == "armor" else plain


@lru_cache(maxsize=1024)
def find(stored: str, name: str) -> Stat | None:
    """One stat on a sheet. The others are not read, since a prompt asks this of every enemy."""
    wanted = key(name)
    for entry in entries(stored):
        its_name, value = name_and_value(entry)
        if key(its_name) == wanted:
            return as_stat(its_name, value)
    return None


def every(stored: str) -> list[Stat]:
    return [as_stat(*name_and_value(entry)) for entry in entries(stored)]


def entries(stored: str) -> list[str]:
    """The stats on a sheet, which `read` has checked already. Armour's dice may hold commas, in brackets."""
    return formulas.split(stored, ", ") if "(" in stored else [*filter(None, stored.split(", "))]


def name_and_value(entry: str) -> tuple[str, str]:
    """A name may have several words, and so may armour's dice."""
    name, _, value = entry.rpartition(" ")
    if not (is_number(value) and NAME.fullmatch(name)):
        name, _, value = entry.partition(" ")
    return name, value


def is_number(value: str) -> bool:
    return value.lstrip("+-").isdecimal()


def as_stat(name: str, value: str) -> Stat:
    return Stat(name, value, int(value) if is_number(value) else None)


def read(text: str) -> list[Stat]:
    """Read stats as they are typed."""
    if len(text) > LONGEST:
        raise Refusal(f"The stats are {len(text)} characters long. Shorten them to {LONGEST} or fewer.")
    stats = [read_one(entry) for part in formulas.split(text, r"[,;\r\n]") if (entry := typed.clean(part))]
    typed.check_names([stat.name for stat in stats], "stats", repeats=True)
    keys = [key(stat.name) for stat in stats]
    if twice := next((stat.name for stat in stats if keys.count(key(stat.name)) > 1), None):
        raise Refusal(f"{typed.quoted(twice)} is in stats twice. List it once.")
    return stats


def read_one(entry: str) -> Stat:
    text = typed.signs(entry)
    if found := re.fullmatch(rf"(?P<name>{WORDS})[ :=]*(?P<value>{typed.NUMBER})", text) or re.fullmatch(
        rf"(?P<value>{typed.NUMBER}) ?(?P<name>{WORDS})", text
    ):
        name = found["name"]
        value = found["value"].replace(" ", "")
        if not re.search(r"(?i)\bd[0-9]+$|[0-9]d$", text):  # “AC d6” is no stat called “AC d”
            least = 0 if key(name) == ARMOUR else -limits.AMOUNT
            return Stat(name, value, typed.number(value, name, least, limits.AMOUNT))
    if found := re.fullmatch(r"(?i)(?P<name>armou?r)[ :=]+(?P<value>.+)", text) or re.fullmatch(
        r"(?i)(?P<value>.+) (?P<name>armou?r)", text
    ):
        try:
            return Stat(found["name"], formulas.amount(found["value"], formulas.MOST_DICE_EACH).text)
        except Refusal as refusal:
            raise Refusal(f"I cannot read {typed.quoted(entry)} in stats. {refusal}") from None
    raise Refusal(f"{typed.quoted(entry)} in stats needs one name and one whole number. {EXAMPLE}")
