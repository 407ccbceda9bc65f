"""The figures of a fight. docs/who.md says which are the article's and which are our stand-ins."""

from bisect import bisect_right
from typing import Literal, NamedTuple

Class = Literal["strength", "dexterity", "unarmed", "ranged"]

LEVELS = ("I", "II", "III", "IV", "V", "VI", "VII")
LOWEST_SCORES = (1, 3, 6, 10, 15, 21, 28)
MOST_SCORE = 30
MOST_DICE = 30
MOST_SIDES = 100
MOST_DDF = 10

RANGES = ("point-blank", "short", "medium", "long", "extreme")
POINT_BLANK, SHORT, MEDIUM, LONG, EXTREME = range(5)
AVERAGE = 4  # level IV: the difficulty of any test that names none
ATTACK_AP = 3
MOVE_AP = 2
DODGE_AP = 3


def level_of(score: int) -> int:
    return bisect_right(LOWEST_SCORES, score)


def roman(level: int) -> str:
    return LEVELS[level - 1]


def range_name(distance: int) -> str:
    return RANGES[distance] if distance <= EXTREME else "beyond extreme"


class Arm(NamedTuple):
    """A weapon's line in the tables."""

    kind: Class
    dice: int  # as printed, before the article adds one
    ddf: int
    reach: int = POINT_BLANK
    table_a: str = ""
    stuns: bool = False


WEAPONS = {
    "dagger": Arm("dexterity", 2, 0),
    "light sword": Arm("dexterity", 1, -1),
    "short sword": Arm("strength", 2, -1),
    "medium sword": Arm("strength", 3, -2),
    "long sword": Arm("strength", 4, -2),
    "club": Arm("strength", 2, 0),
    "axe": Arm("strength", 3, -1),
    "mace": Arm("strength", 3, -1),
    "spear": Arm("strength", 3, -1),
    "martial kick": Arm("unarmed", 3, 0),
    "martial strike": Arm("unarmed", 2, 0),
    "kick": Arm("unarmed", 2, 0),
    "punch": Arm("unarmed", 1, 0),
    "bow": Arm("ranged", 3, -1, LONG),
    "pistol": Arm("ranged", 0, -3, MEDIUM, "projectile"),
    "rifle": Arm("ranged", 0, -3, EXTREME, "projectile"),
    "laser": Arm("ranged", 0, -4, EXTREME, "projectile"),
    "blaster": Arm("ranged", 0, -3, LONG, "energy"),
    "stunner": Arm("ranged", 5, -3, MEDIUM, stuns=True),
}
OWN_WEAPON = Arm("ranged", 0, 0, EXTREME)  # what a table's own weapon is, in whatever it leaves unsaid

# Damage dice for each face of 1d6.
TABLE_A = {"projectile": (2, 2, 4, 4, 4, 6), "energy": (4, 4, 6, 6, 6, 8)}

# Dice stopped, and DEX levels lost.
SUITS = {"plate": (4, 3), "chain": (3, 2), "leather": (1, 0), "spacesuit": (2, 3)}
SHIELDS = {"metal shield": (3, 1), "wood shield": (2, 0)}
SUIT_SKILL = 3  # Environmental Suit Operation at this level wins back one level of a spacesuit's penalty
