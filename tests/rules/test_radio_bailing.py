import pytest

from bot.rules.radio import events
from tests.rules.radio_cast import (
    PISTOL,
    cast,
    condition,
    drive,
    heroes,
    squad,
)

UNHURT = {"wounds_taken": 0, "piercing_dots": 0, "dead": False}


@pytest.mark.parametrize("medium", ["air", "undersea", "space"])
def test_after_an_attack_they_try_at_once_in_initiative_order(medium):
    fight = cast("Ada", car={"medium": medium, "size": "light"}, bail=3)
    fight.begin("1 2 6")
    drive(fight, "6  15 15  12 10", jake="reckless")
    fight.damage("Car", 2)
    fight.answer("Rex", PISTOL, "15 1")
    assert (fight.asked(), fight.offers()) == (["Ada"], ["bail"])
    assert fight.answer("Ada", "bail", "12").sums("bail out") == [(12, {"bail": 1, "reckless passenger": -2}, 11)]
    assert fight.answer("Jake", "bail", "12").sums("bail out") == [(12, {"bail": 3, "reckless driver": -3}, 12)]
    assert fight.state.outcome.winner == "villains"
    assert condition(fight, "Jake") == UNHURT
    assert fight["Ada"].dead


def test_after_a_manoeuvre_they_try_on_their_turn_while_the_others_play_on():
    fight = cast(car={"medium": "air"})
    fight.begin("1 6")
    drive(fight, "6  15  2 6  10", jake="escape")
    assert fight.offers("Rex") == ["other", "pass"]  # he has nothing to shoot at
    fight.answer("Rex", "pass")
    assert fight.answer("Jake", "bail", "12").sums("bail out") == [(12, {"bail": 1, "driver": -1}, 12)]
    assert condition(fight, "Jake") == UNHURT


def test_one_whom_the_overflow_knocks_out_cannot_try():
    fight = cast("Ada", car={"medium": "air"})
    fight.begin("1 6 2")
    fight.damage("Car", 14)
    assert fight["Ada"].dead
    assert fight["Ada"].fallen(fight.state.rules) == "dead"
    assert fight.asked() == ["Jake"]


def test_henchmen_do_not_try_and_their_pool_loses_four_a_head():
    fight = heroes(car={"medium": "air"})
    squad(fight, count=2, crew=2)
    fight.begin("6 2 1")
    fight.damage("Bikers 1", 5)
    assert fight["Bikers"].pool == 16 - 8


def test_a_rams_cost_waits_for_the_targets_bail_out_and_autopilot_always_tries():
    plane = {"medium": "air", "size": "light", "mounted": "cannon"}
    fight = cast(car=plane, van=plane, autopilot=True)
    fight.begin("6 1")
    drive(fight)
    van, rex, car = fight.answer("Jake", "ram", "15 1  20").all(events.Crashed | events.TriedToBail)
    assert (van.vehicle.name, rex.who.name, car.vehicle.name) == ("Van", "Rex", "Car")
    fight.answer("Jake", "bail", "2")
    assert fight.state.outcome.winner == ""
    assert fight["Jake"].dead
