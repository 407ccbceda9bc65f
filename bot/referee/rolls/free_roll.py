"""/roll, on the d20 library. The rules never use it, since it cannot take entered dice."""

import re
from itertools import accumulate
from typing import Any

import d20

from bot.engine import limits, typed
from bot.engine.markup import bold, plain, struck
from bot.engine.refusal import Refusal

EXAMPLE = "Try 2d6+3, or 4d6kh3 for strength."
LONGEST_WORKING = 600
MOST_LOOKS = 50 * limits.ROLL_DICE
SIGNS = str.maketrans("−–×÷", "--*/")
EDGES = {"adv": d20.AdvType.ADV, "dis": d20.AdvType.DIS}


class Working(d20.SimpleStringifier):  # type: ignore[misc]
    def _stringify(self, node: Any) -> str:
        text = str(super()._stringify(node))
        return text if node.kept else struck(plain(text))

    def _str_expression(self, node: Any) -> str:
        return self._stringify(node.roll)


class Operator(d20.SetOperator):  # type: ignore[misc]
    roller: "Roller"

    def select(self, target: Any, max_targets: int | None = None) -> Any:
        self.roller.looks += len(target.set) * len(self.sels)
        if self.roller.looks > MOST_LOOKS:
            raise d20.TooManyRolls("Too many looks at the dice.")
        return super().select(target, max_targets)

    def keep(self, target: Any) -> None:
        """The library's sorts all the dice again for each one of them."""
        for value in set(target.keptset) - self.select(target):
            value.drop()


class Roller(d20.Roller):  # type: ignore[misc]
    """The library limits the dice rolled, but not how often it looks through them, which can take half a minute."""

    looks = 0

    def _eval_operatedset(self, node: Any) -> Any:
        target = self._eval(node.value)
        for operator in map(Operator.from_ast, node.operations):
            operator.roller = self
            operator.operate(target)
            target.operations.append(operator)
        return target


def roll(text: str) -> str:
    text = typed.prose(text, "roll")
    if max(accumulate((c == "(") - (c == ")") for c in text)) > limits.ROLL_NESTING:
        raise Refusal(f"Those dice are nested too deeply: the limit is {limits.ROLL_NESTING} brackets. {EXAMPLE}")
    roller = Roller(d20.RollContext(limits.ROLL_DICE))
    try:
        dice = roller.parse(tidy(text), allow_comments=True)
        comment = comment_of(text, len((dice.comment or "").strip()))
        edge = EDGES.get(comment.partition(" ")[0].lower(), d20.AdvType.NONE)
        result = roller.roll(dice, Working(), advantage=edge)
        total, working = result.total, result.result
    except d20.TooManyRolls:
        raise Refusal(
            f"That rolls more than {limits.ROLL_DICE:,} dice, sifts them too often, or explodes for ever. {EXAMPLE}"
        ) from None
    except d20.RollValueError as error:
        raise Refusal(f"Those dice cannot be rolled. {error} {EXAMPLE}") from None
    except (d20.RollError, ArithmeticError, ValueError, TypeError, LookupError, RecursionError):
        raise Refusal(f"I cannot read {typed.quoted(text)} as dice. {EXAMPLE}") from None
    if len(working) > LONGEST_WORKING:
        working = plain(working)[:LONGEST_WORKING] + "…"
    return f"🎲 {comment}{': ' * bool(comment)}{working} = {bold(str(total))}"


def tidy(text: str) -> str:
    """Phones capitalise, and some keyboards give true signs. The length is kept, so the comment can be found again."""
    dice = r"(?<![^\W\d])d[0-9%][a-z0-9<>]*"
    return re.sub(
        rf"(\[.*?\])|(?a:{dice})|[−–×÷]",
        lambda match: match[1] or match[0].lower().translate(SIGNS),
        re.sub(r"(?<= )–(?= [^\W\d]{2})", "—", text),  # a dash before words is no minus
        flags=re.IGNORECASE,
    )


def comment_of(text: str, length: int) -> str:
    """To the library, dice that it cannot read are a comment, so that 4d6dl1 would quietly roll 4d6."""
    dice, comment = text[: len(text) - length], text[len(text) - length :]
    joined = not dice.endswith((" ", "]")) and re.match(r"[^#:;]", comment)
    if joined or re.match(r"(?i)([0-9]*d[0-9]|x ?[0-9]|[kp][hl]?[0-9])", comment):
        raise Refusal(
            f"I cannot read {typed.quoted(comment)} as part of the dice. If it is a comment, put # before it. {EXAMPLE}"
        )
    return comment.lstrip("#:; ")
