import pytest

from tests.club import markdown_of, text_of
from tests.statblocks.pasting import read

SHEET = {
    "hp": "12",
    "initiative": "d20+3",
    "actions": "2",
    "stats": "AC 14, armour d4, DEX +3",
    "moves": "Dagger: d20+5 vs AC for (1d4+3)*2\nAxe (d8)\nWeb: DEX 12 avoids, and restrained\nSpot: d100 <= 60",
    "notes": "Owes *Finch* 4 HP, a_favour and Armor Class 3",
}


async def test_a_sheet_as_the_bot_shows_it_reads_back_whole(club):
    typed = SHEET | {"hp": 12, "actions": 2, "moves": SHEET["moves"].replace("\n", ";")}
    await club.ann.does("any character", name="Wren_2", **typed)
    (shown,) = (await club.ann.slash("character show", name="Wren_2")).messages
    for copied in (text_of(shown), markdown_of(shown)):
        reading = read(copied)
        assert (reading.name, reading.options) == ("Wren_2", SHEET)


@pytest.mark.parametrize("line", ["Sword: d20+5 for 1d8", "Stats: quick", "Axe (d8); Bow (d6)", "Unhurt."])
def test_a_line_that_a_sheet_would_not_take_is_left(line):
    reading = read(f"Wren\nHP 12 · Initiative d20 · Actions 9\n{line}")
    assert reading.options == {"hp": "12", "initiative": "d20"}
    assert reading.unread == ["actions 9", line]
