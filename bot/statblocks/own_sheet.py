"""A sheet of the `any` rules, as the bot shows it."""

import re

from bot.statblocks.reading import Reading, more_than_one

FIGURES = re.compile(r"HP (?P<hp>[^·]+) · Initiative (?P<initiative>[^·]+) · Actions (?P<actions>[^·]+)")
SMALL_PRINT = "-# "
ESCAPE = re.compile(r"\\([^\w\s]|_)")
BOLD_NAME = re.compile(r"[^*]{0,20}\*\*(?P<name>.+?)\*\*(?P<rest>.*)")
NAME_AND_BAR = re.compile(r"(?:[^\w\s]{1,3} )?(?P<name>[^▰▱]*)(?P<rest>.*)")
FULL_BAR = re.compile(r" ?▰+ (\d+)/\1")


def is_one(lines: list[str]) -> bool:
    return any(FIGURES.fullmatch(line.removeprefix(SMALL_PRINT)) for line in lines)


def read(lines: list[str], reading: Reading) -> None:
    """On a phone, copying a message gives its Markdown, so that is read too."""
    shown = [ESCAPE.sub(r"\1", line.removeprefix(SMALL_PRINT)) for line in lines]
    found = [(index, figures) for index, line in enumerate(shown) if (figures := FIGURES.fullmatch(line))]
    if len(found) > 1:
        raise more_than_one()
    ((index, figures),) = found

    read_heading(shown[:index], reading)
    for option, text in figures.groupdict().items():
        if not reading.take(option, text):
            reading.leave(f"{option} {text}")
    for line in shown[index + 1 :]:
        if not read_line(line, reading):
            reading.leave(line)


def read_heading(lines: list[str], reading: Reading) -> None:
    """Take the name from the line that has the bar of hit points, or else from the first."""
    named = next((index for index, line in enumerate(lines) if "▰" in line or "▱" in line), 0)
    for index, line in enumerate(lines):
        if index == named and (found := BOLD_NAME.fullmatch(line) or NAME_AND_BAR.fullmatch(line)):
            reading.take_name(found["name"].strip())
            if not FULL_BAR.fullmatch(found["rest"]):
                reading.leave(found["rest"].strip())
        else:
            reading.leave(line)


def read_line(line: str, reading: Reading) -> bool:
    label, _, rest = line.partition(": ")
    if "notes" in reading.fields:  # they come last, so this is no part of the sheet
        return False
    if label == "Notes":
        return reading.take("notes", rest)
    if label == "Stats" and reading.take_stat(rest):
        return True
    return reading.take_move(line)
