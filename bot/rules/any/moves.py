"""Reading a move: `Name: [test] [for DICE | heals DICE] [, rider]…`. Its dice are left to the grammar of /roll."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from bot.engine import limits, typed
from bot.engine.refusal import Refusal
from bot.notation.formulas import Formula, stored
from bot.notation.terms import as_comparison
from bot.rules.any import formulas
from bot.rules.any.formulas import MOST_DICE, MOST_DICE_EACH, RULE_WORDS

LONGEST = 300
MOST_CONDITIONS = 3
MOST_PARTS = 10  # one more than a test, an effect, a save, its conditions and the three other riders
EXAMPLE = "Write a move like “Sword: d20+5 vs AC for 1d8+3” or “Pistol: d100 <= 45 for 1d10”."
RIDERS = "After a comma can come “DEX 13 halves”, “Dodge avoids”, “and prone”, “ignores armour”, “limited” or “area”."
WORD = r"[^\W\d_]+(?:['’-][^\W\d_]+)*"
WORDS = rf"{WORD}(?: {WORD})*"
# Text that holds one of these says what a move does, and is no name.
UNNAMED = re.compile(r"(?<![^\W\d])d[\d%]|^(?:for|heals|and) | (?:for|heals) $| to hit\b| (?:avoids|halves)\b", re.I)
WHOLE_MOVE = re.compile(r"(?i)^heals? |^for | (?:for|heals|vs\.?) | to hit\b")  # in brackets, and not only its damage
NAME_AND_BRACKETS = re.compile(r"([^()]+)\((.+)\)( ?,.*)?")
EFFECT = re.compile(r"(?i)(for|heals) (.+)")
VERSUS = re.compile(rf"(?i)(.+?) vs\.? ({WORDS}|[0-9]{{1,3}})")
SAVE = re.compile(rf"(?i)({WORDS})(?: ([0-9]{{1,3}}))? (halves|avoids)")
CONDITION = re.compile(rf"(?i)({WORD}(?: (?!for\b){WORD})?)(?:(?: for)? ([0-9]+)(?: (?:turn|round)s?)?)?")
BETWEEN_PARTS = r",| (?=(?:and|for|heals) (?!\d+ (?:turn|round)s?\b))"
DICE_AHEAD = r"(?=[\d(]|d[\d%])"
# Other ways to say a thing, each with our own. They are applied in this order.
SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), ours)
    for pattern, ours in {
        r" (?:versus|v\.?) ": " vs ",
        r"^([-+]) ?(\d+) (?=to hit\b|vs\b)": r"d20\1\2 ",
        r"^([^,]*d20[^,a-z]*) to hit\b": r"\1 vs AC",
        r"^(\d+) ?%(?=$|,| [a-z])": r"d100 <= \1",
        r"^(1?d(?:100|%) ?<=? ?\d+) ?%(?=$|,| [a-z])": r"\1",
        rf"^((?:(?!\b(?:for|heals) )[^,()])+(?: vs\.? [^,\d]+|[<>]=? ?\d+ ?)), ?{DICE_AHEAD}": r"\1 for ",
        rf"\bheals?(?: for)? {DICE_AHEAD}": "heals ",
        r" plus (?=\d|d\d)": " + ",
        rf"^{DICE_AHEAD}(?=(?:(?! (?:for|heals|vs)\b)[^,<>=])+ (?:damage|dmg)\b)": "for ",
        r"(\d\)?(?: [^\W\d]+)?) (?:damage|dmg)(?= ?[,+]| and |$)": r"\1",
    }.items()
]


class Test(NamedTuple):
    formula: Formula
    versus: str = ""  # the target's stat that the total must meet, or a number

    @property
    def compares(self) -> bool:
        return as_comparison(self.formula.term) is not None


class Save(NamedTuple):
    name: str  # of the target's stat or move
    needs: int | None  # with none, it goes by the comparison in the target's own move
    halves: bool


class Condition(NamedTuple):
    name: str
    turns: int


@dataclass
class Move:
    """Moves are cached by their text, so one is never changed once it has been read."""

    name: str
    text: str = ""
    test: Test | None = None
    damage: Formula | None = None
    healing: Formula | None = None
    save: Save | None = None
    conditions: list[Condition] = field(default_factory=list)
    ignores_armour: bool = False
    limited: bool = False
    area: bool = False

    @property
    def is_attack(self) -> bool:
        return bool(self.damage or self.conditions) and not self.healing

    @property
    def formulas(self) -> list[Formula]:
        return [each for each in (self.test.formula if self.test else None, self.damage, self.healing) if each]


@lru_cache(maxsize=4096)
def name_and_rest(text: str) -> tuple[str, str]:
    """Find a move's name without reading its dice. `Axe (d8)` is `Axe: for d8`. With no name, the first is empty."""
    name, colon, rest = text.partition(":")
    if colon:
        return name.strip(), rest.strip()
    short = NAME_AND_BRACKETS.fullmatch(text)
    if not short or UNNAMED.search(short[1]):
        return "", text
    name, inside, riders = short.groups("")
    return name.strip(), inside + riders if WHOLE_MOVE.search(inside) else f"for {inside}{riders}"


@lru_cache(maxsize=4096)
def read(text: str) -> Move:
    """Read a typed move whole, or refuse it with the cause and an example."""
    text = typed.prose(text, "move", LONGEST)
    name, _ = name_and_rest(text)
    try:
        if not name or ";" in text:
            raise Refusal("A move is a name, a colon, and what it does.")
        typed.name(name)
        move = outline(text)
        check_dice(move)
        check(move)
    except Refusal as refusal:
        raise Refusal(f"I cannot use the move {typed.quoted(text)}. {refusal} {EXAMPLE}") from None
    return move


@lru_cache(maxsize=4096)
def outline(text: str) -> Move:
    """Find a move's parts, leaving its dice unread until they are used. For a move on a sheet, that is enough."""
    name, rest = name_and_rest(text)
    move = Move(name, text)
    parts = parts_of(rest)
    if len(parts) > MOST_PARTS:
        raise Refusal("It has too many parts. Give each rider once.")
    for index, part in enumerate(parts):
        if effect := EFFECT.fullmatch(part):
            read_effect(move, effect[1].lower(), effect[2])
        elif not read_rider(move, part):
            if index:
                raise Refusal(f"I cannot read {typed.quoted(part)}. {RIDERS}")
            move.test = read_test(part)
    return move


def parts_of(text: str) -> list[str]:
    """Cut what follows a move's name into its test, its effect and its riders, in our own spelling."""
    text = typed.signs(text).replace("≤", "<=").replace("≥", ">=").removesuffix(".")
    for pattern, ours in SPELLINGS:
        if pattern.search(text):  # far quicker than a `sub` that finds nothing
            text = pattern.sub(ours, text)
    return formulas.split(text, BETWEEN_PARTS)


def read_test(text: str) -> Test:
    found = VERSUS.fullmatch(text)
    return Test(stored(found[1]), found[2]) if found else Test(stored(text))


def read_effect(move: Move, verb: str, dice: str) -> None:
    if move.damage or move.healing:
        raise Refusal("A move has one “for” or one “heals”. Join dice with +.")
    if verb == "for":
        move.damage = stored(dice)
    else:
        move.healing = stored(dice)


def read_rider(move: Move, text: str) -> bool:
    """Add a rider to the move. False if the text is none."""
    has_and = text.lower().startswith("and ")
    rider = text[len("and ") :] if has_and else text
    if rider.lower() in ("ignores armour", "ignores armor"):
        move.ignores_armour = True
    elif rider.lower() == "limited":
        move.limited = True
    elif rider.lower() == "area":
        move.area = True
    elif save := SAVE.fullmatch(rider):
        if move.save:
            raise Refusal("A move has one save.")
        move.save = Save(save[1], int(save[2]) if save[2] else None, save[3].lower() == "halves")
    elif has_and:
        move.conditions.append(read_condition(rider))
    else:
        return False
    return True


def read_condition(text: str) -> Condition:
    found = CONDITION.fullmatch(text)
    if not found or (RULE_WORDS.search(found[1]) and found[1].lower() != "on fire"):
        raise Refusal(f"{typed.quoted(text)} is no condition. Give its name, and any turns: “and stunned 2”.")
    turns = typed.number(found[2], "A condition's turns", 1, limits.ROUNDS) if found[2] else 0
    return Condition(found[1].lower(), turns)


def check_dice(move: Move) -> None:
    if move.test:
        check_test(move.test)
    if amount := move.damage or move.healing:
        formulas.amount(amount.text, MOST_DICE, labelled=True)


def check_test(test: Test) -> None:
    formula = formulas.read(test.formula.text, MOST_DICE_EACH, labelled=True)
    if labels := formula.labels:
        raise Refusal(f"I cannot read {typed.quoted(labels[0])} as part of the dice. Damage comes after “for”.")
    if not formula.pools:
        raise Refusal(f"The test {typed.quoted(formula.text)} has no dice. Give them, as in “d20+7” or “d100 <= 60”.")
    comparison = as_comparison(formula.term)
    if comparison and (test.versus or as_comparison(comparison.left)):
        raise Refusal("A test makes one comparison, by a sign or by “vs”.")
    if re.search(r"(?i) (?:or|adv|dis|with|area|limited|ignores|halves|avoids)\b", test.versus):
        raise Refusal(f"After “vs” comes the name of one stat, not {typed.quoted(test.versus)}.")


def check(move: Move) -> None:
    """Refuse parts that make no sense together."""
    test = move.test
    has_effect = move.is_attack or move.healing
    if test and has_effect and not (test.compares or test.versus):
        raise Refusal(f"{typed.quoted(test.formula.text)} has nothing to beat. Add “vs AC”, or a comparison.")
    if move.healing and (move.save or move.ignores_armour or (test and test.versus)):
        raise Refusal("Healing meets no “vs”, save or armour. Its test may be a comparison, such as “d100 <= 60”.")
    if not move.damage and (move.ignores_armour or (move.save and move.save.halves)):
        raise Refusal("“halves” and “ignores armour” need damage. For a condition alone, the save is “avoids”.")
    if not has_effect and (move.save or move.area or not test):
        raise Refusal("It does nothing. Add “for” or “heals” and its dice, or a condition such as “and prone”.")
    if len(move.conditions) > MOST_CONDITIONS:
        raise Refusal(f"A move gives at most {MOST_CONDITIONS} conditions.")
    for condition in move.conditions:
        typed.name(condition.name, "condition")
    if move.save and re.search(r"(?i)\bdc\b|(?:^| )save$", move.save.name):
        raise Refusal(f"Name only the stat or move that saves, not {typed.quoted(move.save.name)}: “DEX 13 halves”.")
