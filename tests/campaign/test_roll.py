import random
import re
from collections import Counter

import d20
import pytest

from bot.engine.dice import Dice
from bot.engine.markup import plain
from bot.referee.rolls import free_roll

REFUSED = [
    ("hello", "cannot read"),
    ("2d6+", "cannot read"),
    ("4d6dl1", "“dl1” as part of the dice"),
    ("1d6!", "“!” as part of the dice"),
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
    roll = await club.ann.slash("roll", dice="2d6+3 for D20 luck")
    one, two, total = map(int, re.fullmatch(r"🎲 for D20 luck: 2d6 \((\d), (\d)\) \+ 3 = (\d+)", roll.public).groups())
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


@pytest.mark.parametrize(
    ("dice", "total"),
    [
        ("4D1KH3", 3),
        ("3d1−1", 2),
        ("3d1 – 1", 2),
        ("3d1×2", 6),
        ("3d1 – the lock", 3),
        ("3d1 # d6 of doom", 3),
        ("3d1: keep going", 3),
        ("3d1[fire]+2", 5),
        ("(1,5,3)kh2", 8),
        ("(1,5,3)pl1", 8),
        ("1000d1kh999", 999),
    ],
)
def test_it_is_read_as_meant(dice, total):
    assert plain(free_roll.roll(dice)).endswith(f" = {total}")


@pytest.mark.parametrize(("word", "pick"), [("adv", max), ("dis", min)])
def test_advantage_rolls_the_d20_twice(word, pick):
    *faces, total = re.search(r"\((\d+), (\d+)\) = (\d+)", plain(free_roll.roll(f"1d20 {word}"))).groups()
    assert pick(map(int, faces)) == int(total)


@pytest.mark.parametrize("dice", ["9d6kh3", "9d6kl2kh2", "9d6k>3", "9d6e6ph1", "9d6rr1mi3k3"])
def test_our_quicker_keeping_agrees_with_the_librarys(dice, monkeypatch):
    for seed in range(20):
        monkeypatch.setattr(d20.expression, "random", random.Random(seed))
        expected = d20.roll(dice).total
        monkeypatch.setattr(d20.expression, "random", random.Random(seed))
        assert plain(free_roll.roll(dice)).endswith(f" = {expected}")


class EveryValue(random.Random):
    """Raw bits that count upwards, and so go through every value equally often."""

    drawn = -1

    def getrandbits(self, bits):
        self.drawn += 1
        return self.drawn % 2**bits


@pytest.mark.parametrize("sides", [2, 6, 10, 20, 100])
def test_every_raw_value_gives_equal_counts_of_faces(sides, monkeypatch):
    even = dict.fromkeys(range(1, sides + 1), 3)
    assert Counter(Dice(source=EveryValue()).roll(3 * sides, sides, "test").faces) == even
    monkeypatch.setattr(d20.expression, "random", EveryValue())
    assert Counter(int(plain(free_roll.roll(f"d{sides}")).split()[-1]) for _ in range(3 * sides)) == even
