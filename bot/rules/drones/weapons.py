"""Whatever comes to hand, and its factor."""

import re
import unicodedata
from fractions import Fraction

from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.rules.drones.tables import MOST_DENOMINATOR, MOST_FACTOR, SPELLINGS, WEAPONS

FACTOR = re.compile(r"[+xX×]? ?(?:(?:([0-9]{1,3}) )?([0-9]{1,4}) ?[/⁄] ?([0-9]{1,4})|([0-9]{0,3}[.,]?[0-9]{1,3}))")
NAMES = {**{name: name for name in WEAPONS}, **SPELLINGS}


def read_factor(text: str) -> Fraction:
    """Read a factor such as "1/2", "0.5" or "1½", and keep it exact."""
    spelt = typed.clean(re.sub("[¼-¾⅐-⅞]", lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), text))
    factor = Fraction(0)
    if match := FACTOR.fullmatch(spelt):
        whole, above, below, decimal = match.groups()
        if decimal:
            factor = Fraction(decimal.replace(",", "."))
        elif int(below):
            factor = int(whole or 0) + Fraction(int(above), int(below))
    if not 0 < factor <= MOST_FACTOR or factor.denominator > MOST_DENOMINATOR:
        raise Refusal(
            f"{typed.quoted(text)} will not do as a factor. Give a number above 0 and no more than {MOST_FACTOR}, "
            "such as 1/2, 0.5 or 2, with three decimal places at most."
        )
    return factor


def read_weapon(text: str, factor: str | None = None) -> tuple[str, Fraction]:
    """Read a listed weapon, or any name with a factor, given apart or after it: "starting handle 1"."""
    text = typed.prose(text, "weapon")
    if factor is None and (match := re.fullmatch(r"(.+?) ([-+−]?[0-9.,¼-¾⅐-⅞][-0-9.,/⁄ ¼-¾⅐-⅞]*)", text)):
        text, factor = match.groups()
    if factor is not None:
        return typed.same(text, NAMES) or typed.name(text, "weapon's name"), read_factor(factor)
    name = typed.pick(text, NAMES, "weapon", "For anything else, add its factor: “starting handle 1”.")
    return name, WEAPONS[name]
