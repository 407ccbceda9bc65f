"""The exact chance of each total of a roll, where that takes little work."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from itertools import accumulate, pairwise
from math import comb, prod

from bot.notation.pools import Pool
from bot.notation.terms import OPERATIONS, ROUNDINGS, Brackets, Number, Operation, Rounded, Rule, Signed, Term, Value

Spread = dict[Value, float]  # each total, and its chance

MOST_STEPS = 4000  # for one roll: under a millisecond
SETTING_OUT = 30  # steps that any piece of work costs, however small
FRACTION_STEPS = 12  # a step costs this much more with fractions than with whole numbers
NEGLIGIBLE = 1e-5  # where a run of explosions is cut off


class TooHard(Exception):
    """The chances would take too long, or the dice have rules that are not worked out here."""


class Calculator:
    """Works chances out, and gives up once it has taken so many steps."""

    def __init__(self, steps: int = MOST_STEPS) -> None:
        self.most_steps = steps
        self.steps_taken = 0

    def spend(self, steps: int, setting_out: int = SETTING_OUT) -> None:
        if self.steps_taken + steps + setting_out > self.most_steps:
            raise TooHard
        self.steps_taken += steps + setting_out

    def spread(self, term: Term) -> Spread:
        match term:
            case Number():
                return {term.amount: 1}
            case Signed():
                return self.combine({0: 1}, OPERATIONS[term.sign], self.spread(term.term))
            case Rounded():
                return self.convert(self.spread(term.term), ROUNDINGS[term.way])
            case Operation():
                return self.combine(self.spread(term.left), OPERATIONS[term.sign], self.spread(term.right))
            case Brackets():
                return self.of_brackets(term)
            case Pool():
                return self.of_pool(term)
        raise TooHard

    def mean(self, term: Term) -> float:
        """The mean total. That of plain or exploding dice, and of their sums, needs no spread."""
        match term:
            case Pool() if term.is_plain:
                return term.count * (term.sides + 1) / 2
            case Pool(rules=[Rule(verb="e") as rule], target=None):
                picked = self.picked_faces(rule, dict.fromkeys(term.faces, 1))
                return term.count * sum(term.faces) / (term.sides - len(picked))
            case Operation(sign="+" | "-" | "*"):
                return float(OPERATIONS[term.sign](self.mean(term.left), self.mean(term.right)))
        return sum(total * chance for total, chance in self.spread(term).items())

    def combine(self, left: Spread, operation: Callable[[Value, Value], Value], right: Spread) -> Spread:
        has_fractions = Fraction in (operation, type(next(iter(left))), type(next(iter(right))))
        self.spend(len(left) * len(right) * (FRACTION_STEPS if has_fractions else 1))
        spread: Spread = defaultdict(float)
        for one, chance in left.items():
            for other, other_chance in right.items():
                spread[operation(one, other)] += chance * other_chance
        return spread

    def convert(self, spread: Spread, conversion: Callable[[Value], Value]) -> Spread:
        return self.combine(spread, lambda total, _: conversion(total), {0: 1})

    def of_brackets(self, brackets: Brackets) -> Spread:
        rules = "".join(map(str, brackets.rules))
        if rules and not (brackets.is_set and rules in ("kh1", "kl1")):
            raise TooHard
        spreads = [self.spread(term) for term in brackets.terms] or [{0: 1}]
        if rules:
            return self.highest(spreads, lowest_instead=rules == "kl1")
        return reduce(lambda one, other: self.combine(one, OPERATIONS["+"], other), spreads)

    def highest(self, spreads: list[Spread], *, lowest_instead: bool) -> Spread:
        """The spread of the highest of several totals. It is at most a number just when all of them are."""
        self.spend(3 * len(spreads) * sum(map(len, spreads)))
        totals = sorted({total for spread in spreads for total in spread}, reverse=lowest_instead)
        at_most = [accumulate([spread.get(total, 0) for total in totals]) for spread in spreads]
        all_at_most = [0, *map(prod, zip(*at_most, strict=True))]
        return {total: upto - below for total, (below, upto) in zip(totals, pairwise(all_at_most), strict=True)}

    def of_pool(self, pool: Pool) -> Spread:
        """Rules for single dice may come first, and then one that keeps or drops. Exploding stands alone."""
        self.spend(pool.sides)
        die: Spread = dict.fromkeys(pool.faces, 1 / pool.sides)
        rules = pool.rules
        if [rule.verb for rule in rules] == ["e"]:
            return self.sum_of(pool.count, self.exploding(pool, die))
        sifts = bool(rules) and rules[-1].verb in ("k", "p") and rules[-1].goes_by_rank
        for rule in rules[:-1] if sifts else rules:
            die = self.after(rule, die, pool)
        if sifts:
            return self.kept(pool, die)
        return self.sum_of(pool.count, self.convert(die, lambda face: worth(pool, face)))

    def sum_of(self, count: int, die: Spread) -> Spread:
        self.spend(count * len(die))
        total = die
        for _ in range(count - 1):
            total = self.combine(total, OPERATIONS["+"], die)
        return total

    def after(self, rule: Rule, die: Spread, pool: Pool) -> Spread:
        """One die, once it has been rerolled or turned."""
        if rule.verb in ("mi", "ma"):
            return self.combine(die, max if rule.verb == "mi" else min, {rule.choices[0][1]: 1})
        if rule.verb not in ("ro", "rr"):
            raise TooHard
        picked = self.picked_faces(rule, die)
        fresh = set(pool.faces)
        if rule.verb == "rr":
            fresh -= self.picked_faces(rule, dict.fromkeys(fresh, 1))
        rerolled = sum(die[face] for face in picked)
        spread = {face: chance for face, chance in die.items() if face not in picked}
        return spread | {face: spread.get(face, 0) + rerolled / len(fresh) for face in fresh}

    def picked_faces(self, rule: Rule, die: Spread) -> set[Value]:
        if any(how in ("h", "l") for how, _ in rule.choices):
            raise TooHard
        self.spend(3 * len(die) * len(rule.choices))
        return {face for face in die for how, number in rule.choices if OPERATIONS[how or "="](face, number)}

    def exploding(self, pool: Pool, die: Spread) -> Spread:
        """One die, with all those that it sets off."""
        picked = self.picked_faces(pool.rules[0], die)
        stops = self.convert({face: die[face] for face in die.keys() - picked}, lambda face: worth(pool, face))
        if not picked:
            return stops
        goes_on = self.convert({face: die[face] for face in picked}, lambda face: worth(pool, face))
        spread: Spread = defaultdict(float)
        so_far: Spread = {0: 1}
        while sum(so_far.values()) > NEGLIGIBLE:
            for total, chance in self.combine(so_far, OPERATIONS["+"], stops).items():
                spread[total] += chance
            so_far = self.combine(so_far, OPERATIONS["+"], goes_on)
        return spread

    def kept(self, pool: Pool, die: Spread) -> Spread:
        """Go through the faces, those kept first, and at each ask how many of the remaining dice show it."""
        rule = pool.rules[-1]
        keeps = pool.keeps or 0
        faces = sorted(die, reverse=(rule.verb == "k") == (rule.choices[0][0] == "h"))
        spread: Spread = defaultdict(float)
        unfinished: dict[tuple[int, Value], float] = {(0, 0): 1}  # by how many dice are placed, and their total
        chance_left = 1.0
        for face in faces:
            self.spend(6 * len(unfinished) * keeps, setting_out=0)
            shows = 1 if face == faces[-1] else die[face] / chance_left
            chance_left -= die[face]
            before = unfinished
            unfinished = defaultdict(float)
            for (placed, total), chance in before.items():
                rest = pool.count - placed
                too_few = [comb(rest, n) * shows**n * (1 - shows) ** (rest - n) for n in range(keeps - placed)]
                for n, share in enumerate(too_few):
                    unfinished[placed + n, total + n * worth(pool, face)] += chance * share
                spread[total + (keeps - placed) * worth(pool, face)] += chance * (1 - sum(too_few))
        return spread


def worth(pool: Pool, face: Value) -> Value:
    """What a die adds to its pool: its face, or 1 or 0 where dice are counted."""
    return int(OPERATIONS[pool.target[0]](face, pool.target[1])) if pool.target else face
