import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import notation
from bot.engine.dice import Dice
from bot.engine.markup import plain
from bot.engine.refusal import Refusal


class Faces(random.Random):
    """Dice that show the given faces, in order."""

    def __init__(self, faces):
        self.faces = list(faces)

    def __new__(cls, faces):
        return super().__new__(cls)

    def randrange(self, sides):
        assert self.faces[0] <= sides
        return self.faces.pop(0) - 1


def totals(text, faces=()):
    source = Faces(faces)
    found = [each.total for each in notation.rolls(text, Dice(source=source))]
    assert not source.faces, "too few dice were rolled"
    return found


# What Avrae's d20 library gives for the same faces.
AS_IN_AVRAE = [
    ("4d6kh3", [1, 5, 3, 6], 14),
    ("4d6k3", [1, 5, 3, 6], 3),
    ("4d6kh1kl1", [1, 5, 3, 6], 7),
    ("4d6kh3pl1", [1, 5, 3, 6], 11),
    ("4d6p<4", [1, 5, 3, 6], 11),
    ("2d6e6", [6, 2, 6, 1], 15),
    ("2d6e5e6kh1", [5, 2, 6, 1], 6),
    ("2d6ra6", [6, 6, 6], 18),
    ("2d6ro1", [1, 4, 1], 5),
    ("2d6rr<3", [1, 4, 2, 3], 7),
    ("2d6rol1", [3, 4, 1], 5),
    ("3d6mi2ma5", [1, 3, 6], 10),
    ("(4d6)kh1", [1, 5, 3, 6], 6),
    ("(2d6+1)kh1", [2, 3], 6),
    ("(2d6,)kh1", [2, 3], 5),
    ("(1d6, 2d4, 3)pl1", [2, 1, 4], 8),
    ("((1,2),(3,4))kh1", [], 7),
    ("0d6+()", [], 0),
    ("7/2*2", [], 7),
    ("-7/2", [], -3),
    ("-7//2", [], -4),
    ("-7%3", [], 2),
    ("1.5*1d6", [3], 4),
    ("2+3*4-1", [], 13),
    ("1d20+5>=15", [10], 1),
    ("3>2>1", [], 0),
    ("1d6!=3", [3], 0),
    ("4d6--2", [1, 1, 1, 1], 6),
    ("-d20", [7], -7),
    ("1d8 [fire + 2] + 1", [4], 5),
    ("1d20 keep the dragon grappled", [9], 9),
    ("1d20 *shouts*", [9], 9),
    ("1d20ro1 adv", [1, 1, 8], 8),
]
AS_MEANT = [
    ("4D1KH3", [1] * 4, [3]),
    ("3d1 blade + 2d1 flame", [1] * 5, [5]),
    ("1d8 cold iron+1d6 fire - 1", [4, 2], [5]),
    ("5d1 — 2", [1] * 5, [3]),
    ("5d1 \uff0b 2", [1] * 5, [7]),
    ("3d1−1", [1] * 3, [2]),
    ("3d1×2", [1] * 3, [6]),
    ("1d20+5 advantage", [3, 17], [22]),
    ("1d20+5 with disadvantage to hit", [3, 17], [8]),
    ("3+1d20 adv", [3, 17], [20]),
    ("1d20 dis +5", [3, 17], [8]),
    ("d%", [100], [100]),
    ("d%", [1], [1]),
    ("2#2d6", [1, 2, 3, 4], [3, 7]),
    ("2 2d6", [1, 2, 3, 4], [3, 7]),
    ("d4; d6 damage", [4, 6], [4, 6]),
    ("4d6 k3", [1, 5, 3, 6], [14]),
    ("4d6d1", [1, 5, 3, 6], [14]),
    ("4d6dh1", [1, 5, 3, 6], [9]),
    ("2d20kl", [3, 17], [3]),
    ("2d6!", [6, 2, 6, 1], [15]),
    ("2d6 ie5", [5, 2, 6, 1], [14]),
    ("4d10 t7", [7, 6, 10, 1], [2]),
    ("4d10 << 6", [7, 6, 10, 1], [2]),
    ("4dF+1", [1, 2, 3, 3], [2]),
    ("(Attack) 1d20 + 5", [9], [14]),
    ("1/49*49", [], [1]),
    ("d10!>=9", [9, 10, 8], [27]),
    ("4d6min3", [1, 2, 3, 6], [15]),
    ("2d6max4", [1, 6], [5]),
    ("floor(4d10/3)*3", [1, 2, 3, 5], [9]),
    ("1+ceil(d6/2)", [3], [3]),
]
COMMENTS = ["to hit", "Perception", "I attack", "my 2nd try", "vs DC 15", "disarm", "half-orc", "drop the rope", "🔥"]
REFUSED = {
    "+ - * and /": ["3d1 plus 2", "8d6 halved", "2d6 x2", "2d6 3 times", "1d6 — two"],
    "4d6pl1": ["4d1 drop lowest", "4d6 keep 3", "4d6 best of three", "4d6km2"],
    "6d10t7": ["1d1+7 t8", "6d10 successes"],
    "3d6e6": ["3d6 e6", "3d6 exploding", "3d6!5", "3d6 !", "4d6 k3 ie6", "2d6!>4"],
    "2d6ro<3": ["2d6 r2", "2d6 reroll ones", "4d6r1", "d4r<3"],
    "(4d10, 5d6)kh1": ["{4d10, 5d6}k1"],
    "4d6 # fire": ["4d6 // fire"],
    "with a d": ["1W20", "W20", "2w6+3"],
    "critical dice": ["5d20cs>=16", "d20cf1"],
    "no powers": ["3d20^4"],
    "sides are a plain number": ["3d(2*6)", "d(2*6)"],
    "number of dice is a plain number": ["(4-2)d10"],
    "private": ["4d6 p"],
    "3d6kh2": ["2d6 adv", "2d20 dis"],
    "straight after": ["1d20 stealth with advantage", "1d20 adv dis"],
    "Join dice": ["1d20d4", "1d20 and d4", "1d20 luck 1d4"],
    "every number": ["1d20 5 stealth", "1d20 (+5)", "1d20 dex-2", "1d20 attack with +1 sword"],
    "cannot read": ["3 ex5", "1d6²", "1d6 ½", "1d20 + str", "1d6)", "1d6 [fire", "2d6^2", "4d6mih1"],
    "never closed": ["(1d6"],
    "1 to 20 rolls": ["21#1d6", "0#1d6"],
    "1,000 dice": ["20#51d6"],
}


def test_avraes_notation_keeps_its_meaning():
    for text, faces, total in AS_IN_AVRAE:
        assert totals(text, faces) == [total], text


def test_other_spellings_are_read_as_meant():
    for text, faces, expected in AS_MEANT:
        assert totals(text, faces) == expected, text


def test_words_after_the_dice_are_a_comment():
    for comment in COMMENTS:
        for joint in (" ", ": ", " – ", " # "):
            rolled = notation.roll(f"3d1{joint}{comment}", Dice())
            assert (rolled.total, rolled.comment) == (3, comment)


def test_what_might_change_the_roll_is_refused_with_our_way_to_say_it():
    for cause, texts in REFUSED.items():
        for text in texts:
            with pytest.raises(Refusal) as refusal:
                notation.rolls(text, Dice())
            assert cause in str(refusal.value), text
            assert notation.roll(f"3d1 # {text}", Dice()).comment == text


@pytest.mark.parametrize(("text", "ours"), [("4d6k3", "kh3"), ("+d20", "adv"), ("4d6++2", "2*4"), ("6d10>6", "t7")])
def test_the_answer_says_where_other_bots_differ(text, ours):
    (note,) = notation.roll(text, Dice()).notes
    assert ours in note
    assert not notation.roll("4d6kh3+2>9", Dice()).notes


def test_a_comparison_has_a_verdict_unless_other_bots_would_count_the_dice():
    for text, faces, verdict, value in [
        ("d100 <= 45", [45], "Success with 45", 1),
        ("d100 <= 45", [46], "Failure with 46", 0),
        ("15 <= d20+5", [10], "Success with 15", 1),
        ("2d20kh1 >= 15", [3, 14], "Failure with 14", 0),
    ]:
        rolled = notation.roll(text, Dice(source=Faces(faces)))
        assert verdict in plain(str(rolled)), text
        assert (rolled.total, rolled.notes) == (value, [])
    for text in ["6d10>6", "6d6=6", "8d10e10>=8", "2d6!=5"]:
        rolled = notation.roll(text, Dice())
        assert "6d10t7" in rolled.notes[0], text
        assert not re.search("Success|Failure", str(rolled))
    assert "Success" not in str(notation.roll("(d1>0)*3", Dice()))


def test_the_working_shows_each_label_and_what_became_of_each_die():
    rolled = notation.roll("2d6ro1e6 blade + 1d4mi2 flame", Dice(source=Faces([1, 6, 3, 2, 1])))
    assert plain(str(rolled)) == "🎲 2d6ro1e6 (1, 3, 6!, 2) [blade] + 1d4mi2 (1 → 2) [flame] = 13"


def test_entered_dice_stand_for_a_total_or_for_each_die_that_is_sifted():
    assert notation.roll("2d6+1", Dice([9])).total == 10
    assert notation.roll("3d6kh2", Dice([2, 6, 4])).total == 10
    with pytest.raises(Refusal, match="2 rolls"):
        notation.roll("d4; d6", Dice())


PIECES = "3d6 1d20 d8 7 12 + - * ( ) , kh2 k3 e6 ro1 t4 dl1 ! ; x adv fire plus drop to [a] — : >".split()  # noqa: SIM905
TEXTS = st.lists(st.sampled_from([gap + piece for piece in PIECES for gap in ("", " ")]), max_size=5).map("".join)


def reading(text):
    """All that was understood, without the comments."""
    try:
        return [plain(each.working) for each in notation.rolls(text, Dice(source=random.Random(1)))]
    except Refusal:
        return None


@given(st.sampled_from(["2d6", "1d20", "4d6kh3", "2 2d4"]), TEXTS)
def test_changing_any_number_or_sign_changes_the_roll_or_is_refused(start, rest):
    text = start + rest
    if (before := reading(text)) is None:
        return
    comment = notation.rolls(text, Dice(source=random.Random(1)))[-1].comment
    assert not re.search(r"^\d|[-+*] ?\d|\bd\d|\dd\d", comment)
    for found in re.finditer(r"\d+|[-+*—](?= ?[\d(]| ?d\d)", text.removesuffix(comment)):
        other = str(int(found[0]) + 1) if found[0].isdigit() else "-" if found[0] == "+" else "+"
        assert reading(text[: found.start()] + other + text[found.end() :]) != before
