"""Undoing what web pages, PDFs and Markdown do to a book's text."""

import re

PLAIN = str.maketrans(
    dict.fromkeys("\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{FIGURE DASH}–−", "-")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”", '"')
    | {"|": " ", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
TIMES = re.compile(r"(?<=[\d)]) ?\* ?(?=\d)")
EMPHASIS = re.compile(r"\*|(?<![^\W_])_+|_{1,3}(?![^\W_])")
LEADING_MARKS = re.compile(r"^[#> ]*(?:[-•] (?=[A-Za-z]))?")
LONG_MINUS = re.compile(r"—(?= ?\d)|-{2,}")
RULE = re.compile(r"[-:= ]{3,}")


def plain(lines: list[str]) -> list[str]:
    """The lines with plain signs, and without Markdown's marks and rules."""
    return [line for line in map(plain_line, lines) if line]


def plain_line(line: str) -> str:
    line = line.translate(PLAIN)
    if RULE.fullmatch(line.lstrip("> ")):
        return ""
    line = EMPHASIS.sub("", TIMES.sub("×", line))
    line = LONG_MINUS.sub("-", LEADING_MARKS.sub("", line))
    return " ".join(line.split())


def unwrap(start: str, rest: str) -> str:
    """Join a wrapped line to the one before, mending a word that was broken there."""
    if start.endswith("-") and rest[0].islower():
        if start[-2:-1].isalpha():
            return start[:-1] + rest
        if start[-2:-1].isdigit():
            return start + rest
    return f"{start} {rest}"


def is_open(line: str) -> bool:
    """Whether it ends inside a bracket."""
    return line.rfind("(") > line.rfind(")")
