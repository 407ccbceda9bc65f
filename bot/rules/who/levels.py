"""A test of one level against another: 2d6, at or under a number. Checks and Other are such tests."""

import re
from dataclasses import dataclass

from bot.engine import typed
from bot.engine.dice import Check, Term, add_up, chance_at_least, check, show_terms
from bot.engine.lines import Working
from bot.engine.skills import SkillRoll, Verdict
from bot.rules.who.gear import LEVEL, read_level, read_name
from bot.rules.who.sheet import Character
from bot.rules.who.state import WhoPlay
from bot.rules.who.tables import AVERAGE, level_of

AVERAGE_TASK = ("difficulty", -AVERAGE)
SCORES = {"strength": "str", "endurance": "end", "dexterity": "dex"}


@dataclass(slots=True)
class Test:
    who: Character
    check: Check
    foe: Character | None = None  # whose figures have a part in what it needs

    @property
    def passed(self) -> bool:
        return self.check.roll.total <= needs(self.check.terms)

    def working(self, lead: str = "", *, in_full: bool = False) -> Working:
        """The test in small print. A hidden fight leaves players their own dice, and withholds what they needed."""
        dice = f"{lead} {self.check.roll}".strip()
        text = f"{dice}, needs {needs(self.check.terms)}"
        if in_full:
            text += " or less"
        if in_full and self.who.character:
            text += f" (7 {show_terms(self.check.terms)})"
        return Working(text, (self.who, self.foe or self.who), dice if self.who.character else "")


def needs(terms: list[Term]) -> int:
    """The highest roll that passes. A 2 always does, and a 12 never."""
    return min(max(7 + add_up(terms), 2), 11)


def chance(terms: list[Term]) -> float:
    return 1 - chance_at_least(2, 6, needs(terms) + 1)


def save(play: WhoPlay, who: Character, why: str, terms: list[Term], foe: Character | None = None) -> Test:
    """A test that no one chooses to make, and that the GM's modifiers leave alone."""
    return Test(who, check(play.roll(2, 6, why, who.id), terms), foe)


class LevelTest(SkillRoll[Character]):
    def skills(self, fighter: Character) -> dict[str, int]:
        sheet = fighter.sheet
        scores = {"str": level_of(sheet.str), "end": level_of(sheet.end), "dex": sheet.agility.level}
        return sheet.skills | scores | {name: sheet.skill(weapon) for name, weapon in sheet.attacks.items()}

    def unlisted(self, fighter: Character, name: str) -> Term:
        return (name, 1) if name else ("skill", AVERAGE)

    def term(self, fighter: Character, text: str) -> Term:
        """A skill from the sheet, a bare level, any skill with its level, or one that the sheet leaves out."""
        if not text:
            return self.unlisted(fighter, text)
        known = {name: (name, level) for name, level in self.skills(fighter).items()}
        if whole := typed.same(typed.same(text, SCORES) or text, known):
            return whole
        if given := re.fullmatch(f"(.*?){LEVEL}", f" {text}", re.IGNORECASE | re.ASCII):
            name = read_name(given[1].strip(), text, "medicine VI") or "skill"
            return name, read_level(given[2], name)
        if bonus := re.search(r"[-+] ?[0-9]+$", typed.signs(text)):
            return "skill", read_level(bonus[0], "skill")
        learnt = known.keys() - SCORES.values()
        if typed.matching(text, known) or typed.near(text, learnt):  # a slip must not cost the level
            fix = f"For any other, give its level: “{text} I”."
            return typed.pick(text, known, f"skill on {fighter.name}'s sheet", fix)
        return self.unlisted(fighter, text)

    def chance(self, fighter: Character, terms: list[Term]) -> float:
        return chance([*terms, AVERAGE_TASK, *fighter.gm_terms()])

    def attempt(self, play: WhoPlay, fighter: Character, terms: list[Term], why: str = "check") -> Verdict:
        return self.contest(play, fighter, terms, None, ("", AVERAGE), why)

    def contest(
        self,
        play: WhoPlay,
        fighter: Character,
        terms: list[Term],
        foe: Character | None,
        theirs: Term,
        why: str = "check",
    ) -> Verdict:
        """Test a skill with the opponent's level as its difficulty. The opponent does not roll."""
        skill, level = theirs
        difficulty = f"{foe.name}'s {skill}" if foe else "difficulty"
        test = Test(fighter, play.check(fighter, 2, 6, why, [*terms, (difficulty, -level)]), foe)
        return Verdict(test.passed, [test.working(in_full=True)])


SKILL_ROLL = LevelTest(2, 6)
