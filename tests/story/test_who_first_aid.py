"""Who: first aid raises MAX by half of 2d6, and then CURR by all of it."""

import pytest

from tests.rules import who_cast

BENTON = {"name": "Benton", "side": "heroes", "end": "10"}


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize(
    ("real", "temporary", "roll", "after", "fallen"),
    [
        (15, 0, 7, (8, 8), ""),  # from 5 of 20, and out cold
        (18, 0, 7, (5, 5), "unconscious"),
        (2, 0, 12, (20, 20), ""),
        (1, 6, 3, (20, 16), ""),
        (0, 7, 5, (20, 18), ""),
    ],
)
def test_what_a_pass_restores(real, temporary, roll, after, fallen, hidden):
    fight = who_cast.cast({}, BENTON, dex="30")
    fight.change(lambda play: setattr(play.state.setup, "hidden", hidden))
    assert "aid@Benton" not in fight.offers()
    fight.damage("Benton", real)
    fight.damage("Benton", temporary, "temporary")
    fight.answer("Leela", "aid@Benton", f"2 {roll}")
    assert who_cast.endurance(fight, "Benton") == after
    assert fight["Benton"].fallen(None) == fallen
    assert "aid@Benton" not in fight.offers()
