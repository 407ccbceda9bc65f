"""The top of a block: its name, Armor Class, hit points, initiative and saving throws."""

import re
from typing import NamedTuple

from bot.statblocks import printed
from bot.statblocks.fifth.layout import LABEL
from bot.statblocks.reading import Reading

ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
ABILITY = r"\b(?:strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha)\b"
BONUS = r"[-+] ?\d{1,2}\b"
SCORE = rf"\b(\d{{1,2}})(?:\s?\(({BONUS}|0)\)|\s({BONUS})\s({BONUS}))"  # “14 (+2)”, or since 2024 “14 +2 +4”
COLUMN = r"\b(?:ability|score|mod|save)\b"
SCORE_TABLE = re.compile(
    rf"(?i)(?:{COLUMN}\s){{0,12}}(?=\bstr)(?:(?:{ABILITY}|{SCORE}|{COLUMN})[\s:,]{{0,3}}){{12,30}}"
)

SIZE = re.compile(r"(?i)(?:tiny|small|medium|large|huge|gargantuan) [^,]+,")
ARMOUR_CLASS = re.compile(r"(?i)(armou?r class|ac):? (\d{1,2})((?:[ ,;(].*)?)")
ADDS_TO_IT = re.compile(r"(?i)(?: ?\([^()]*\))? ?(?:[-+×\d]|plus\b)")
HIT_POINTS = re.compile(r"(?i)(hit points|hp):? (\d{1,3})((?: ?\([^()]*\)| ?\(\d+d\d.*| \d+d\d[^()]*\))?)")
INITIATIVE = re.compile(rf"(?i)(initiative):? ({BONUS})((?: ?\(\d+\))?)")
SAVING_THROWS = re.compile(r"(?i)(?:saving throws?|saves)\b:? ?(.*)")
SAVE = re.compile(rf"(?i)({ABILITY}) ?({BONUS})")


class Score(NamedTuple):
    modifier: int
    save: int


def read(lines: list[str], reading: Reading) -> None:
    text = "\n".join(lines)
    scores: dict[str, Score] = {}
    if table := SCORE_TABLE.search(text):
        scores, left_of_table = read_scores(table[0])
        text = f"{text[: table.start()]}\n{left_of_table}\n{text[table.end() :]}"
    lines = unwrapped([line.strip() for line in text.splitlines() if line.strip()])

    saves = {ability: score.save for ability, score in scores.items()}
    named = name_line(lines)
    for index, line in enumerate(lines):
        if index == named:
            reading.take_name(line)
        elif listed := SAVING_THROWS.fullmatch(line):
            saves = read_saves(listed[1], saves, reading)
        elif not read_figure(line, reading):
            reading.leave(line)

    if "DEX" in scores and not any(line.lower().startswith("initiative") for line in lines):
        reading.take("initiative", d20_plus(scores["DEX"].modifier))
    for ability in ABILITIES:
        if ability in saves and not reading.take_stat(stat := f"{ability} {saves[ability]:+}"):
            reading.leave(stat)


def unwrapped(lines: list[str]) -> list[str]:
    """The lines with each label's text joined to it."""
    joined: list[str] = []
    for line in lines:
        last = joined[-1] if joined else ""
        cut_short = last.endswith(",") or bool(LABEL.fullmatch(last.removesuffix(":"))) or printed.is_open(last)
        goes_on = not line[0].isupper() or bool(SAVE.match(line))
        if (cut_short or goes_on) and LABEL.match(last) and not LABEL.match(line):
            joined[-1] = printed.unwrap(last, line)
        else:
            joined.append(line)
    return joined


def name_line(lines: list[str]) -> int | None:
    """Which line is the name: the one above the creature's size and type, or else the first."""
    for index, line in enumerate(lines[1:]):
        if LABEL.match(line):
            break
        if SIZE.match(line):
            return index
    return 0 if lines and not (is_figure(lines[0]) or SIZE.match(lines[0])) else None


def is_figure(line: str) -> bool:
    """A name may begin with a label, as Speed Demon does."""
    return bool(LABEL.match(line) and re.search(r"\d", line))


def read_figure(line: str, reading: Reading) -> bool:
    """Read a line that gives Armor Class, hit points or initiative. One with a sum to be worked out is left."""
    if found := ARMOUR_CLASS.fullmatch(line):
        taken = not ADDS_TO_IT.match(found[3]) and reading.take_stat(f"AC {found[2]}")
    elif found := HIT_POINTS.fullmatch(line):
        taken = reading.take("hp", found[2])
    elif found := INITIATIVE.fullmatch(line):
        taken = reading.take("initiative", d20_plus(number(found[2])))
    else:
        return False
    if taken:
        reading.leave_rest(found[1], found[3])
    return taken


def read_scores(table: str) -> tuple[dict[str, Score], str]:
    """The abilities whose scores and modifiers agree, and what of the table is left unread."""
    names = tuple(name[:3].upper() for name in re.findall(ABILITY, table, re.IGNORECASE))
    figures = list(re.finditer(SCORE, table))
    if names != ABILITIES or len(figures) != len(ABILITIES):
        return {}, " ".join(table.split())
    scores = {}
    left = []
    for name, found in zip(names, figures, strict=True):
        modifier = number(found[2] or found[3])
        save = number(found[4]) if found[4] else modifier
        if modifier == (int(found[1]) - 10) // 2 and save >= modifier:
            scores[name] = Score(modifier, save)
            left.append(f"{name} {found[1]}")
        else:
            left.append(" ".join([name, *found[0].split()]))
    return scores, ", ".join(left)


def read_saves(text: str, by_modifier: dict[str, int], reading: Reading) -> dict[str, int]:
    """The listed saving throws, over the plain modifiers. If any is unreadable, no plain modifier can be trusted."""
    listed = {}
    unreadable = []
    for entry in re.split(r"[,;] ?", text.removesuffix(".")):
        if found := SAVE.fullmatch(entry):
            listed[found[1][:3].upper()] = number(found[2])
        elif entry:
            unreadable.append(entry)
    reading.leave_rest("Saving Throws", ", ".join(unreadable))
    return listed if unreadable else by_modifier | listed


def number(bonus: str) -> int:
    return int(bonus.replace(" ", ""))


def d20_plus(bonus: int) -> str:
    return f"d20{bonus:+}" if bonus else "d20"
