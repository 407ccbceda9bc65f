"""Finding a block's parts, however its lines were wrapped: the figures at the top, and the entries under headings."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest

from bot.statblocks import printed
from bot.statblocks.reading import more_than_one

LABELS = (
    "Armou?r Class|AC|Hit Points|HP|Initiative|Speed|Saving Throws?|Saves|Skills|Senses|Languages|Challenge|CR|Gear"
    "|(?:Damage |Condition )?(?:Immunities|Resistances|Vulnerabilities)|Proficiency Bonus"
)
LABEL = re.compile(rf"(?i)(?:{LABELS})\b")
LABEL_WITHIN_A_LINE = re.compile(r" (?=(?:Armor Class|AC|Hit Points|HP|Initiative|Speed):? [-+]?\d|Saving Throws)")
HIT_POINTS = re.compile(r"(?i)\b(?:hit points|hp)(?::? \d|:?$)")
ARMOUR_CLASS = re.compile(r"(?:Armou?r Class|ARMOR CLASS|AC)(?::? \d|:?$)")
HEADING = re.compile(
    r"(?=[A-Z])(?i:(?:(?:bonus|legendary|lair|mythic|villain) )?actions|reactions?|traits|regional effects|description"
    r"|variant\b.*):?"
)
# Where to break a block that came as one line. A break too many is only a wrapped line.
LOST_LINE_END = re.compile(
    rf" (?=(?:{LABELS}|Tiny|Small|Medium|Large|Huge|Gargantuan) )(?<!Damage )(?<!Condition )(?<! of )"
    r"|(?<=[.)]) (?=[A-Z])|(?<=Actions) |(?<=Reactions) "
    r"|(?<!Legendary)(?<!Bonus)(?<!Lair) (?=Actions )"
)
# “It uses one of the following breath weapons: Fire Breath. …”, where the first has no line of its own.
FIRST_OF_SEVERAL = re.compile(r"(?<=breath weapons[.:]) (?=[A-Z])")

ATTACK_KIND = r"(?P<kind>Melee or Ranged|Melee|Ranged)(?: Weapon| Spell)? Attack(?: Roll)? ?:"
NOTE = r"(?: ?\([^()]{1,80}\)){0,2}"
# What follows these titles leaves no doubt of them, whatever the line before ends with.
SURE_TITLE = re.compile(
    rf"[A-Z+][^.:()]{{0,50}}(?:{NOTE}[.:] ?(?i:{ATTACK_KIND})|\((?:Recharge|\d/Day)[^()]{{0,80}}\)[.:])"
)
SENTENCE_OPENERS = "The|It|Its|If|A|An|On|Each|This|That|They|When|While|Until|Otherwise|Hit|Failure|Success"
LIKELY_TITLE = re.compile(rf"(?!(?:{SENTENCE_OPENERS})\b)[A-Z][\w'/-]*(?: [\w'/-]+){{0,4}}{NOTE}\.(?: |$)")
TITLE_AND_TEXT = re.compile(rf"(?P<title>(?P<name>[^.:()]{{1,60}}){NOTE})[.:] ?(?P<text>.*)")


@dataclass
class Entry:
    """A heading, a trait or an action, as one line."""

    section: str  # the heading that it is under, in lower case
    printed: str

    def parts(self) -> tuple[str, str, str]:
        """Its name, the brackets after its name, and its text. All are empty if it has no title."""
        if not (found := TITLE_AND_TEXT.fullmatch(self.printed)):
            return "", "", ""
        return found["name"].strip(), found["title"].removeprefix(found["name"]).strip(), found["text"]


@dataclass
class Block:
    top: list[str] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)


def lay_out(lines: list[str]) -> Block:
    if len(lines) == 1:
        lines = [part for part in LOST_LINE_END.split(lines[0]) if part]
    if creatures(lines) > 1:
        raise more_than_one()
    lines = [part for line in lines for part in FIRST_OF_SEVERAL.split(line)]
    lines = [with_stop(line, following) for line, following in zip_longest(lines, lines[1:], fillvalue="")]
    start = end_of_top(lines)
    top = [part for line in lines[:start] for part in LABEL_WITHIN_A_LINE.split(line)]
    return Block(top, entries(lines[start:]))


def with_stop(line: str, following: str) -> str:
    """Give a full stop to an attack's name that stands alone on its line."""
    is_bare_name = re.match(ATTACK_KIND, following) and not (re.search("[.:]", line) or HEADING.fullmatch(line))
    return f"{line}." if is_bare_name else line


def creatures(lines: list[str]) -> int:
    """How often Armor Class starts a line with hit points close behind it."""
    starts = [index for index, line in enumerate(lines) if ARMOUR_CLASS.match(line)]
    return sum(any(map(HIT_POINTS.search, lines[start : start + 4])) for start in starts)


def end_of_top(lines: list[str]) -> int:
    """Where the first heading or entry is. Any description before the first figure belongs to the top."""
    first_figure = next((index for index, line in enumerate(lines) if ARMOUR_CLASS.match(line)), 0)
    for index in range(first_figure, len(lines)):
        line = lines[index]
        if HEADING.fullmatch(line) or (not LABEL.match(line) and has_title(lines, index, after_a_stop=index > 0)):
            return index
    return len(lines)


def entries(lines: list[str]) -> list[Entry]:
    found: list[Entry] = []
    section = ""
    after_heading = True
    for index, line in enumerate(lines):
        is_heading = bool(HEADING.fullmatch(line))
        if is_heading:
            section = line.lower().removesuffix(":")
        after_a_stop = lines[index - 1].endswith((".", '."', ".)", ":"))
        if is_heading or after_heading or has_title(lines, index, after_a_stop=after_a_stop):
            found.append(Entry(section, line))
        else:
            found[-1].printed = printed.unwrap(found[-1].printed, line)
        after_heading = is_heading
    return found


def has_title(lines: list[str], index: int, *, after_a_stop: bool) -> bool:
    """Whether that line starts an entry. A title's brackets may be wrapped, and its name is not."""
    line, *following = lines[index : index + 3]
    bracket_follows = bool(following) and following[0].startswith("(")
    if not (bracket_follows or re.search(r"[.:(]", line)):
        return False
    opening = " ".join([line, *following])
    return bool(SURE_TITLE.match(opening) or (after_a_stop and LIKELY_TITLE.match(opening)))
