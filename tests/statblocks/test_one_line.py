import pytest

from bot.engine.refusal import Refusal
from tests.statblocks.pasting import read

LINE = "5 HP, 1 Armor, 12 STR, 9 DEX, 0 WIL, boat hook (d6) or oars (d8+d8), detachment"


@pytest.mark.parametrize(
    "text",
    [
        f"Ferryman\n{LINE}",
        f"Ferryman: {LINE}.",
        f"Ferryman ({LINE})",
        f"## Ferryman\r\n\r\n{LINE.replace('detachment', '_detachment_')}",
        f"**Ferryman** — {LINE.replace(' HP', 'hp').replace('Armor', 'armour')}",
        "Ferryman\nHP 5, Armor 1, STR 12,\nDEX 9, WIL 0, boat\nhook (d6) or\noars (d8 + d8), detachment",
    ],
)
def test_a_line_as_it_is_printed_or_copied(text):
    ferryman = read(text)
    assert ferryman.name == "Ferryman"
    assert ferryman.options == {
        "hp": "5",
        "stats": "armour 1, STR 12, DEX 9, WIL 0",
        "moves": "Boat hook: for d6\nOars: for 2d8kh1",
    }
    assert ferryman.unread == ["detachment"]


@pytest.mark.parametrize(
    ("attack", "moves", "unread"),
    [
        ("spit (d8, blast)", ["Spit: for d8, area"], []),
        ("spit (d8 blast)", ["Spit: for d8, area"], []),
        ("chill (d6, ignores armor)", ["Chill: for d6, ignores armour"], []),
        ("horn and hoof (d6+d8)", ["Horn and hoof: for (d6, d8)kh1"], []),
        ("arbalest (d10, bulky)", ["Arbalest: for d10"], ["arbalest … bulky"]),
        ("bomb (d12, once a day)", ["Bomb: for d12, limited"], ["bomb … once a day"]),
        ("drain (d4 STR damage)", [], ["drain (d4 STR damage)"]),
        ("2 claws (d6)", [], ["2 claws (d6)"]),
        ("maul (2d6+d4)", [], ["maul (2d6+d4)"]),
        ("sabre +4 (d6)", [], ["sabre +4 (d6)"]),
        ("sabre (d6, +4 to hit)", [], ["sabre (d6, +4 to hit)"]),
        ("rope (25)", [], ["rope (25)"]),
    ],
)
def test_attacks(attack, moves, unread):
    reading = read(f"4 HP, {attack}")
    assert (reading.name, reading.moves, reading.unread) == ("", moves, unread)


def test_the_lines_beneath_are_left_even_if_they_give_figures():
    beneath = ["Regains 2 HP, if it rests.", "Critical Damage: it bites again (d6).", "Calls an eel (2 HP, bite (d4))."]
    reading = read("\n".join(["Ferryman", LINE, *beneath]))
    assert (reading.options["hp"], len(reading.moves)) == ("5", 2)
    assert reading.unread == ["detachment", *beneath]


@pytest.mark.parametrize("hp", ["1,200 HP", "3-5 HP", "d6 HP", "1d6+2 HP", "2000 HP", "0 HP"])
def test_hit_points_that_are_no_plain_number_in_range_are_never_misread(hp):
    reading = read(f"Hulk\n{hp}, 2 Armor, fist (d8)")
    assert reading.options == {"stats": "armour 2", "moves": "Fist: for d8"}
    assert reading.unread == [hp]


def test_two_creatures_are_refused():
    with pytest.raises(Refusal, match="one at a time"):
        read(f"Ferryman\n{LINE}\nHis Dog\n2 HP, bite (d4)")
