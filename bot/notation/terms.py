"""The parts of a roll. Each can be rolled, and then gives its value and shows its working."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from bot.engine.markup import plain, struck
from bot.engine.refusal import Refusal
from bot.notation.cup import EXAMPLE, Cup

Value = int | Fraction
OPERATIONS: dict[str, Callable[[Any, Any], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
COMPARISONS = ("==", "=", "!=", "<", "<=", ">", ">=")
ROUNDINGS: dict[str, Callable[[Any], int]] = {"floor": math.floor, "ceil": math.ceil}


@dataclass(eq=False, kw_only=True)
class Term:
    """What all parts have. It is no abstract class, since those make every `isinstance` several times slower."""

    label: str = ""
    value: Value = 0
    kept: bool = True

    def roll(self, cup: Cup) -> None:
        raise NotImplementedError

    def working(self) -> str:
        raise NotImplementedError

    def members(self) -> Sequence["Term"]:
        """What keeping and dropping choose among, when this stands in brackets."""
        return [self]

    def parts(self) -> Sequence["Term"]:
        """The terms that it is written with."""
        return []

    def walk(self) -> Iterator["Term"]:
        """Itself and every term inside it, in the order written."""
        yield self
        for part in self.parts():
            yield from part.walk()

    @property
    def total(self) -> Value:
        return self.value if self.kept else 0

    def __str__(self) -> str:
        text = f"{self.working()} {self.label}" if self.label else self.working()
        return text if self.kept else struck(plain(text))


@dataclass(eq=False)
class Number(Term):
    text: str

    def roll(self, cup: Cup) -> None:
        self.value = self.amount
        self.kept = True

    @property
    def amount(self) -> Value:
        return int(self.text) if self.text.isdecimal() else Fraction(self.text)

    def working(self) -> str:
        return self.text


@dataclass(eq=False)
class Signed(Term):
    sign: str
    term: Term

    def roll(self, cup: Cup) -> None:
        self.term.roll(cup)
        self.value = OPERATIONS[self.sign](0, self.term.total)
        self.kept = True

    def parts(self) -> Sequence[Term]:
        return [self.term]

    def working(self) -> str:
        return f"{self.sign}{self.term}"


@dataclass(eq=False)
class Rounded(Term):
    way: str  # floor or ceil
    term: Term

    def roll(self, cup: Cup) -> None:
        self.term.roll(cup)
        self.value = ROUNDINGS[self.way](self.term.total)
        self.kept = True

    def parts(self) -> Sequence[Term]:
        return [self.term]

    def working(self) -> str:
        return f"{self.way}{self.term}"


@dataclass(eq=False)
class Operation(Term):
    left: Term
    sign: str
    right: Term

    def roll(self, cup: Cup) -> None:
        self.left.roll(cup)
        self.right.roll(cup)
        self.kept = True
        try:
            self.value = OPERATIONS[self.sign](self.left.total, self.right.total)
        except ZeroDivisionError:
            raise Refusal(f"I cannot divide by zero. {EXAMPLE}") from None

    def parts(self) -> Sequence[Term]:
        return [self.left, self.right]

    def working(self) -> str:
        sign = "==" if self.sign == "=" else self.sign  # or it would read as a total
        return f"{self.left} {sign} {self.right}"


@dataclass
class Rule:
    """What is done to some of the dice, such as kh3. A repeated verb, as in kh1kl1, takes all that any choice picks."""

    verb: str
    choices: list[tuple[str, int]] = field(default_factory=list)  # how: h, l, <, >, or nothing for that very face

    @property
    def goes_by_rank(self) -> bool:
        """Whether it picks so many of the highest or of the lowest, and nothing else."""
        return len(self.choices) == 1 and self.choices[0][0] in ("h", "l")

    def pick(self, among: Sequence[Term], cup: Cup) -> list[Any]:
        """Those still kept that it applies to."""
        cup.look(len(among) * len(self.choices))
        totals = {each: each.total for each in among if each.kept}
        picked: list[Term] = []
        for how, number in self.choices:
            if how in ("h", "l"):
                picked += sorted(totals, key=totals.__getitem__, reverse=how == "h")[:number]
            else:
                picked += [each for each, total in totals.items() if OPERATIONS[how or "="](total, number)]
        return list(dict.fromkeys(picked))

    def sift(self, among: Sequence[Term], cup: Cup) -> None:
        """Keep what it picks, or with the verb p drop it."""
        picked = set(self.pick(among, cup))
        for each in picked if self.verb == "p" else set(among) - picked:
            each.kept = False

    def __str__(self) -> str:
        return "".join(f"{self.verb}{how}{number}" for how, number in self.choices)


@dataclass(eq=False)
class Brackets(Term):
    """One term, or with commas a set of them."""

    terms: list[Term]
    is_set: bool
    rules: list[Rule]

    def members(self) -> Sequence[Term]:
        return self.terms if self.is_set else self.terms[0].members()

    def parts(self) -> Sequence[Term]:
        return self.terms

    @property
    def total(self) -> Value:
        return sum(each.total for each in self.terms) if self.kept else 0

    def roll(self, cup: Cup) -> None:
        self.kept = True
        for each in self.terms:
            each.roll(cup)
        for rule in self.rules:
            rule.sift(self.members(), cup)

    def working(self) -> str:
        return f"({', '.join(map(str, self.terms))}){''.join(map(str, self.rules))}"


def as_comparison(term: Term) -> Operation | None:
    """The term's outermost comparison, if that is what it is, in brackets or not."""
    while isinstance(term, Brackets) and not (term.is_set or term.rules):
        term = term.terms[0]
    return term if isinstance(term, Operation) and term.sign in COMPARISONS else None
