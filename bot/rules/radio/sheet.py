"""A person: the sheet, the wounds, and how both are typed and checked."""

import re
from typing import Any

from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.engine.state import Exact, Fighter
from bot.rules.radio import tables
from bot.rules.radio.tables import MOST_SKILL, UNTRAINED, Kind

SKILLS = ("drive", "bail", "gunnery")
WEAPON = re.compile(
    rf"(?P<name>.+?)(?:[ :]+(?P<damage>[0-9]+) (?P<kind>{'|'.join(tables.KINDS)}))?[ :]*(?P<skill>{typed.NUMBER})?",
    re.IGNORECASE | re.ASCII,
)
SKILL_FIRST = re.compile(r"( [-+−–][0-9]+)( [0-9]+ [a-zA-Z]+)$")  # as a sheet shows it: ray gun +2 (4 area)


class Weapon(Exact):
    name: str
    damage: int
    kind: Kind
    skill: int = UNTRAINED


class Sheet(Exact):
    wounds: int = tables.WOUNDS
    drive: int = UNTRAINED
    bail: int = UNTRAINED
    gunnery: int = UNTRAINED
    weapons: tuple[Weapon, ...] = ()
    stunts: dict[str, int] = {}


class Condition(Exact):
    wounds_taken: int
    piercing_dots: int
    dead: bool


class Person(Fighter):
    sheet: Sheet
    condition: Condition
    vehicle: int = 0
    squad: int = 0  # a henchman's wounds come off its pool
    falling: bool = False

    @property
    def wounds_left(self) -> int:
        return self.sheet.wounds - self.condition.wounds_taken

    @property
    def harm(self) -> int:
        return self.condition.wounds_taken + self.condition.piercing_dots + self.condition.dead

    @property
    def dead(self) -> bool:
        return self.condition.dead

    @property
    def unlisted_skill(self) -> int:
        """An NPC's one skill covers everything. Anyone else is untrained in what the sheet leaves out."""
        return UNTRAINED if self.character or self.understudy else self.sheet.drive

    def fallen(self, rules: Any) -> str:
        return "dead" if self.dead else "" if self.wounds_left else "unconscious"

    def refit(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.set_wounds(min(self.condition.wounds_taken, sheet.wounds))

    def set_wounds(self, taken: int) -> None:
        self.condition.wounds_taken = taken
        self.condition.piercing_dots = min(self.condition.piercing_dots, taken)

    def best_stunt(self) -> tuple[str, int] | None:
        return max(self.sheet.stunts.items(), key=lambda stunt: stunt[1]) if self.sheet.stunts else None


def create() -> Person:
    return Person(sheet=Sheet(), condition=Condition(wounds_taken=0, piercing_dots=0, dead=False))


def edit(person: Person, options: typed.Options, skill: int = UNTRAINED) -> None:
    changes: dict[str, object] = {}
    for option, text in typed.given(options).items():
        if option == "weapons":
            changes[option] = read_weapons(text, skill)
        elif option == "stunts":
            changes[option] = typed.bonuses(text, "stunts", "wheelie +3")
        else:
            changes[option] = typed.number(text, option)
    person.refit(person.sheet.model_copy(update=changes))
    check(person)


def create_npc(name: str, skill: int, wounds: int | None, weapons: str | None) -> Person:
    person = create()
    person.name = name
    typed.within(skill, "skill", -MOST_SKILL, MOST_SKILL)
    edit(person, {"wounds": wounds, "weapons": weapons, **dict.fromkeys(SKILLS, skill)}, skill)
    return person


def read_weapons(text: str, skill: int | None) -> tuple[Weapon, ...]:
    """With no `skill` they are mounted, and whoever fires them uses gunnery."""
    weapons = []
    for entry in typed.entries(text, "weapons"):
        match = WEAPON.fullmatch(SKILL_FIRST.sub(r"\2\1", typed.unbracketed(entry)) or entry)
        assert match  # the name alone takes anything
        if match["damage"]:
            name, damage, kind = match["name"], typed.number(match["damage"], "damage"), match["kind"].lower()
        else:
            fix = "For one of your own, give its damage and kind (clubbing, piercing or area): “ray gun 4 area”."
            name = typed.word(match["name"], tables.WEAPONS, "weapon", fix)
            damage, kind = tables.WEAPONS[name]
        if match["skill"] and skill is None:
            raise Refusal(
                f"The last number in {typed.quoted(entry)} is unclear: mounted weapons use gunnery, not a skill of "
                "their own. List a weapon twice for two, or give damage and kind: “gun 2 piercing”."
            )
        bonus = typed.number(match["skill"], "A weapon's skill") if match["skill"] else skill
        weapons.append(Weapon(name=name, damage=damage, kind=kind, skill=bonus or 0))
    check_weapons(tuple(weapons), repeats=skill is None)
    return tuple(weapons)


def check_weapons(weapons: tuple[Weapon, ...], *, repeats: bool = False) -> None:
    typed.check_names((weapon.name for weapon in weapons), "weapons", repeats=repeats)
    for weapon in weapons:
        typed.within(weapon.damage, f"The damage of {weapon.name}", 1, tables.MOST_DAMAGE)
        typed.within(weapon.skill, f"The skill of {weapon.name}", -MOST_SKILL, MOST_SKILL)


def check(person: Person) -> None:
    sheet, condition = person.sheet, person.condition
    typed.within(sheet.wounds, "wounds", 1, tables.MOST_WOUNDS)
    check_weapons(sheet.weapons)
    typed.check_names(sheet.stunts, "stunts")
    for skill in SKILLS:
        typed.within(getattr(sheet, skill), skill, -MOST_SKILL, MOST_SKILL)
    for stunt, bonus in sheet.stunts.items():
        typed.within(bonus, f"The bonus of {stunt} in stunts", -MOST_SKILL, MOST_SKILL)
    typed.within(condition.wounds_taken, "wounds_taken", 0, sheet.wounds)
    typed.within(condition.piercing_dots, "piercing_dots (one a wound at most)", 0, condition.wounds_taken)
