"""Dice that a sheet holds, and that are rolled again and again with no one there to be refused.

So a formula is checked when it is typed: rolling it cannot fail, and is quick.
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from bot.engine import typed
from bot.engine.dice import Dice
from bot.engine.markup import figure, plain
from bot.engine.refusal import Refusal
from bot.notation.cup import Cup
from bot.notation.grammar import Grammar
from bot.notation.pools import Pool
from bot.notation.reading import check_nesting, roll_twice
from bot.notation.terms import Number, Operation, Rule, Term, Value, as_comparison

LONGEST = 160
LONGEST_WORKING = 70
MOST_TERMS = 12  # dice, numbers and brackets
MOST_RULES = 3
DICE_TO_A_ROLL = 5  # so many more dice take as long as another roll does
THROWN_AGAIN = 4  # a die that explodes or is rerolled takes as long as so many more
LARGEST = 1000  # of a die or a number
NO_DICE = Dice()
CLOSING_WORDS = re.compile(r"( [^\W\d_]+(-[^\W\d_]+)*)+")


class TermCup(Cup):
    """Takes one of the GM's entered numbers for each term of dice: the total of those that it keeps."""

    def given_total(self, pool: Pool) -> int | None:
        if not self.dice.entered:
            return None
        roll = self.dice.take_entered(pool.count, pool.sides, self.why, self.by, *pool.bounds())
        return roll.total if roll else None


@dataclass
class LoadedCup(Cup):
    """Gives every term of dice the same total."""

    total: int = 0

    def given_total(self, pool: Pool) -> int:
        """The same total, whatever the pool."""
        return self.total


@dataclass(frozen=True, eq=False)
class Formula:
    """Its text is parsed on first use, since a fight may hold a thousand formulas and roll only two."""

    text: str

    @cached_property
    def term(self) -> Term:
        """The parsed text, which holds its latest roll. Words after a term are its label, and never a comment."""
        grammar = Grammar(self.text)
        term = grammar.comparison()
        if rest := self.text[grammar.at :]:
            if not CLOSING_WORDS.fullmatch(rest):
                raise Refusal(f"I cannot read {typed.quoted(rest.strip())} as part of the dice.")
            assert grammar.last
            grammar.label(grammar.last, rest.strip())
        if grammar.edge:
            roll_twice(grammar)
        return term

    @cached_property
    def terms(self) -> list[Term]:
        return list(self.term.walk())

    @cached_property
    def pools(self) -> list[Pool]:
        return [term for term in self.terms if isinstance(term, Pool)]

    @property
    def labels(self) -> list[str]:
        """Such as “fire”."""
        return [label for term in self.terms if term.label for label in re.findall(r"\[(.*?)\]", term.label)]

    @cached_property
    def size(self) -> int:
        """How many dice terms, numbers and brackets it is written with."""
        return sum(not isinstance(term, Operation) for term in self.terms)

    def forget(self) -> None:
        """Drop what was parsed. A thousand parsed formulas make each full garbage collection stall a press."""
        for parsed in ("term", "terms", "pools"):
            vars(self).pop(parsed, None)

    def roll(self, dice: Dice, why: str, by: int = 0) -> Value:
        dice.spend(self.weight // DICE_TO_A_ROLL, why)
        self.term.roll(TermCup(dice, why, by))
        return self.term.total

    def total_if(self, total: int) -> Value:
        """What it comes to if each term of dice totals that. With 0, it is the part that is not dice."""
        self.term.roll(LoadedCup(NO_DICE, "", total=total))
        return self.term.total

    def working(self) -> str:
        """Its latest roll, as “2d6 (3, 4) + 1 = 8”."""
        working = str(self.term)
        if not self.pools or as_comparison(self.term):
            return working
        if len(plain(working)) > LONGEST_WORKING:
            working = self.text
        elif isinstance(self.term, Pool) and self.term.count == len(self.term.dice or [0]) == 1:
            return working
        return f"{working} = {figure(int(self.term.total))}"

    @cached_property
    def weight(self) -> int:
        """Its dice, counting for more those that may be thrown again."""
        return round(sum(pool.count * (1 + THROWN_AGAIN * share_set_off(pool, "e", "rr", "ro")) for pool in self.pools))


@lru_cache(maxsize=4096)
def stored(text: str) -> Formula:
    """The formula for a text that `read` has accepted before."""
    return Formula(text)


@lru_cache(maxsize=4096)
def read(text: str) -> Formula:
    """Read cleaned text whole, as one roll, or refuse it."""
    if not 0 < len(text) <= LONGEST:
        raise Refusal(f"Dice take from 1 to {LONGEST} characters.")
    check_nesting(text)
    formula = stored(text)
    if formula.size > MOST_TERMS:
        raise Refusal(
            f"{typed.quoted(text)} has too many parts: the limit is {MOST_TERMS}. "
            "Add its numbers up, and gather like dice together."
        )
    for term in formula.terms:
        check(term)
    formula.total_if(0)  # refuses a division by zero
    return formula


def check(term: Term) -> None:
    match term:
        case Number() if term.amount > LARGEST or len(term.text) > 6:
            raise Refusal(f"{typed.quoted(term.text)} is too large or too long. Use numbers up to {LARGEST:,}.")
        case Operation(sign="/" | "//" | "%") if any(isinstance(each, Pool) for each in term.right.walk()):
            raise Refusal("Dividing by dice could divide by zero. Divide by a number.")
        case Pool():
            check_pool(term)


def check_pool(pool: Pool) -> None:
    choices = [number for rule in pool.rules for _, number in rule.choices]
    if not pool.count:
        raise Refusal("That rolls no dice. Roll at least one, or give a number.")
    if max([pool.sides, *choices]) > LARGEST:
        raise Refusal(f"That die is too large. Use up to {LARGEST:,} sides.")
    if len(choices) > MOST_RULES:
        raise Refusal(f"Those dice have too many rules. Use up to {MOST_RULES}.")
    if share_set_off(pool, "e", "rr") > 0.5:
        raise Refusal("Those dice could go on for too long. Explode or reroll on half their faces at most.")


def share_set_off(pool: Pool, *verbs: str) -> float:
    """At most this share of a pool's dice set off its rules of those kinds."""
    return sum(share_picked(rule, pool.faces) for rule in pool.rules if rule.verb in verbs)


def share_picked(rule: Rule, faces: range) -> float:
    """At most this share of a die's faces set the rule off. Whatever it shows, one die is always the highest."""
    picked = 0
    for how, number in rule.choices:
        below = len(range(faces.start, min(number, faces.stop)))
        above = len(range(max(number + 1, faces.start), faces.stop))
        picked += {"<": below, ">": above, "": 1}.get(how, len(faces))
    return picked / len(faces)
