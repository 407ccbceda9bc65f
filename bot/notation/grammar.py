"""The grammar of one roll, by recursive descent."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.notation import comments
from bot.notation.cup import EXAMPLE
from bot.notation.pools import FATE, Pool
from bot.notation.terms import COMPARISONS, Brackets, Number, Operation, Rounded, Rule, Signed, Term

DICE_AHEAD = r"(?:floor|ceil)?[-+( ]*(?:\d+ ?[-+*] ?)?\d*d(?:\d|%|f\b)"
TERM_AHEAD = r" ?[-+( ]*(?:\.?\d|d(?:\d|%|f\b)|\( ?\)|(?:floor|ceil) ?\()"
WORDS = r"[^\W\d][^\s\d#;:()\[\]+*/-]*(?:[ -][^\W\d][^\s\d#;:()\[\]+*/-]*)*"
UNFINISHED = r"(?:^| )(?:with|an?|the|my|his|her|their|of|at|for|to|on|using|vs\.?|against)$"  # “with +1 sword”
# Letters, digits and signs as an East Asian keyboard types them. Each stays one character, so places are kept.
USUAL = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}

COUNTING = (
    "Here that compares the total, and gives 1 for yes or 0 for no. "
    "Other bots count the dice: for that, type 6d10t7 (7 or more) or 6d10tl3 (3 or less)."
)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Compile a pattern once. This is several times quicker than looking in the cache of `re`."""
    return re.compile(pattern, re.IGNORECASE)


class Pick(NamedTuple):
    """One rule as it was typed. `kh3` is the verb k, how h, and the number 3."""

    verb: str
    how: str
    number: int


class Grammar:
    """A cursor in the text. Each method reads what it is named for, and moves past it."""

    def __init__(self, text: str) -> None:
        self.typed = text
        self.text = typed.signs(text.translate(USUAL))
        self.at = 0
        self.pools: list[Pool] = []
        self.notes: list[str] = []
        self.edge = ""  # adv or dis
        self.last: Term | None = None  # the term that closing words would label
        self.labelled = False  # whether words have labelled any term

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := compiled(pattern).match(self.text, self.at):
            self.at = found.end()
        return found

    def chain(self, signs: str, operand: Callable[[], Term]) -> Term:
        """Operands with any of these signs between them, from left to right."""
        term = operand()
        while sign := self.take(rf" ?({signs})(?={TERM_AHEAD})"):
            term = Operation(term, sign[1], operand())
            self.note_other_readings(term)
        return term

    def comparison(self) -> Term:
        return self.chain("[<>=!]=|[<>=]", self.sum)

    def sum(self) -> Term:
        return self.chain("[-+]", self.product)

    def product(self) -> Term:
        return self.chain("//|[*/%]", self.signed)

    def signed(self) -> Term:
        if self.at == 0 and re.match(r"(?i)[-+]d(20\b|%)", self.text):
            self.notes.append("Here a sign before a die is only a sign. For advantage, type 1d20 adv or 1d20 dis.")
        if sign := self.take(" ?([-+])"):
            return Signed(sign[1], self.signed())
        return self.labelled_atom()

    def labelled_atom(self) -> Term:
        term = self.atom()
        self.last = term
        while label := self.take(r" ?\[.*?\]"):
            term.label += self.typed[label.start() : label.end()].strip()
        if words := self.take(rf" ({WORDS})(?= [-+*/]{TERM_AHEAD}|\+{TERM_AHEAD}| ?\))"):
            self.label(term, self.typed[words.start(1) : words.end(1)])
        return term

    def label(self, term: Term, words: str) -> None:
        """Label a term with the words that follow it."""
        if re.search(UNFINISHED, words, re.IGNORECASE):
            raise comments.unread(self.typed[self.at - len(words) :], "Put every number with the dice.")
        if words := self.without_edge(words):
            term.label += f"[{words}]"
            self.labelled = True

    def closing_words(self, words: str) -> str:
        """The comment that these words make. There is none if other terms had labels: then they label the last."""
        rest = self.without_edge(words)
        if self.labelled and self.last and rest:
            self.last.label += f"[{rest}]"
            return ""
        return words

    def without_edge(self, words: str) -> str:
        """Take any adv or dis off the front of these words, and refuse the rest if it seems to be a rule."""
        if not self.edge and (edge := re.match(comments.EDGE, words, re.IGNORECASE)):
            self.edge = edge[1].lower()
            words = words[edge.end() :].strip()
        comments.check(words)
        return words

    def atom(self) -> Term:
        if dice := self.take(r" ?(\d*)d(\d+|%|f(?![^\W\dkp]))"):
            return self.pool(int(dice[1] or 1), dice[2])
        if number := self.take(r" ?(\d+\.\d*|\.?\d+)"):
            return Number(number[1])
        if self.take(r" ?\("):
            return self.brackets()
        if rounding := self.take(r" ?(floor|ceil) ?\("):
            return Rounded(rounding[1].lower(), self.brackets())
        fix = comments.foreign_advice(self.text[self.at :]) or EXAMPLE
        raise Refusal(f"I cannot read {typed.quoted(self.typed)} as dice. {fix}")

    def brackets(self) -> Term:
        """All that follows an opening bracket."""
        terms: list[Term] = []
        commas = 0
        while not self.take(r" ?\)"):
            if len(terms) > commas:
                if rest := self.typed[self.at :].strip():
                    raise comments.unread(rest, comments.advice(rest) or EXAMPLE)
                raise Refusal(f"A bracket in {typed.quoted(self.typed)} is never closed. Add the ) that is missing.")
            terms.append(self.comparison())
            if self.take(" ?,"):
                commas += 1
        self.last = Brackets(terms, commas > 0 or not terms, self.rules("k|p"))
        return self.last

    def pool(self, count: int, size: str) -> Pool:
        pool = Pool(count, str(int(size)) if size.isdecimal() else size.upper(), [])
        if not pool.sides:
            raise Refusal(f"I cannot roll a 0-sided die. {EXAMPLE}")
        pool.rules = self.rules("k|p|rr|ro|ra|e|mi|ma", pool)
        if target := self.take(r" ?(t|tl|>> ?|<< ?)(\d+)"):
            pool.target = (">=" if target[1].strip().lower() in ("t", ">>") else "<=", int(target[2]))
        self.pools.append(pool)
        return pool

    def rules(self, verbs: str, pool: Pool | None = None) -> list[Rule]:
        rules: list[Rule] = []
        while found := self.our_rule(verbs) or (pool and self.borrowed_rule(pool, rules)):
            if found.verb in ("mi", "ma") or not rules or rules[-1].verb != found.verb:
                rules.append(Rule(found.verb))
            rules[-1].choices.append((found.how, found.number))
        return rules

    def our_rule(self, verbs: str) -> Pick | None:
        if not (found := self.take(rf"(?!m[ia][hl<>])({verbs})([hl<>]?)(\d+)")):
            return None
        pick = Pick(found[1].lower(), found[2].lower(), int(found[3]))
        if pick.verb == "k" and not pick.how:
            self.notes.append(
                f"Here k{pick.number} keeps the dice that show {pick.number}. "
                f"Other bots keep the highest {pick.number}: for that, type kh{pick.number}."
            )
        return pick

    def borrowed_rule(self, pool: Pool, before: list[Rule]) -> Pick | None:
        """A rule in another bot's spelling."""
        if found := self.take(r"(?: (?=..\d))?([kd])([hl])(\d+|\b)"):
            return Pick("k" if found[1] in "kK" else "p", found[2].lower(), int(found[3] or 1))
        if found := self.take(r" k(\d+)"):
            return Pick("k", "h", int(found[1]))
        if found := self.take(r"(mi|ma)(?:(?<=i)n|(?<=a)x)(\d+)"):
            return Pick(found[1].lower(), "", int(found[2]))
        start = self.at
        if (found := self.take(r"d(\d+)")) and int(found[1]) < pool.count:
            return Pick("p", "l", int(found[1]))
        self.at = start
        # Other bots explode before they keep or drop, whatever the order typed.
        return None if before or pool.size == FATE else self.borrowed_explosion(pool)

    def borrowed_explosion(self, pool: Pool) -> Pick | None:
        if not (found := self.take(r"!>=(\d+)|!(?![\d!=<>p])| ?ie(\d+|\b)")):
            return None
        least = int(found[1] or found[2] or pool.sides)
        return Pick("e", "", least) if least == pool.sides else Pick("e", ">", least - 1)

    def note_other_readings(self, term: Operation) -> None:
        """Note where other bots would apply a sign to each die of a pool, and not to its total."""
        pool = term.left
        if not isinstance(pool, Pool) or pool.target:
            return
        several = pool.count > 1 and pool.keeps != 1
        if term.sign in COMPARISONS and several:
            self.notes.append(COUNTING)
        elif several and not pool.rules and isinstance(term.right, Signed) and term.right.sign == term.sign:
            self.notes.append(
                f"Here {term.sign * 2} is two plain signs, and changes the total once. "
                "Other bots change each die: for that, multiply the number by the dice, as in 4d6+2*4."
            )
        if term.sign == "!=":
            self.notes.append("Here != means “is not”. Some bots explode the dice: for that, type 2d6e5.")
