"""Text that is plain unless marked.

Our own Markdown travels between two control characters, which `typed.clean` strips from all that users send.
Everything else is escaped on the way out, so no sentence anywhere can forget to escape a name.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

MARKED = re.compile("\x02(.*?)\x03", re.DOTALL)
MARKED_OR_SPECIAL = re.compile(MARKED.pattern + r"|[\\*_~|`<\[]|:(?=//)", re.DOTALL)
ESCAPE = "\\"
BLOCK_START = re.compile(r"(\d*)((?<=\d)\.(?= )|(?<!\d)[#>+-])")


def raw(markdown: str) -> str:
    """Mark our own Markdown, so that it is not escaped."""
    return f"\x02{markdown}\x03"


def bold(text: str) -> str:
    return f"{raw('**')}{text}{raw('**')}"


def struck(text: str) -> str:
    return f"{raw('~~')}{text}{raw('~~')}"


def small(text: str) -> str:
    return raw("-# ") + text


def heading(text: str) -> str:
    return raw("### ") + text


def mention(user: int) -> str:
    return raw(f"<@{user}>")


def channel_link(channel: int) -> str:
    return raw(f"<#{channel}>")


def role_mention(role: int) -> str:
    return raw(f"<@&{role}>")


def when(milliseconds: int) -> str:
    """A moment, as both a countdown and a date. Discord shows them in each reader's own time zone."""
    seconds = -(-milliseconds // 1000)
    return f"{raw(f'<t:{seconds}:R>')} ({raw(f'<t:{seconds}:f>')})"


@lru_cache(maxsize=64)  # most of a board is the same from one turn to the next
def markdown(line: str) -> str:
    """A line as Discord is sent it: what is marked stands, and all else is escaped."""
    if start := BLOCK_START.match(line):
        line = f"{start[1]}{raw(ESCAPE)}{line[start.end(1) :]}"
    return MARKED_OR_SPECIAL.sub(lambda found: ESCAPE + found[0] if found[1] is None else found[1], line)


def plain(text: str) -> str:
    """Text without its formatting."""
    return MARKED.sub("", text)


def figure(number: int) -> str:
    """A number with a true minus sign."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    """Such as "1 turn" or "2 turns"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(words: Iterable[str], last: str = "and") -> str:
    """Such as "Ann, Bob and Cat"."""
    *most, final = [*words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def few(names: list[str], most: int = 5) -> str:
    """A list that is cut short, such as "Ann, Bob and 7 others"."""
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} others"])


def bar(share: float, width: int = 5) -> str:
    """A bar such as ▰▰▰▱▱. It is full only when whole, and empty only when nothing is left."""
    if share >= 1 or not width:
        filled = width
    elif share <= 0:
        filled = 0
    else:
        filled = min(max(round(share * width), 1), width - 1)
    return "▰" * filled + "▱" * (width - filled)
