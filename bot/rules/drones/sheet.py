"""A Drone: the sheet, the damage, and how both are typed and checked."""

from fractions import Fraction
from typing import ClassVar

from pydantic import BaseModel, Field

from bot.engine import typed
from bot.engine.dice import Term
from bot.engine.pieces import Exact, Fate, Fighter
from bot.engine.skills import SkillRoll
from bot.rules.drones.tables import BEST, MOST_SKILL, SKILLS, SPELLINGS, WEAPONS, WORST


class HouseRules(BaseModel):
    out_at: int = Field(default=-7, ge=WORST, le=BEST - 1, description="The Vim at or below which a fighter is out")


class Sheet(Exact):
    vim: int = 0
    appearance: int = 0
    skills: dict[str, int] = {}


class Condition(Exact):
    vim: int
    appearance: int
    serious: bool


class Drone(Fighter):
    BELONGINGS: ClassVar[tuple[str, ...]] = ("weapon", "factor")

    sheet: Sheet
    condition: Condition
    weapon: str = "fist"
    factor: Fraction = WEAPONS["fist"]
    gone: str = ""  # "yielded" or "fled"
    aim: int = 0  # whom they chose to strike this round
    fleeing: bool = False
    caught: bool = False  # lost an exchange this round

    @property
    def fate(self) -> Fate:
        if self.gone:
            return "away" if self.gone == "fled" else "surrendered"
        return super().fate

    @property
    def armed(self) -> str:
        return f"{self.weapon} ×{self.factor}"

    @property
    def points_down(self) -> int:
        return self.sheet.vim - self.condition.vim

    @property
    def harm(self) -> int:
        vim_lost = self.points_down or int(self.floored)
        return vim_lost + self.sheet.appearance - self.condition.appearance

    @property
    def floored(self) -> bool:
        """Whether they are hurt though their Vim cannot show it, being the worst there is even when full."""
        return self.condition.serious and self.sheet.vim == WORST

    def fallen(self, rules: HouseRules) -> str:
        """Why they cannot fight, if so. However feeble, no one is out until hurt."""
        return "out cold" if self.condition.vim <= rules.out_at and (self.points_down or self.floored) else ""

    def refit(self, sheet: Sheet) -> None:
        self.condition.vim = max(sheet.vim - self.points_down, WORST)
        self.condition.appearance = max(self.condition.appearance + sheet.appearance - self.sheet.appearance, WORST)
        self.sheet = sheet

    def skill(self) -> list[Term]:
        """The best skill that goes with the weapon in hand, if there is one."""
        if not self.sheet.skills:
            return []
        names = (typed.loose(self.weapon), SKILLS.get(self.weapon))
        known = [(name, bonus) for name, bonus in self.sheet.skills.items() if usual_spelling(name) in names]
        return [max(known, key=lambda skill: skill[1])] if known else []


def usual_spelling(skill: str) -> str:
    loose = typed.loose(skill)
    return SPELLINGS.get(loose, loose)


class OpposedRoll(SkillRoll[Drone]):
    def skills(self, fighter: Drone) -> dict[str, int]:
        return fighter.sheet.skills | {"vim": fighter.condition.vim, "appearance": fighter.condition.appearance}


SKILL_ROLL = OpposedRoll(1, 10)


def create() -> Drone:
    return Drone(sheet=Sheet(), condition=Condition(vim=0, appearance=0, serious=False))


def edit(drone: Drone, options: typed.Options) -> None:
    changes = {
        option: typed.bonuses(text, option, "boxing +1") if option == "skills" else typed.number(text, option)
        for option, text in typed.given(options).items()
    }
    drone.refit(drone.sheet.model_copy(update=changes))
    check(drone)


def check(drone: Drone) -> None:
    sheet = drone.sheet
    condition = drone.condition
    typed.within(sheet.vim, "vim", WORST, BEST)
    typed.within(sheet.appearance, "appearance", WORST, BEST)
    typed.check_names(sheet.skills, "skills")
    for skill, bonus in sheet.skills.items():
        typed.within(bonus, f"The bonus of {skill} in skills", -MOST_SKILL, MOST_SKILL)
    typed.within(condition.vim, "Current vim", WORST, sheet.vim)
    typed.within(condition.appearance, "Current appearance", WORST, sheet.appearance)
