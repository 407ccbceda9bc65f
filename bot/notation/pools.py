"""Dice of one size, with the rules that reroll, explode, keep and count them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.engine.markup import struck
from bot.notation.cup import Cup
from bot.notation.terms import OPERATIONS, Rule, Term, Value

FATE = "F"  # a die with faces of -1, 0 and 1


@dataclass(eq=False)
class Die(Term):
    sides: int
    offset: int
    story: str = ""  # its face, and what was done to it
    rerolled: list[str] = field(default_factory=list)

    def roll(self, cup: Cup) -> None:
        if self.story:
            self.rerolled.append(self.story)
        self.value = cup.throw(1, self.sides).total + self.offset
        self.story = str(self.value)

    def turn_to(self, face: int) -> None:
        self.value = face
        self.story += f" → {face}"

    def working(self) -> str:
        return ", ".join([*map(struck, self.rerolled), self.story])


@dataclass(eq=False)
class Pool(Term):
    count: int
    size: str  # a number, % or F
    rules: list[Rule]
    target: tuple[str, int] | None = None  # count the dice that compare so, instead of adding them
    dice: list[Die] = field(default_factory=list)
    entered: int | None = None  # the GM's total, in place of its dice

    @cached_property
    def sides(self) -> int:
        return {"%": 100, FATE: 3}.get(self.size) or int(self.size)

    @property
    def offset(self) -> int:
        return -2 if self.size == FATE else 0

    @property
    def faces(self) -> range:
        return range(self.offset + 1, self.offset + self.sides + 1)

    @property
    def is_plain(self) -> bool:
        return not (self.rules or self.target or self.size == FATE)

    @property
    def keeps(self) -> int | None:
        """How many dice count towards its total, or None if that depends on what they show."""
        count = self.count
        for rule in self.rules:
            if rule.verb in ("e", "ra") or (rule.verb in ("k", "p") and not rule.goes_by_rank):
                return None
            if rule.verb in ("k", "p"):
                picked = min(rule.choices[0][1], count)
                count = picked if rule.verb == "k" else count - picked
        return count

    def bounds(self) -> tuple[int, float]:
        """No total lies outside these."""
        if self.target:
            return 0, math.inf if self.keeps is None else self.keeps
        if self.keeps is None:
            return -self.count if self.size == FATE else 0, math.inf
        turned_to = [rule.choices[0][1] for rule in self.rules if rule.verb in ("mi", "ma")]
        faces = [self.faces[0], self.faces[-1], *turned_to]
        return self.keeps * min(faces), self.keeps * max(faces)

    def members(self) -> Sequence[Term]:
        return [self] if self.target or self.entered is not None else self.dice

    @property
    def total(self) -> Value:
        if not self.kept:
            return 0
        if self.entered is not None:
            return self.entered
        faces = [die.value for die in self.dice if die.kept]
        if self.target:
            sign, number = self.target
            return sum(OPERATIONS[sign](face, number) for face in faces)
        return sum(faces)

    def roll(self, cup: Cup) -> None:
        self.dice = []
        self.kept = True
        self.entered = cup.given_total(self)
        if self.entered is not None:
            return
        if self.count and (self.is_plain or not cup.dice.entered):
            self.throw_together(cup)
        else:
            for _ in range(self.count):
                self.add_die(cup)
        for rule in self.rules:
            self.follow(rule, cup)

    def throw_together(self, cup: Cup) -> None:
        """Throw them as one roll. For plain dice, one total entered by the GM then stands for them all."""
        sides = self.sides
        roll = cup.throw(self.count, sides)
        offset = self.offset
        self.dice = [Die(sides, offset, str(face + offset), value=face + offset) for face in roll.faces]
        if not roll.faces:
            self.entered = roll.total

    def add_die(self, cup: Cup) -> None:
        self.dice.append(Die(self.sides, self.offset))
        self.dice[-1].roll(cup)

    def explode(self, dice: list[Die], cup: Cup) -> None:
        for die in dice:
            die.story += "!"
            self.add_die(cup)

    def follow(self, rule: Rule, cup: Cup) -> None:
        match rule.verb:
            case "k" | "p":
                rule.sift(self.dice, cup)
            case "ro" | "rr":
                self.reroll(rule, cup)
            case "ra":
                self.explode(rule.pick(self.dice, cup)[:1], cup)
            case "e":
                self.keep_exploding(rule, cup)
            case "mi" | "ma":
                self.clamp(rule, cup)

    def reroll(self, rule: Rule, cup: Cup) -> None:
        """Reroll what the rule picks until it picks nothing, or with `ro` just once."""
        while picked := rule.pick(self.dice, cup):
            for die in picked:
                die.roll(cup)
            if rule.verb == "ro":
                return

    def keep_exploding(self, rule: Rule, cup: Cup) -> None:
        spent: set[Die] = set()
        while picked := [die for die in rule.pick(self.dice, cup) if die not in spent]:
            self.explode(picked, cup)
            spent.update(picked)

    def clamp(self, rule: Rule, cup: Cup) -> None:
        ((_, face),) = rule.choices
        beyond = Rule("k", [("<" if rule.verb == "mi" else ">", face)])
        for die in beyond.pick(self.dice, cup):
            die.turn_to(face)

    def working(self) -> str:
        rules = "".join(map(str, self.rules))
        if self.target:
            sign, number = self.target
            rules += f"t{number}" if sign == ">=" else f"tl{number}"
        shown = ", ".join(map(str, self.dice)) if self.entered is None else f"{self.entered} entered"
        return f"{self.count}d{self.size}{rules} ({shown})"
