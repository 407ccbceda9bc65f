"""Rolling a test. A comparison goes by its margin: how far the roll is on the good side of what it needs."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.engine import typed
from bot.engine.dice import Dice, Term, add_up, show_terms
from bot.engine.markup import figure
from bot.engine.refusal import Refusal
from bot.notation.formulas import Formula
from bot.notation.pools import Pool
from bot.notation.terms import Operation, Value, as_comparison
from bot.rules.any import formulas

STRICT = ("<", ">", "!=")  # a margin of 0 fails these
EDGES = {"adv": "adv", "advantage": "adv", "dis": "dis", "disadv": "dis", "disadvantage": "dis"}
ADJUSTMENTS = "adv, dis, +2 or -1d4"


class Adjustment(NamedTuple):
    edge: str = ""  # adv or dis
    amount: Formula | None = None


@lru_cache(maxsize=64)
def read_adjustment(text: str) -> Adjustment:
    """Read `adv`, `dis`, a signed amount, or one of each."""
    words = typed.signs(typed.clean(text)).lower().replace(",", " ").split()
    edges = [EDGES[word] for word in words if word in EDGES]
    amount = " ".join(word for word in words if word not in EDGES)
    if len(edges) > 1 or (amount and amount[0] not in "+-"):
        raise Refusal(f"I cannot read the adjustment {typed.quoted(text)}. Type {ADJUSTMENTS}.")
    return Adjustment("".join(edges), formulas.amount(amount, formulas.MOST_DICE_EACH // 3) if amount else None)


def margin(sign: str, left: Value, right: Value) -> Value:
    above = left - right
    if sign in ("=", "=="):
        return min(above, -above)
    if sign == "!=":
        return max(above, -above)
    return above if sign[0] == ">" else -above


def lone_d20(formula: Formula) -> Pool | None:
    """The d20 that can be a natural 1 or 20: the test's only die, or the only one that it keeps."""
    if len(formula.pools) != 1:
        return None
    (pool,) = formula.pools
    return pool if pool.sides == 20 and pool.keeps == 1 and not pool.target else None


@dataclass(slots=True)
class Result:
    """A test that has been rolled, before anyone's conditions."""

    score: Value  # its total, or the margin of its comparison
    comparison: Operation | None
    natural: int  # what its lone d20 shows, or 0
    working: str
    terms: list[Term]  # from an adjustment

    def passes(self, terms: list[Term], needs: int = 0) -> bool:
        """Whether its comparison holds, or with none, whether its total meets `needs`."""
        total = self.total(terms)
        if not self.comparison:
            return total >= needs
        return total > 0 if self.comparison.sign in STRICT else total >= 0

    def total(self, terms: list[Term]) -> Value:
        return self.score + add_up(self.terms) + add_up(terms)

    def shown(self, terms: list[Term]) -> str:
        if not (extras := show_terms([*self.terms, *terms])):
            return self.working
        if self.comparison:
            return f"{self.working}, with {extras}"
        return f"{self.working}, {extras} = {figure(int(self.total(terms)))}"


def roll(formula: Formula, dice: Dice, why: str, by: int) -> Result:
    score: Value = int(formula.roll(dice, why, by))
    if comparison := as_comparison(formula.term):
        score = margin(comparison.sign, comparison.left.total, comparison.right.total)
    d20 = lone_d20(formula)
    return Result(score, comparison, int(d20.total) if d20 else 0, formula.working(), [])


def roll_adjusted(formula: Formula, adjust: str, dice: Dice, why: str, by: int) -> Result:
    result = roll(formula, dice, why, by)
    adjustment = read_adjustment(adjust)
    if adjustment.edge:
        worse, better = sorted([result, roll(formula, dice, why, by)], key=lambda each: each.score)
        result, other = (better, worse) if adjustment.edge == "adv" else (worse, better)
        result.working += f" ({adjustment.edge}, in place of {other.working})"
    if amount := adjustment.amount:
        total = int(amount.roll(dice, "adjustment", by))
        result.terms.append((f"from {amount.text[1:].strip()}" if amount.pools else "adjustment", total))
    return result
