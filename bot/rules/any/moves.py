"""Reading a move: `Name: [test] [for DICE | heals DICE] [, rider]…`. Its dice are left to the grammar of /roll."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from bot.engine import limits, typed
from bot.engine.refusal import Refusal
from bot.notation.formulas import Formula
from bot.notation.terms import as_comparison
from bot.rules.any import formulas
from bot.rules.any.formulas import MOST_DICE, MOST_DICE_EACH, RULE_WORDS

LONGEST = 160
MOST_CONDITIONS = 3
EXAMPLE = "Write a move like “Sword: d20+5 vs AC for 1d8+3” or “Pistol: d100 <= 45 for 1d10”."
RIDERS = "After a comma can come “DEX 13 halves”, “Dodge avoids”, “and prone”, “ignores armour”, “limited” or “area”."
WORD = r"[^\W\d_]+(?:['’-][^\W\d_]+)*"
WORDS = rf"{WORD}(?: {WORD})*"
# Text that holds one of these says what a move does, and is no name.
UNNAMED = re.compile(r"(?<![^\W\d])d[\d%]|^(?:for|heals|and) | (?:for|heals) $| to hit\b| (?:avoids|halves)\b", re.I)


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


@lru_cache(maxsize=4096)
def name_and_rest(text: str) -> tuple[str, str]:
    """Find a move's name without reading its dice. `Axe (d8)` is `Axe: for d8`. With no name, the first is empty."""
    name, colon, rest = text.partition(":")
    if colon:
        return name.strip(), rest.strip()
    short = re.fullmatch(r"([^()]+)\((.+)\)( ?,.*)?", text)
    if short and not UNNAMED.search(short[1]):
        return short[1].strip(), f"for {short[2]}{short[3] or ''}"
    return "", text


@lru_cache(maxsize=4096)
def read(text: str) -> Move:
    """Read a move whole, or refuse it with the cause and an example."""
    text = typed.prose(text, "move", LONGEST)
    name, rest = name_and_rest(text)
    try:
        if not name or ";" in text:
            raise Refusal("A move is a name, a colon, and what it does.")
        move = Move(typed.name(name, "name"), text)
        read_parts(move, parts_of(rest))
        check(move)
    except Refusal as refusal:
        cause = str(refusal).partition(" Try 2d6+3")[0]  # the example of /roll is no help here
        raise Refusal(f"I cannot use the move {typed.quoted(text)}. {cause} {EXAMPLE}") from None
    return move


@lru_cache(maxsize=4096)
def parts_of(text: str) -> tuple[str, ...]:
    """Cut what follows a move's name into its test, its effect and its riders. `+5 to hit, 1d8` is spelt out first."""
    text = typed.signs(text).replace("≤", "<=").replace("≥", ">=").removesuffix(".")
    text = re.sub(r"(?i)^([-+]) ?(\d+) to hit\b", r"d20\1\2 vs AC", text)
    text = re.sub(r"(?i)^(d20[-+]\d+ vs AC) ?, ?(?=[\d(]|d[\d%])", r"\1 for ", text)
    return tuple(formulas.split(text, r",| (?=(?:and|for|heals) (?!\d+ turns?\b))"))


def suits_autopilot(text: str) -> bool:
    """Whether a move deals damage and is not limited. Its dice are not read, which would take far longer."""
    parts = [part.lower().removeprefix("and ") for part in parts_of(name_and_rest(text)[1])]
    return "limited" not in parts and any(part.startswith("for ") for part in parts)


def read_parts(move: Move, parts: tuple[str, ...]) -> None:
    for index, part in enumerate(parts):
        if effect := re.fullmatch(r"(?i)(for|heals) (.+)", part):
            read_effect(move, effect[1].lower(), effect[2])
        elif not read_rider(move, part):
            if index:
                raise Refusal(f"I cannot read {typed.quoted(part)}. {RIDERS}")
            move.test = read_test(part)


def read_test(text: str) -> Test:
    found = re.fullmatch(rf"(?i)(.+?) vs\.? ({WORDS}|[0-9]{{1,3}})", text)
    test = Test(formulas.read(found[1] if found else text, MOST_DICE_EACH), found[2] if found else "")
    comparison = as_comparison(test.formula.term)
    if not test.formula.pools:
        raise Refusal(f"The test {typed.quoted(text)} has no dice.")
    if comparison and (test.versus or as_comparison(comparison.left)):
        raise Refusal("A test makes one comparison, by a sign or by “vs”.")
    if re.search(r"(?i) (?:or|adv|dis|with|area|limited|ignores|halves|avoids)\b", test.versus):
        raise Refusal(f"After “vs” comes the name of one stat, not {typed.quoted(test.versus)}.")
    return test


def read_effect(move: Move, verb: str, dice: str) -> None:
    if move.damage or move.healing:
        raise Refusal("A move has one “for” or one “heals”. Join dice with +.")
    formula = formulas.amount(dice, MOST_DICE, labelled=True)
    if verb == "for":
        move.damage = formula
    else:
        move.healing = formula


def read_rider(move: Move, text: str) -> bool:
    """False if the text is no rider."""
    rider = re.sub("(?i)^and ", "", text)
    if rider.lower() in ("ignores armour", "ignores armor"):
        move.ignores_armour = True
    elif rider.lower() == "limited":
        move.limited = True
    elif rider.lower() == "area":
        move.area = True
    elif save := re.fullmatch(rf"(?i)({WORDS})(?: ([0-9]{{1,3}}))? (halves|avoids)", rider):
        if move.save:
            raise Refusal("A move has one save.")
        if re.search(r"(?i)(?:^|\b)dc\b|^save$|. save$", save[1]):
            raise Refusal(f"Name only the stat or move that saves, not {typed.quoted(save[1])}: “DEX 13 halves”.")
        move.save = Save(save[1], int(save[2]) if save[2] else None, save[3].lower() == "halves")
    elif rider != text:
        move.conditions.append(read_condition(rider))
    else:
        return False
    return True


def read_condition(text: str) -> Condition:
    found = re.fullmatch(rf"(?i)({WORD}(?: (?!for\b){WORD})?)(?:(?: for)? ([0-9]+)(?: turns?)?)?", text)
    if not found or RULE_WORDS.search(found[1]):
        raise Refusal(f"{typed.quoted(text)} is no condition. Give its name, and any turns: “and stunned 2”.")
    turns = typed.number(found[2], "A condition's turns", 1, limits.ROUNDS) if found[2] else 0
    return Condition(typed.name(found[1], "condition").lower(), turns)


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
