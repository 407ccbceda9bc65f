"""The figures on a button, against icepool."""

import icepool
import pytest
from icepool import Die, d4, d6, d8, d10, d20, d100

from bot.notation import formulas
from bot.rules.any import figures, sheet
from tests.any.test_fights import duel

TOTALS = {
    "d20+5": d20 + 5,
    "d20+d4-1": d20 + d4 - 1,
    "3d6": 3 @ d6,
    "2d20kh1+3": d20.highest(2) + 3,
    "2d100kl1": d100.lowest(2),
    "4d6kh3": d6.highest(4, 3),
    "4d6ph1": d6.lowest(4, 3),
    "2d6ro<3": 2 @ d6.reroll([1, 2], depth=1),
    "2d6rr1kh1": d6.reroll([1], depth="inf").highest(2),
    "3d6mi2ma5": 3 @ d6.clip(2, 5),
    "d8e8+1": d8.explode(depth=9) + 1,
    "(d8e8, d6e6)kh1": icepool.highest(d8.explode(depth=9), d6.explode(depth=10)),
    "8d10t7": 8 @ (d10 >= 7),
    "5d6kh3t5": d6.pool(5).highest(3).keep_outcomes([5, 6]).size(),
    "4dF+2": 4 @ Die([-1, 0, 1]) + 2,
    "floor(2d6/3)*2": 2 @ d6 // 3 * 2,
    "(d6-4)/2": (d6 - 4).map(lambda total: int(total / 2)),
    "10-d4": 10 - d4,
}


def test_a_total_meets_each_number_as_often_as_icepool_says():
    for text, die in TOTALS.items():
        for needs in range(-3, 30):
            expected = float(die.probability(">=", needs))
            assert figures.chance(formulas.read(text), needs) == pytest.approx(expected, abs=1e-4), (text, needs)


def test_the_mean_damage_is_never_of_less_than_nothing():
    for text, die in (TOTALS | {"2d6e6": 2 @ d6.explode(depth=9), "d4-2": d4 - 2, "40d6+3": 40 @ d6 + 3}).items():
        assert figures.mean(formulas.read(text)).amount == pytest.approx(float(die.clip(0).mean()), abs=1e-3), text


def test_a_bonus_helps_whichever_way_a_comparison_points():
    for bonus in (-3, 0, 2):
        for text, passes in {
            "d100 <= 45": d100 <= 45 + bonus,
            "3d6 < 10": 10 + bonus > 3 @ d6,
            "45 >= d100": d100 <= 45 + bonus,
            "2d6+1 > 7": 2 @ d6 + 1 + bonus > 7,
            "d20 >= d20": d20 + bonus >= d20,
            "d100 <= 45/2": d100 <= 22 + bonus,
        }.items():
            assert figures.chance(formulas.read(text), -bonus) == pytest.approx(float(passes.probability(True))), text


def test_a_natural_1_misses_and_a_20_hits():
    for text, die in {"d20+5": d20, "2d20kh1+5": d20.highest(2)}.items():
        for needs in (2, 6, 7, 15, 25, 26, 40):
            hits = die.map(lambda face, needs=needs: face == 20 or (face != 1 and face + 5 >= needs))
            chance = figures.chance(formulas.read(text), needs, criticals=True)
            assert chance == pytest.approx(float(hits.probability(True)))
    assert figures.chance(formulas.read("d20+d4"), 40, criticals=True) == pytest.approx(0)


def test_there_is_no_chance_where_it_would_take_long():
    for text in ("30d1000", "10d100kh5", "d1000 > d1000", "4d6e6kh3"):
        assert figures.chance(formulas.read(text), 10) is None


def test_twenty_ordinary_moves_all_get_figures_and_heavy_ones_never_crowd_a_plain_one_out():
    def with_figures(texts):
        return figures.affordable(sheet.read_moves(";".join(texts)))

    for shape in ("d20+{n} vs AC for 2d10+{n} piercing + 2d8 acid", "d100 <= {n} for 1d8+1d4", "3d6 <= {n} for 2d6-1"):
        assert len(with_figures(f"M{n}: {shape.format(n=n)}" for n in range(20))) == 20
    heavy = [f"M{n}: d2e2+d2e2+d2e2+7d9kh3+{n} vs AC for 9d2e2+d2e2-{n}" for n in range(19)]
    names = with_figures([*heavy, "Sword: +5 to hit, d8"])
    assert "Sword" in names
    assert len(names) < 10


@pytest.mark.parametrize("criticals", [True, False])
@pytest.mark.parametrize(("dice", "die"), [("d20+5", d20), ("d20+5 adv", d20.highest(2)), ("d20+5 dis", d20.lowest(2))])
def test_a_button_gives_the_chance_that_the_roll_then_has(dice, die, criticals):
    """Ann has −1 on her rolls, and attacks on the Orc have +3."""
    for armour_class in (3, 15, 30):
        hits = {}
        for face in (1, 2, 7, 8, 19, 20):
            fight = duel(f"Sword: {dice} vs AC for 1", {"stats": f"AC {armour_class}"}, criticals=criticals)
            fight.modifier("Ann", -1, "dazed")
            fight.condition("Orc", "marked", against=3)
            shown = fight.chances()["m:Sword"]
            fight.answer("Ann", fight.offers()[0], str(face))
            hits[face] = bool(fight["Orc"].harm)

        def should_hit(face, needs=armour_class):
            return face == 20 if criticals and face in (1, 20) else face + 5 - 1 + 3 >= needs

        assert hits == {face: should_hit(face) for face in hits}
        assert shown == pytest.approx(float(die.map(should_hit).probability(True)))
