"""A skill roll outside an attack: for /check, and for Other in a fight."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from bot.engine import limits, typed
from bot.engine.dice import Term, add_up, chance_at_least
from bot.engine.lines import Line, Working
from bot.engine.refusal import Refusal
from bot.engine.state import Answer, F, State
from bot.engine.story import working

if TYPE_CHECKING:
    from bot.engine.play import Play


@dataclass(slots=True)
class Verdict:
    passed: bool | None  # None for a roll that has nothing to beat
    dice: list[Line]
    total: int | None = None  # of such a roll


@dataclass(frozen=True)
class SkillRoll(Generic[F]):
    """Dice plus a bonus, where higher is better. A game that differs overrides the method concerned."""

    count: int
    sides: int
    needs: int | None = None  # with none, one who is unopposed rolls against the GM's bare dice

    # For the Other form
    CALLED: ClassVar[str] = "Skill"
    ADJUSTMENTS: ClassVar[str] = ""  # examples for its Adjust box, in a game that has one

    def skills(self, fighter: F) -> dict[str, int]:
        """All that is usable as a skill, with its bonus."""
        return dict(getattr(fighter.sheet, "skills", {}))

    def unlisted(self, fighter: F, name: str) -> Term:
        return name or "skill", 0

    def situation(self, state: State[Any], fighter: F) -> list[Term]:
        """The modifiers that a turn's Other adds, and /check does not."""
        return []

    def term(self, fighter: F, text: str) -> Term:
        """Read a skill from the sheet, a bare bonus, any skill with its bonus, or one that the sheet leaves out."""
        if not text:
            return self.unlisted(fighter, text)
        known = {name: (name, bonus) for name, bonus in self.skills(fighter).items()}
        if whole := typed.same(text, known):
            return whole
        if given := re.fullmatch(rf"(.*?) ?({typed.NUMBER})", text):
            return given[1] or "skill", typed.number(given[2], "skill", -limits.MODIFIER, limits.MODIFIER)
        if field := typed.same(text, {name: name for name in type(fighter.sheet).model_fields}):
            raise Refusal(f"{field} is on the sheet, but is no skill in this game. Give its bonus: “{field} +2”.")
        if typed.matching(text, known) or typed.near(text, known):  # a slip must not cost the bonus
            fix = f"For any other, give its bonus: “{text} {self.unlisted(fighter, text)[1]:+}”."
            return typed.pick(text, known, f"skill on {fighter.name}'s sheet", fix)
        return self.unlisted(fighter, text)

    def chance(self, fighter: F, terms: list[Term]) -> float:
        """The chance of passing unopposed."""
        bonus = add_up([*terms, *fighter.gm_terms()])
        if self.needs is not None:
            return chance_at_least(self.count, self.sides, self.needs - bonus)
        # The GM's die taken away is as likely as its opposite face added. A tie is rolled again, so it is left out.
        tie = self.count * (self.sides + 1) - bonus
        wins = chance_at_least(2 * self.count, self.sides, tie + 1)
        loses = 1 - chance_at_least(2 * self.count, self.sides, tie)
        return wins / (wins + loses)

    def attempt(self, play: "Play[Any]", fighter: F, terms: list[Term], why: str = "check") -> Verdict:
        """Roll unopposed. The skill is the first of the terms."""
        if self.needs is None:
            return self.contest(play, fighter, terms, None, ("", 0), why)
        check = play.check(fighter, self.count, self.sides, why, terms)
        return Verdict(check.total >= self.needs, [working(fighter, check)])

    def contest(
        self, play: "Play[Any]", fighter: F, terms: list[Term], foe: F | None, theirs: Term, why: str = "check"
    ) -> Verdict:
        """Roll against someone, or the GM's bare dice. The higher total wins, and on a tie both roll again."""
        dice: list[Line] = []
        while True:
            ours = play.check(fighter, self.count, self.sides, why, terms)
            dice.append(working(fighter, ours))
            if foe:
                check = play.check(foe, self.count, self.sides, why, [theirs])
                total = check.total
                dice.append(working(foe, check, foe.name))
            else:
                roll = play.roll(self.count, self.sides, f"{why}, for the GM")
                total = roll.total
                dice.append(Working(f"the GM {roll}"))
            if ours.total != total:
                return Verdict(ours.total > total, dice)

    def other_terms(self, state: State[Any], fighter: F, skill: str) -> list[Term]:
        return [self.term(fighter, skill), *self.situation(state, fighter)]

    def other_menu(self, state: State[Any], fighter: F) -> dict[str, float]:
        """The skills that the Other form lists, with their chances."""
        return {name: self.chance(fighter, self.other_terms(state, fighter, name)) for name in self.skills(fighter)}

    def other_hint(self, state: State[Any], fighter: F) -> str:
        """What the Other form says of a skill that is typed."""
        unlisted = self.chance(fighter, [self.unlisted(fighter, "unlisted"), *self.situation(state, fighter)])
        return f"One that is not on the sheet has a {unlisted:.0%} chance, unless you give it a bonus or level."

    def other_targets(self, state: State[Any], fighter: F) -> list[F]:
        """Those whom the Other form lets one tick, in a game where Other is aimed."""
        return []

    def read_other(self, state: State[Any], fighter: F, answer: Answer) -> Answer:
        """Refuse an Other that could not be rolled, or return it tidied.

        A secret choice or a plan is rolled on someone else's press, when it would be too late to refuse.
        """
        if answer.adjust:
            raise Refusal("This game's rolls take no adjustment. Give a bonus with the skill, or use /gm modifier.")
        if not answer.skill:
            return answer
        skill = typed.name(answer.skill, "skill")
        self.term(fighter, skill)
        return answer._replace(skill=skill)
