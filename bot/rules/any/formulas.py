"""What a sheet asks of its dice, beyond their being dice."""

import re

from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.notation import formulas
from bot.notation.formulas import Formula
from bot.notation.terms import as_comparison

MOST_DICE = 100  # in damage or healing, which are rolled once
MOST_DICE_EACH = 40  # in a test, armour, initiative or hit points, which may be rolled for everyone in the fight
# As a damage type or a condition, each of these would pass for a rule that is not applied.
RULE_WORDS = re.compile(
    r"\b(?:and|or|if|on|to|for|vs|per|each|all|area|blast|limited|ignores?|armou?r|heals?|healing|half|halves|avoids?"
    r"|saves?|dc|hits?|miss|crit|critical|damage|dmg|adv|dis|advantage|disadvantage|turns?|rounds?|recharge)\b",
    re.IGNORECASE,
)
# As a damage type, each of these would pass for a condition that is given.
CONDITIONS = re.compile(
    r"prone|stun(?:ned)?|poisoned|restrained|grappled|blinded|frightened|paraly[sz]ed|charmed|dazed|unconscious",
    re.IGNORECASE,
)
ONE_WORD = re.compile(r"[^\W\d_]+(-[^\W\d_]+)*")
ADVICE_FOR_ROLL = re.compile(r" (?:Try 2d6\+3|If it is a comment|To roll three times).*")


def read(text: str, most_dice: int, *, labelled: bool = False) -> Formula:
    """Read dice as they are typed. With `labelled`, each term may have one word of damage type."""
    try:
        formula = formulas.read(text)
    except Refusal as refusal:
        raise Refusal(ADVICE_FOR_ROLL.sub("", str(refusal))) from None
    if formula.weight > most_dice:
        raise Refusal(
            f"{typed.quoted(text)} has too many dice. The limit here is {most_dice}, "
            "and fewer if they explode or are rerolled."
        )
    for label in formula.labels:
        if not labelled:
            raise Refusal(f"I cannot read {typed.quoted(label)} as part of the dice.")
        check_damage_type(label)
    return formula


def check_damage_type(label: str) -> None:
    if CONDITIONS.fullmatch(label):
        raise Refusal(f"{typed.quoted(label)} is no damage type. For a condition, write “, and {label}”.")
    if RULE_WORDS.search(label) or label.lower() in ("ongoing", "persistent") or not ONE_WORD.fullmatch(label):
        raise Refusal(
            f"I cannot read {typed.quoted(label)} after the dice. "
            "One word of damage type may stand there, and a comma comes before anything else."
        )


def amount(text: str, most_dice: int, *, labelled: bool = False) -> Formula:
    """A number or dice, and not a comparison."""
    formula = read(text, most_dice, labelled=labelled)
    if as_comparison(formula.term):
        raise Refusal(f"{typed.quoted(text)} is a comparison, and this takes a number or dice.")
    return formula


def split(text: str, separator: str) -> list[str]:
    """Split at a pattern wherever it is outside brackets, leaving out the parts that are empty."""
    parts: list[str] = []
    start = 0
    for found in re.finditer(separator, text, re.IGNORECASE):
        at = found.start()
        if text.count("(", start, at) <= text.count(")", start, at):
            parts.append(text[start:at])
            start = found.end()
    return [stripped for part in (*parts, text[start:]) if (stripped := part.strip())]
