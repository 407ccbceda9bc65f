"""The one-line kind: `4 HP, 1 Armor, 12 STR, sword (d6) or bow (d6)`."""

import re

from bot.statblocks import printed
from bot.statblocks.reading import Reading, more_than_one

HIT_POINTS = re.compile(r"(?i)\b(?:\d{1,4} ?HP|HP:? \d{1,4})(?=[,;]| \(|\.?$)")  # as an item of a list
FIFTH_EDITION = re.compile(r"(?i)\barmou?r class\b|^hit points\b|^speed:? \d")
STAT_NAME = r"(?P<name>(?i:armou?r|hp|str|dex|wil|cha|con|int|wis)|[A-Z]{2,4})"
STATS = (
    re.compile(rf"(?P<value>\d{{1,4}}) ?{STAT_NAME}(?P<rest> \([^()]*\))?"),
    re.compile(rf"{STAT_NAME}:? (?P<value>\d{{1,4}})(?P<rest> \([^()]*\))?"),
)
FIGURE = re.compile(
    r"(?i)(?<!\d[-+,./×])\b(?:\d{1,4} ?(?:HP|armou?r|STR|DEX|WIL)|(?:HP|armou?r|AC|STR|DEX|WIL):? \d{1,4})\b"
)
SEPARATOR = re.compile(r"(?!(?<=\d),\d{3}),|;|(?<=\)) (?:or|and) |[()]")
ATTACK = re.compile(r"(?:or )?(?P<name>[^\W\d_][^():+\d]*)\((?P<inside>[^()]+)\)")
DICE = re.compile(r"(?i)(?P<dice>[\dd+ -]*\d)(?P<blast> blast)?")
RIDERS = {"blast": "area", "ignores armor": "ignores armour", "ignores armour": "ignores armour"}
TO_HIT = re.compile(r"(?i)[-+]\d|to hit")  # a move with no test would always hit
USES = re.compile(r"(?i)\b(?:once|twice|uses?|charges?|recharges?|per day)\b|/day")


def is_one(lines: list[str]) -> bool:
    return not any(map(FIFTH_EDITION.search, lines)) and any(map(is_list, unwrapped(lines)))


def is_list(line: str) -> bool:
    """Whether this is a line of figures, and not prose that mentions one."""
    if HIT_POINTS.match(line) and ("," in line or line[0].isdigit()):
        return True
    listed = [found for found in FIGURE.finditer(line) if line[found.end() : found.end() + 1] in ("", ",", ";", ")")]
    return len(listed) > 1 or (bool(listed) and "(d" in line)


def unwrapped(lines: list[str]) -> list[str]:
    joined: list[str] = []
    for line in lines:
        last = joined[-1] if joined else ""
        cut_short = last.endswith((",", " or")) or last[-1:].isdigit() or printed.is_open(last)
        goes_on = (line[0].islower() or line[0] == "(") and not last.endswith(".")
        if (cut_short or goes_on) and FIGURE.search(last[:80]):
            joined[-1] = printed.unwrap(last, line)
        else:
            joined.append(line)
    return joined


def read(lines: list[str], reading: Reading) -> None:
    lines = unwrapped(lines)
    index = next(index for index, line in enumerate(lines) if is_list(line))
    before = lines[:index]
    after = lines[index + 1 :]
    if any(map(is_another_creature, after)):
        raise more_than_one()

    lead, figures = lead_and_figures(lines[index])
    if lead:
        before.append(lead)
    if before:
        reading.take_name(before[0])
    for text in before[1:]:
        reading.leave(text)
    for item in items(figures):
        if not (read_stat(item, reading) or read_attack(item, reading)):
            reading.leave(item)
    for text in after:
        reading.leave(text)


def lead_and_figures(line: str) -> tuple[str, str]:
    """Split off what comes before the first figure, as in “Imp: 4 HP, …” or “Imp (4 HP, …)”."""
    start = next(FIGURE.finditer(line)).start()
    lead = line[:start]
    figures = line[start:].removesuffix(".")
    if lead.endswith("("):
        figures = figures.removesuffix(")")
    return lead.rstrip(" ,:.—-("), figures


def is_another_creature(line: str) -> bool:
    """Figures in brackets are those of something that the first one summons or rides."""
    hit_points = HIT_POINTS.search(line)
    return bool(hit_points and is_list(line) and not printed.is_open(line[: hit_points.start()]))


def items(line: str) -> list[str]:
    """Split the list, except inside brackets."""
    found = []
    start = depth = 0
    for mark in SEPARATOR.finditer(line):
        if mark[0] == "(":
            depth += 1
        elif mark[0] == ")":
            depth = max(depth - 1, 0)
        elif not depth:
            found.append(line[start : mark.start()].strip())
            start = mark.end()
    return [*found, line[start:].strip()]


def read_stat(item: str, reading: Reading) -> bool:
    if not (stat := STATS[0].fullmatch(item) or STATS[1].fullmatch(item)):
        return False
    name = "armour" if stat["name"].lower().startswith("armo") else stat["name"].upper()
    taken = reading.take("hp", stat["value"]) if name == "HP" else reading.take_stat(f"{name} {stat['value']}")
    if taken:
        reading.leave_rest(stat["name"], stat["rest"] or "")
    return taken


def read_attack(item: str, reading: Reading) -> bool:
    if not (attack := ATTACK.fullmatch(item)):
        return False
    first, *tags = [part.strip() for part in attack["inside"].split(",")]
    found = DICE.fullmatch(first)
    if not found or not (dice := our_dice(found["dice"])):
        return False
    if found["blast"]:
        tags.append("blast")
    riders = [RIDERS[tag.lower()] for tag in tags if tag.lower() in RIDERS]
    others = ", ".join(tag for tag in tags if tag.lower() not in RIDERS)
    if TO_HIT.search(others):
        return False
    if USES.search(others):
        riders.append("limited")

    name = attack["name"].strip()
    if not reading.take_move(", ".join([f"{name[0].upper()}{name[1:]}: for {dice}", *riders])):
        return False
    reading.leave_rest(name, others)
    return True


def our_dice(text: str) -> str:
    """Those dice as a sheet writes them, or nothing if they are in doubt. Here `d8+d8` is the higher of the two."""
    text = re.sub(r" ?([-+]) ?", r"\1", text.lower())
    if re.fullmatch(r"\d{0,2}d\d{1,3}(?:[-+]\d{1,2})?", text):
        return text
    dice = [die.removeprefix("1") for die in text.split("+")]
    if not all(re.fullmatch(r"d\d{1,3}", die) for die in dice):
        return ""
    return f"{len(dice)}{dice[0]}kh1" if len(set(dice)) == 1 else f"({', '.join(dice)})kh1"
