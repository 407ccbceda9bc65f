"""The figures of a scuffle. docs/drones.md says which are the authors' and which are ours."""

from fractions import Fraction

WORST, BEST = -10, 10
COVER_BONUS = 2
MOST_SKILL = 10
MOST_FACTOR = 20
MOST_DENOMINATOR = 1000

WEAPONS = {
    "handbag": Fraction(1, 5),
    "fist": Fraction(1, 3),
    "walking stick": Fraction(1, 3),
    "wine bottle": Fraction(1, 2),
    "truncheon": Fraction(1, 2),
    "umbrella": Fraction(1, 2),
    "rolling pin": Fraction(1, 2),
    "cricket bat": Fraction(1),
    "crowbar": Fraction(1),
    "knife": Fraction(3, 2),
    "sabre": Fraction(2),
    "shotgun": Fraction(5),
}
SPELLINGS = {"saber": "sabre", "fists": "fist"}
SKILLS = {"fist": "boxing", "sabre": "fencing", "shotgun": "shooting"}
