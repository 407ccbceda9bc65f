"""Weapons, and how a list of them is typed."""

import re

from pydantic import Field

from bot.engine import typed
from bot.engine.markup import signed
from bot.engine.pieces import Exact
from bot.engine.refusal import Refusal
from bot.rules.radio import tables
from bot.rules.radio.tables import MOST_SKILL, UNTRAINED, Kind

ENTRY = re.compile(
    rf"(?P<name>.+?)(?:[ :]+(?P<damage>[0-9]+) (?P<kind>{'|'.join(tables.KINDS)}))?[ :]*(?P<skill>{typed.NUMBER})?",
    re.IGNORECASE | re.ASCII,
)
# The mark follows the figures, on either side of the skill. Before them, it is part of the name.
MELEE = re.compile(rf"(?<=\S)[ :]+melee(?=[ :]*(?:{typed.NUMBER})?$)", re.IGNORECASE)
SKILL_FIRST = re.compile(r"( [-+−–][0-9]+)( [0-9]+ [a-zA-Z]+)$")  # as a sheet shows it: ray gun +2 (4 area)
# What would be lost if it were taken for part of a name: a bonus, a stray sign, or another weapon's damage.
FIGURES = re.compile(rf"(^| )- ?\d|\+ ?\d|[-+*/]$|\d ({'|'.join(tables.KINDS)})\b", re.IGNORECASE)
OWN = "For one of your own, give its damage and kind (clubbing, piercing or area): “ray gun 4 area”."


class Weapon(Exact):
    name: str
    damage: int
    kind: Kind
    skill: int = UNTRAINED
    melee: bool = Field(default=False, exclude_if=lambda marked: not marked)

    @property
    def is_hand_weapon(self) -> bool:
        return self.melee or self.name.casefold() in tables.HAND_WEAPONS

    @property
    def shoots(self) -> bool:
        return self is not RAM and not self.is_hand_weapon

    @property
    def figures(self) -> str:
        """Such as "3 piercing melee"."""
        return f"{self.damage} {self.kind}{' melee' if self.melee else ''}"


RAM = Weapon(name="ram", damage=tables.RAM_DAMAGE, kind="clubbing")
FIST = Weapon(name="fist", damage=tables.WEAPONS["fist"][0], kind=tables.WEAPONS["fist"][1])


def read_weapons(text: str, skill: int | None) -> tuple[Weapon, ...]:
    """Read a typed list of weapons. With no `skill` they are mounted, and whoever fires them uses gunnery."""
    weapons = tuple(read_weapon(entry, skill) for entry in typed.entries(text, "weapons"))
    check_weapons(weapons, repeats=skill is None)
    return weapons


def read_weapon(entry: str, skill: int | None) -> Weapon:
    text, marked = without_melee(typed.unbracketed(entry))
    text = SKILL_FIRST.sub(r"\2\1", text) or entry
    match = ENTRY.fullmatch(typed.signs(text))
    assert match  # the name alone takes anything
    if FIGURES.search(match["name"]):
        raise Refusal(
            f"{typed.quoted(entry)} has more figures or signs than one weapon takes. "
            "Give one bonus at most, and put a comma between weapons: “pistol +3, ray gun 4 area +2”."
        )
    if match["skill"] and skill is None:
        raise Refusal(
            f"The last number in {typed.quoted(entry)} is unclear: mounted weapons use gunnery, not a skill of "
            "their own. List a weapon twice for two, or give damage and kind: “gun 2 piercing”."
        )
    name = text[: match.end("name")]
    if match["damage"]:
        damage = typed.number(match["damage"], "damage")
        kind = tables.KINDS[match["kind"].lower()]
    else:
        name = listed_weapon(name)
        damage, kind = tables.WEAPONS[name]
        if marked and name not in tables.HAND_WEAPONS:
            raise Refusal(
                f"The {name} shoots, so it cannot be marked melee. For a hand weapon of your own, give its damage "
                "and kind: “cargo hook 3 piercing melee”."
            )
    bonus = typed.number(match["skill"], "A weapon's skill") if match["skill"] else skill
    melee = marked and name.casefold() not in tables.HAND_WEAPONS
    return Weapon(name=name, damage=damage, kind=kind, skill=bonus or 0, melee=melee)


def without_melee(text: str) -> tuple[str, bool]:
    """The entry less its `melee` mark, and whether it had one."""
    if mark := MELEE.search(typed.signs(text)):
        return text[: mark.start()] + text[mark.end() :], True
    return text, False


def listed_weapon(text: str) -> str:
    """The listed weapon that begins with this text. A later word will not do: a “gun” need not be a machine gun."""
    name = typed.word(text, tables.WEAPONS, "weapon", OWN)
    if not typed.loose(name).startswith(typed.loose(text)):
        raise Refusal(f"There is no weapon called {typed.quoted(text)}. Did you mean {name}? {OWN}")
    return name


def written(weapon: Weapon) -> str:
    """The weapon as it would be typed."""
    if tables.WEAPONS.get(weapon.name) == (weapon.damage, weapon.kind) and not weapon.melee:
        return f"{weapon.name} {signed(weapon.skill)}"
    return f"{weapon.name} {weapon.figures} {signed(weapon.skill)}"


def check_weapons(weapons: tuple[Weapon, ...], *, repeats: bool = False) -> None:
    typed.check_names((weapon.name for weapon in weapons), "weapons", repeats=repeats)
    for weapon in weapons:
        typed.within(weapon.damage, f"The damage of {weapon.name}", 1, tables.MOST_DAMAGE)
        typed.within(weapon.skill, f"The skill of {weapon.name}", -MOST_SKILL, MOST_SKILL)
