"""A fifth-edition stat block, in the layout of 2014 or of 2024."""

from bot.statblocks.fifth import actions, figures, layout
from bot.statblocks.reading import Reading


def read(lines: list[str], reading: Reading) -> None:
    block = layout.lay_out(lines)
    figures.read(block.top, reading)
    actions.read(block.entries, reading)
