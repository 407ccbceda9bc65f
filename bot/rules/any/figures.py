"""The figures on a button: a test's chance and the mean damage, for as many moves as can be worked out quickly."""

import re
from bisect import bisect_left, bisect_right
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from bot.notation.chances import Calculator, Spread, TooHard
from bot.notation.formulas import Formula
from bot.notation.terms import Value, as_comparison
from bot.rules.any import moves, rolling
from bot.rules.any.moves import Move

FEW_STEPS = 800
STEPS_FOR_A_SHEET = 32_000  # one press may need two sheets' figures: those it answers, and the next
STEPS_TO_READ_A_NUMBER = 120
NUMBER = re.compile(r"\d+")


class Scores(NamedTuple):
    order: list[Value]  # every score, lowest first. Empty if they cannot be had quickly
    below: list[float]  # for each, the chance of a lower one
    steps: int


class Mean(NamedTuple):
    amount: float | None
    steps: int


@lru_cache(maxsize=256)
def affordable(texts: tuple[str, ...]) -> set[str]:
    """The names of those of a sheet's moves that get figures: the simplest first, until the steps run out."""
    names = set()
    steps = 0
    for move in sorted(map(moves.outline, texts), key=numbers_in):
        if steps > STEPS_FOR_A_SHEET:
            break
        if move.is_attack or move.healing:
            names.add(move.name)
            steps += steps_for(move)
    return names


def numbers_in(move: Move) -> int:
    return sum(len(NUMBER.findall(formula.text)) for formula in move.formulas)


def steps_for(move: Move) -> int:
    steps = STEPS_TO_READ_A_NUMBER * numbers_in(move)
    if move.test:
        steps += scores(move.test.formula).steps
    if amount := move.damage or move.healing:
        steps += mean(amount).steps
    return steps


@lru_cache(maxsize=2048)
def scores(formula: Formula) -> Scores:
    calculator = Calculator()
    try:
        spread = spread_of_scores(formula, calculator)
    except TooHard:
        spread = {}
    order = sorted(spread)
    return Scores(order, [*accumulate((spread[score] for score in order), initial=0.0)], calculator.steps_taken)


def spread_of_scores(formula: Formula, calculator: Calculator) -> Spread:
    """The chance of each total, or of each margin of a comparison."""
    if not (comparison := as_comparison(formula.term)):
        return calculator.convert(calculator.spread(formula.term), int)
    left = calculator.spread(comparison.left)
    right = calculator.spread(comparison.right)
    calculator.spend(2 * len(left) * len(right))
    return calculator.combine(left, lambda one, other: rolling.margin(comparison.sign, one, other), right)


@lru_cache(maxsize=8192)
def chance(formula: Formula, needs: int, *, criticals: bool = False) -> float | None:
    """The chance of a total, or of a comparison's margin, that meets `needs`."""
    order, below, _ = scores(formula)
    if not order:
        return None
    comparison = as_comparison(formula.term)
    find = bisect_right if comparison and comparison.sign in rolling.STRICT else bisect_left
    passes = 1 - below[find(order, needs)]
    if criticals and rolling.lone_d20(formula):
        (one, total_on_1), (twenty, total_on_20) = naturals(formula)
        passes += twenty * (total_on_20 < needs) - one * (total_on_1 >= needs)
    return min(max(passes, 0), 1)


@lru_cache(maxsize=2048)
def naturals(formula: Formula) -> list[tuple[float, int]]:
    """For a natural 1 and a natural 20: its chance, and the total that it gives."""
    faces = Calculator().spread(formula.pools[0])
    return [(faces.get(face, 0), int(formula.total_if(face))) for face in (1, 20)]


@lru_cache(maxsize=2048)
def mean(formula: Formula) -> Mean:
    """The mean of damage or healing, which is a whole number and never below 0."""
    exact = Calculator(FEW_STEPS)
    if re.search(r"[-/.]|\d[dD][fF]|\b[dD][fF]", formula.text):  # only then can a total need rounding, or raising to 0
        with suppress(TooHard):
            spread = exact.spread(formula.term)
            return Mean(sum(max(int(total), 0) * share for total, share in spread.items()), exact.steps_taken)
    rough = Calculator()
    amount = None
    with suppress(TooHard):  # with so many dice, those make no difference that a button shows
        amount = max(rough.mean(formula.term), 0)
    return Mean(amount, exact.steps_taken + rough.steps_taken)
