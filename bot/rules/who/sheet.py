"""A character: scores, gear and the two endurance tracks, and what armour does to them."""

from functools import cached_property
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from bot.engine.pieces import COVER, Exact, Fate, Fighter
from bot.rules.who import tables
from bot.rules.who.tables import Arm, Class, level_of

Text = str  # the sheet has a field called `str`


class HouseRules(BaseModel):
    inact_save: int = Field(default=12, ge=0, le=60, description="INACT SAVE: at or below it, a hit forces an END save")
    unc_thresh: int = Field(
        default=6, ge=0, le=60, description="UNC THRESH: at or below it, a character is unconscious"
    )
    ranged_die: bool = Field(default=True, description="Ranged weapons gain a die, as contact weapons do")
    ranged_adds: bool = Field(
        default=False, description="Ranged weapons add skill level at point-blank and short range"
    )


class Throw(Exact):
    count: int
    sides: int = 6
    add: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{f'{self.add:+}' if self.add else ''}"


class Weapon(Exact):
    """A weapon on a sheet. Whatever is None here comes from the tables."""

    name: str
    level: int = 1
    dice: Throw | None = None
    ddf: int | None = None
    kind: Class | None = None
    reach: int | None = None

    @cached_property
    def arm(self) -> Arm:
        """Its figures: those in the tables, with whatever was typed in their place."""
        arm = tables.WEAPONS.get(self.name, tables.OWN_WEAPON)
        if self.ddf is None and self.kind is None and self.reach is None:
            return arm
        kind = self.kind or arm.kind
        reach = self.reach if self.reach is not None else arm.reach if kind == arm.kind else tables.EXTREME
        ddf = arm.ddf if self.ddf is None else self.ddf
        return arm._replace(kind=kind, ddf=ddf, reach=reach if kind == "ranged" else tables.POINT_BLANK)


class Protection(Exact):
    name: str
    dice: Throw
    penalty: int


PUNCH = Weapon(name="punch")


class Agility(NamedTuple):
    """DEX once armour has had its say."""

    penalty: int
    level: int
    score: int
    ap: int


class Sheet(Exact):
    str: int = 10
    end: int = 10
    dex: int = 10
    weapons: tuple[Weapon, ...] = ()
    armour: Protection | None = None
    shield: Protection | None = None
    suit: int = 1
    skills: dict[Text, int] = {}

    @cached_property
    def agility(self) -> Agility:
        penalty = sum(worn.penalty for worn in (self.armour, self.shield) if worn)
        if self.armour and self.armour.name == "spacesuit" and self.armour.penalty and self.suit >= tables.SUIT_SKILL:
            penalty -= 1
        level = level_of(self.dex) - penalty
        score = tables.LOWEST_SCORES[max(level, 1) - 1] if penalty else self.dex
        return Agility(penalty, max(level, 1), score, max(4 + score // 3 - max(1 - level, 0), 0))

    @cached_property
    def attacks(self) -> dict[Text, Weapon]:
        """Their weapons by name, as listed, with the punch last: everyone has one."""
        found = {weapon.name: weapon for weapon in self.weapons}
        found["punch"] = found.pop("punch", PUNCH)
        return found

    def skill(self, weapon: Weapon) -> int:
        return weapon.level if weapon.arm.kind == "strength" else max(weapon.level - self.agility.penalty, 1)


class Condition(Exact):
    max_op_end: int
    curr_op_end: int
    unconscious: bool
    dead: bool = False


class Character(Fighter):
    sheet: Sheet
    condition: Condition
    position: int = 0
    spent: int = 0  # AP, since the start of their own last turn
    attacked: bool = False  # this turn
    fled: bool = False

    @property
    def fate(self) -> Fate:
        return "away" if self.fled else super().fate

    @property
    def full(self) -> int:
        return 2 * self.sheet.end

    @property
    def ap(self) -> int:
        return max(self.sheet.agility.ap - self.spent, 0)

    @property
    def dying(self) -> bool:
        return self.condition.max_op_end <= 0

    @property
    def dead(self) -> bool:
        return self.condition.dead or self.dying

    @property
    def harm(self) -> int:
        now = self.condition
        return 2 * self.full - now.max_op_end - now.curr_op_end + now.unconscious + now.dead

    def fallen(self, rules: Any) -> str:
        now = self.condition
        return "dead" if now.dead else "dying" if now.max_op_end <= 0 else "unconscious" if now.unconscious else ""

    def refit(self, sheet: Sheet) -> None:
        gain = 2 * sheet.end - self.full
        self.sheet = sheet
        self.condition.max_op_end += gain
        self.condition.curr_op_end += gain

    def move_to(self, position: int) -> None:
        if position != self.position:
            self.position = position
            self.lapse(COVER)

    def inact_save(self, rules: HouseRules) -> int:
        return min(rules.inact_save, self.full // 2)

    def unc_thresh(self, rules: HouseRules) -> int:
        return min(rules.unc_thresh, self.full // 4)

    def cost(self, ap: int) -> int:
        """What an action of that many AP costs them. One who has fewer in all buys it with all of them."""
        return min(ap, self.sheet.agility.ap)

    def affords(self, ap: int) -> bool:
        return 0 < self.cost(ap) <= self.ap


def create() -> Character:
    return Character(sheet=Sheet(), condition=Condition(max_op_end=20, curr_op_end=20, unconscious=False))
