import random
import re
from collections import Counter

import pytest

from bot import notation
from bot.engine.dice import Dice

REFUSED = [
    ("hello", "cannot read"),
    ("2d6+", "cannot read"),
    ("4d6km2", "“km2” as part of the dice"),
    ("2 d6", "“d6” as part of the dice"),
    ("2d6 x 2", "“x 2” as part of the dice"),
    ("1001d6", "1,000 dice"),
    ("600d6+600d6", "1,000 dice"),
    ("1d1e1", "explodes for ever"),
    ("1d6rr<7", "explodes for ever"),
    ("1d1" + "e1" * 90, "explodes for ever"),
    ("1000d6" + "k1" * 90, "sifts them too often"),
    ("(" * 90 + "1" + ")" * 90, "nested too deeply"),
    ("1d6/0", "divide by zero"),
    ("1d0", "0-sided"),
    ("1+" * 100 + "1", "200 or fewer"),
]


async def test_a_roll_shows_its_comment_dice_and_total_and_stores_nothing(club):
    before = club.dump()
    roll = await club.ann.slash("roll", dice="2d6+3 for Dot's luck")
    one, two, total = map(
        int, re.fullmatch(r"🎲 for Dot's luck: 2d6 \((\d), (\d)\) \+ 3 = (\d+)", roll.public).groups()
    )
    assert one + two + 3 == total
    assert club.dump() == before


async def test_a_private_roll_is_seen_by_no_one_else(club):
    roll = await club.ann.slash("roll", dice="3d1", private=True)
    assert (roll.public, roll.private) == ("", "🎲 3d1 (1, 1, 1) = 3")


async def test_the_most_dice_with_the_longest_comment_is_shortened_and_keeps_its_total(club):
    roll = await club.ann.slash("roll", dice="1000d1 " + "_" * 193)
    assert len(roll.posts) == 1
    assert roll.public.endswith("… = 1000")
    assert "_" * 193 in roll.public


async def test_bad_dice_are_refused_in_private(club):
    for dice, cause in REFUSED:
        assert cause in await club.ann.refused("roll", dice=dice)


async def test_several_rolls_are_one_message_that_says_where_other_bots_differ(club):
    roll = await club.ann.slash("roll", dice="2#4d1k3; 3d1")
    assert len(roll.posts) == 1
    assert re.findall(r"= (\d+)", roll.public) == ["0", "0", "3"]
    assert roll.public.count("kh3") == 1


class EveryValue(random.Random):
    """Raw bits that count upwards, and so go through every value equally often."""

    drawn = -1

    def getrandbits(self, bits):
        self.drawn += 1
        return self.drawn % 2**bits


@pytest.mark.parametrize("sides", [2, 6, 10, 20, 100])
def test_every_raw_value_gives_equal_counts_of_faces(sides):
    even = dict.fromkeys(range(1, sides + 1), 3)
    assert Counter(Dice(source=EveryValue()).roll(3 * sides, sides, "test").faces) == even
    dice = Dice(source=EveryValue())
    assert Counter(notation.roll(f"d{sides}", dice).total for _ in range(3 * sides)) == even
