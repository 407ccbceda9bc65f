"""/roll, on the d20 library. The rules never use it, since it cannot take entered dice."""

import re
from itertools import accumulate
from typing import Any

import d20

from bot.engine import limits, typed
from bot.engine.markup import bold, plain, struck
from bot.engine.refusal import Refusal

EXAMPLE = "Try 2d6+3, or 4d6kh3 for strength."
LONGEST_WORKING = 1200


class Working(d20.SimpleStringifier):  # type: ignore[misc]
    def _stringify(self, node: Any) -> str:
        text = str(super()._stringify(node))
        return text if node.kept else struck(plain(text))

    def _str_expression(self, node: Any) -> str:
        return self._stringify(node.roll)


def roll(text: str) -> str:
    text = typed.prose(text, "roll")
    if max(accumulate((c == "(") - (c == ")") for c in text)) > limits.ROLL_NESTING:
        raise Refusal(f"Those dice are nested too deeply: the limit is {limits.ROLL_NESTING} brackets. {EXAMPLE}")
    try:
        result = d20.Roller(d20.RollContext(limits.ROLL_DICE)).roll(tidy(text), Working(), allow_comments=True)
        total, working = result.total, result.result
    except d20.TooManyRolls:
        raise Refusal(f"That rolls more than {limits.ROLL_DICE:,} dice, or explodes for ever. {EXAMPLE}") from None
    except d20.RollValueError as error:
        raise Refusal(f"Those dice cannot be rolled. {error} {EXAMPLE}") from None
    except (d20.RollError, ArithmeticError, ValueError, TypeError, LookupError, RecursionError):
        raise Refusal(f"I cannot read {typed.quoted(text)} as dice. {EXAMPLE}") from None
    if len(working) > LONGEST_WORKING:
        working = plain(working)[:LONGEST_WORKING] + "…"
    comment = f"{result.comment.strip()}: " if result.comment else ""
    return f"🎲 {comment}{working} = {bold(str(total))}"


def tidy(text: str) -> str:
    """Phones capitalise the d, and some keyboards give a true minus sign."""
    return re.sub(r"(?<![^\W\d])D(?=[0-9%])", "d", text).replace("−", "-")
