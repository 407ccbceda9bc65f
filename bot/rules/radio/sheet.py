"""A person: the sheet, the wounds, and how both are typed and checked."""

from typing import Any, ClassVar, Literal

from bot.engine import defaults, limits, typed
from bot.engine.dice import Term
from bot.engine.pieces import Exact, Fate, Fighter
from bot.engine.refusal import Refusal
from bot.rules.radio import tables
from bot.rules.radio.tables import MOST_SKILL, UNTRAINED
from bot.rules.radio.weapons import Weapon, check_weapons, read_weapons, written

SKILLS = ("drive", "bail", "gunnery")
FORM = {
    "weapons": "pistol +3, knife",
    "drive": "2",
    "skills": "first aid +2, run +3, leap +1",
    "wounds": "8",
    "gunnery": "1",
    "bail": "1",
    "stunts": "wheelie +3",
}
ON_THEIR_FEET = ("standing", "fleeing")


class Sheet(Exact):
    wounds: int = tables.WOUNDS
    drive: int = UNTRAINED
    bail: int = UNTRAINED
    gunnery: int = UNTRAINED
    weapons: tuple[Weapon, ...] = ()
    stunts: dict[str, int] = {}
    skills: dict[str, int] = {}

    def usable(self) -> dict[str, int]:
        """All that can be rolled as a skill."""
        fixed = {"drive": self.drive, "bail": self.bail, "gunnery": self.gunnery}
        return fixed | {weapon.name: weapon.skill for weapon in self.weapons} | self.stunts | self.skills


class Condition(Exact):
    wounds_taken: int
    piercing_dots: int
    dead: bool


class Person(Fighter):
    """Anyone who takes turns. A gang is one Person, since it rolls and acts as one: its wounds are its pool."""

    BELONGINGS: ClassVar[tuple[str, ...]] = ("heads",)

    sheet: Sheet
    condition: Condition
    vehicle: int = 0
    squad: int = 0  # a henchman's wounds come off its pool
    heads: int = 0  # of a gang
    falling: bool = False
    # With no vehicle. One who has none of these has bailed out, or had their vehicle removed.
    footing: Literal["", "standing", "fleeing", "away", "fallen", "left behind"] = ""
    masked: bool = False  # the GM's own character among the NPCs, whose figures are hidden with theirs

    @property
    def wounds_left(self) -> int:
        return self.sheet.wounds - self.condition.wounds_taken

    @property
    def harm(self) -> int:
        condition = self.condition
        return condition.wounds_taken + condition.piercing_dots + condition.dead

    @property
    def dead(self) -> bool:
        return self.condition.dead

    @property
    def on_foot(self) -> bool:
        return self.footing in ON_THEIR_FEET

    @property
    def fate(self) -> Fate:
        return "away" if self.footing == "away" else super().fate

    @property
    def unlisted_skill(self) -> int:
        """The bonus for what the sheet leaves out: an NPC's one skill, or untrained for anyone else."""
        return UNTRAINED if self.character or self.understudy else self.sheet.drive

    def skill(self, name: str) -> Term:
        """Their bonus in a skill that the rules call for, such as leap, whether or not the sheet lists it."""
        listed = typed.same(name, self.sheet.stunts | self.sheet.skills)
        return name, self.unlisted_skill if listed is None else listed

    def standing(self, pool: int) -> int:
        """How many of a gang are standing with that much of its pool left, rounded up."""
        return -(-pool * self.heads // self.sheet.wounds)

    def fallen(self, rules: Any) -> str:
        if self.dead:
            return "dead"
        if self.wounds_left:
            return ""
        return "beaten" if self.heads else "unconscious"

    def refit(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.set_wounds(min(self.condition.wounds_taken, sheet.wounds))

    def set_wounds(self, taken: int) -> None:
        self.condition.wounds_taken = taken
        self.condition.piercing_dots = min(self.condition.piercing_dots, taken)

    def best_stunt(self) -> Term | None:
        return max(self.sheet.stunts.items(), key=lambda stunt: stunt[1]) if self.sheet.stunts else None


def create() -> Person:
    return Person(sheet=Sheet(), condition=Condition(wounds_taken=0, piercing_dots=0, dead=False))


def edit(person: Person, options: typed.Options, skill: int = UNTRAINED) -> None:
    changes: dict[str, object] = {}
    for option, text in typed.given(options).items():
        if option == "weapons":
            changes[option] = read_weapons(text, skill)
        elif option in ("stunts", "skills"):
            changes[option] = typed.bonuses(text, option, FORM[option])
        else:
            changes[option] = typed.number(text, option)
    person.refit(person.sheet.model_copy(update=changes))
    check(person)


def as_typed(person: Person) -> dict[str, str]:
    sheet = person.sheet
    return {option: str(getattr(sheet, option)) for option in ("wounds", *SKILLS)} | {
        "weapons": ", ".join(map(written, sheet.weapons)) or "none",
        "stunts": defaults.written(sheet.stunts),
        "skills": defaults.written(sheet.skills),
    }


def create_npc(name: str, skill: int, heads: int = 0, **options: str | int | None) -> Person:
    person = create()
    person.name = name
    person.heads = heads
    typed.within(skill, "skill", -MOST_SKILL, MOST_SKILL)
    edit(person, options | dict.fromkeys(SKILLS, skill), skill)
    return person


def check(person: Person) -> None:
    sheet = person.sheet
    condition = person.condition
    if person.heads:
        typed.within(sheet.wounds, "pool", 1, limits.AMOUNT)
    else:
        typed.within(sheet.wounds, "wounds", 1, tables.MOST_WOUNDS)
    check_weapons(sheet.weapons)
    for skill in SKILLS:
        typed.within(getattr(sheet, skill), skill, -MOST_SKILL, MOST_SKILL)
    for option, listed in (("stunts", sheet.stunts), ("skills", sheet.skills)):
        typed.check_names(listed, option)
        for name, bonus in listed.items():
            typed.within(bonus, f"The bonus of {name} in {option}", -MOST_SKILL, MOST_SKILL)
    check_skills(sheet)
    typed.within(condition.wounds_taken, "wounds_taken", 0, sheet.wounds)
    typed.within(condition.piercing_dots, "piercing_dots (one a wound at most)", 0, condition.wounds_taken)


def check_skills(sheet: Sheet) -> None:
    """Refuse a skill that already has a bonus elsewhere on the sheet, since some rolls would ignore it."""
    homes = {skill: skill for skill in SKILLS}
    homes |= {weapon.name: "weapons" for weapon in sheet.weapons} | dict.fromkeys(sheet.stunts, "stunts")
    for name in sheet.skills:
        if home := typed.same(name, homes):
            raise Refusal(f"The bonus of {typed.quoted(name)} is set under {home}. Leave it out of skills.")
