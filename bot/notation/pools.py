"""Dice of one size, with the rules that reroll, explode, keep and count them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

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

    @property
    def sides(self) -> int:
        return {"%": 100, FATE: 3}.get(self.size) or int(self.size)

    def members(self) -> Sequence[Term]:
        return [self] if self.target else self.dice

    @property
    def total(self) -> Value:
        faces = [die.value for die in self.dice if die.kept and self.kept]
        if self.target:
            sign, number = self.target
            return sum(OPERATIONS[sign](face, number) for face in faces)
        return sum(faces)

    def roll(self, cup: Cup) -> None:
        self.dice, self.kept = [], True
        if self.count and not (self.rules or self.target or self.size == FATE):
            self.throw_together(cup)
            return
        for _ in range(self.count):
            self.add(cup)
        for rule in self.rules:
            self.follow(rule, cup)

    def throw_together(self, cup: Cup) -> None:
        """As the rules do, so that one total entered by the GM stands for them all."""
        roll = cup.throw(self.count, self.sides)
        stories = [(face, str(face)) for face in roll.faces] or [(roll.total, f"{roll.total} entered")]
        self.dice = [Die(self.sides, 0, story, value=value) for value, story in stories]

    def add(self, cup: Cup) -> None:
        self.dice.append(Die(self.sides, -2 if self.size == FATE else 0))
        self.dice[-1].roll(cup)

    def explode(self, dice: list[Die], cup: Cup) -> None:
        for die in dice:
            die.story += "!"
            self.add(cup)

    def follow(self, rule: Rule, cup: Cup) -> None:
        match rule.verb:
            case "k" | "p":
                rule.sift(self.dice, cup)
            case "ro":
                for die in rule.pick(self.dice, cup):
                    die.roll(cup)
            case "rr":
                while picked := rule.pick(self.dice, cup):
                    for die in picked:
                        die.roll(cup)
            case "ra":
                self.explode(rule.pick(self.dice, cup)[:1], cup)
            case "e":
                spent: set[Die] = set()
                while picked := [die for die in rule.pick(self.dice, cup) if die not in spent]:
                    self.explode(picked, cup)
                    spent.update(picked)
            case "mi" | "ma":
                ((_, face),) = rule.choices
                for die in Rule("k", [("<" if rule.verb == "mi" else ">", face)]).pick(self.dice, cup):
                    die.turn_to(face)

    def working(self) -> str:
        rules = "".join(map(str, self.rules))
        if self.target:
            sign, number = self.target
            rules += f"t{number}" if sign == ">=" else f"tl{number}"
        return f"{self.count}d{self.size}{rules} ({', '.join(map(str, self.dice))})"
