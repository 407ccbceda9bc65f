"""From typed text to rolls. Every character becomes part of a term, a label or a comment, or the text is refused."""

import re
from dataclasses import dataclass
from itertools import accumulate

from bot.engine import limits, typed
from bot.engine.refusal import Refusal
from bot.notation import comments
from bot.notation.cup import EXAMPLE
from bot.notation.grammar import DICE_AHEAD, Grammar
from bot.notation.terms import Rule, Term

MOST_ROLLS = 20


@dataclass
class Asked:
    times: int
    term: Term
    comment: str
    notes: list[str]


def check_nesting(text: str) -> None:
    if max(accumulate((c == "(") - (c == ")") for c in text)) > limits.ROLL_NESTING:
        raise Refusal(f"Those dice are nested too deeply: the limit is {limits.ROLL_NESTING} brackets. {EXAMPLE}")


def read(text: str) -> list[Asked]:
    """Every roll that the text asks for."""
    text = typed.prose(text, "roll")
    check_nesting(text)
    asked = []
    while text:
        one, text = read_one(text)
        asked.append(one)
    if not all(each.times for each in asked) or sum(each.times for each in asked) > MOST_ROLLS:
        raise Refusal(f"One command makes from 1 to {MOST_ROLLS} rolls. Try 6#4d6kh3.")
    return asked


def read_one(text: str) -> tuple[Asked, str]:
    """The first roll, and the text of any that follow it."""
    grammar = Grammar(text)
    title = grammar.take(rf"\((?!d[\d%f]|floor\(|ceil\()[^\W\d][^()]*\) ?(?=\d|{DICE_AHEAD})")
    times = grammar.take(rf"(\d+)(?: ?# ?(?={DICE_AHEAD})| (?=\d+d[\d%f]))")
    term = grammar.comparison()
    tail = re.fullmatch(rf"([^#]*?)(?:; ?(?={DICE_AHEAD})(.*)|#(.*))?", text[grammar.at :], re.IGNORECASE)
    assert tail
    words, following, remark = tail.groups("")
    parts = [text[1 : title.end()].strip(" )") if title else "", closing_comment(grammar, words), remark.strip("# ")]
    if grammar.edge:
        roll_twice(grammar)
    return Asked(int(times[1]) if times else 1, term, " ".join(filter(None, parts)), grammar.notes), following


def closing_comment(grammar: Grammar, words: str) -> str:
    """The comment in the words that follow a roll. They are refused if they seem to be more of the roll."""
    before = grammar.typed[grammar.at - 1]
    if before == ")" and re.match(r"(?i)d[\d%(]", words):
        raise comments.unread(words, "The number of dice is a plain number, as in 2d10.")
    if words and words[0] not in " :;," and before not in " ]":
        raise comments.unread(words, comments.advice(words) or EXAMPLE)
    words = grammar.closing_words(re.sub(r"^ ?(?:[:;,]|[–—]|! )", "", words).strip())
    if not grammar.pools and re.match(r"[^\W\d]+\d", words):  # a game's shorthand, such as “3 ex5”
        raise comments.unread(words)
    return words


def roll_twice(grammar: Grammar) -> None:
    """Give the first single d20 the advantage or disadvantage that was typed."""
    pool = next((each for each in grammar.pools if (each.count, each.size) == (1, "20")), None)
    if not pool:
        raise Refusal(
            "Advantage and disadvantage roll a single d20 twice, and this has none. "
            "For other dice say what to keep: 3d6kh2 is the best two of three, and 3d6kl2 the worst."
        )
    pool.count = 2
    pool.rules.insert(0, Rule("k", [("h" if grammar.edge == "adv" else "l", 1)]))
