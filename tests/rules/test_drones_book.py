"""The authors' punch-up, with its own dice. Their contest needs no fight, and is in test_drones_commands.py."""

from bot.rules.drones import DRONES, events, setup
from tests.rules.drones_cast import round_of, scores
from tests.rules.harness import Fight


def test_the_punch_up_leaves_both_at_minus_two():
    fight = Fight(DRONES)
    fight.join("Fred")
    fight.join("Bill", {"skills": "boxing +1"}, side="villains")
    assert fight.begin().all(events.NoInitiative)

    blow = round_of(fight, "7 5", Bill="strike", Fred="strike").one(events.Exchanged).blow
    assert (str(blow.factor), blow.damage) == ("1/3", 0)
    assert scores(fight, "Fred") == scores(fight, "Bill") == (0, 0)

    assert round_of(fight, "3 8", Fred="strike", Bill="strike").one(events.Exchanged).blow.damage == 2

    fight.do(setup.grab, "starting handle", factor="1", who="Fred")
    blow = round_of(fight, "8 4", Fred="strike", Bill="flee").one(events.Exchanged).blow
    assert (blow.factor, blow.damage) == (1, 2)
    assert not fight.state.outcome
    assert scores(fight, "Fred") == scores(fight, "Bill") == (-2, -2)
