"""Reading a pasted stat block into a sheet."""

from bot import statblocks
from bot.engine.refusal import Refusal
from bot.engine.ruleset import StatBlock
from bot.rules.any import sheet


def read(text: str) -> StatBlock:
    reading = statblocks.read(text, accepts)
    return StatBlock(reading.name, reading.options, reading.unread)


def accepts(options: dict[str, str]) -> bool:
    try:
        sheet.changed(sheet.Sheet(), options)
    except Refusal:
        return False
    return True
