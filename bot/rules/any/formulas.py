"""What a sheet asks of its dice, beyond their being dice."""

import re

from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.notation import formulas
from bot.notation.formulas import Formula
from bot.notation.terms import as_comparison

MOST_DICE = 60  # in damage, healing or hit points, which are rolled once
MOST_DICE_EACH = 30  # in a test, armour or initiative, which may be rolled for everyone in the fight
# As a damage type or a condition, each of these would pass for a rule that is not applied.
RULE_WORDS = re.compile(
    r"\b(?:and|or|if|on|to|for|vs|per|each|all|area|blast|limited|ignores?|armou?r|heals?|healing|half|halves|avoids?"
    r"|saves?|dc|hits?|miss|crit|critical|damage|dmg|adv|dis|advantage|disadvantage|turns?|rounds?|recharge)\b",
    re.IGNORECASE,
)


def read(text: str, most_dice: int, *, labelled: bool = False) -> Formula:
    """With `labelled`, each term may have one word of damage type."""
    formula = formulas.read(text)
    if formula.weight > most_dice:
        raise Refusal(
            f"{typed.quoted(text)} has too many dice. The limit here is {most_dice}, "
            f"or {most_dice // 3} that are kept, counted, rerolled or exploded."
        )
    for label in formula.labels:
        if not labelled:
            raise Refusal(f"I cannot read {typed.quoted(label)} as part of the dice.")
        if RULE_WORDS.search(label) or not re.fullmatch(r"[^\W\d_]+(-[^\W\d_]+)*", label):
            raise Refusal(
                f"I cannot read {typed.quoted(label)} after the dice. "
                "One word of damage type may stand there, and a comma comes before anything else."
            )
    return formula


def amount(text: str, most_dice: int, *, labelled: bool = False) -> Formula:
    """A number or dice, and not a comparison."""
    formula = read(text, most_dice, labelled=labelled)
    if as_comparison(formula.term):
        raise Refusal(f"{typed.quoted(text)} is a comparison, and this takes a number or dice.")
    return formula


def split(text: str, separator: str) -> list[str]:
    """Split at a pattern wherever it is outside brackets, leaving out the parts that are empty."""
    parts = []
    start = 0
    for found in re.finditer(separator, text, re.IGNORECASE):
        if "(" not in text or text.count("(", 0, found.start()) <= text.count(")", 0, found.start()):
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]
