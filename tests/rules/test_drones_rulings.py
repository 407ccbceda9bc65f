"""Conditions and rulings, by the Drones rules."""

import pytest

from bot.rules.drones import events
from tests.rules.drones_cast import cast, round_of, scores


def test_cover_helps_only_in_an_exchange_that_one_did_not_start():
    fight = cast({"name": "Bill", "weapon": "crowbar"}, weapon="handbag")
    fight.condition("Fred", "cover")
    assert round_of(fight, "5 6", Fred="other", Bill="strike").sums("exchange") == [(5, {"cover": 2}, 7), (6, {}, 6)]
    round_of(fight, "5 6", Fred="strike", Bill="strike")
    assert (scores(fight, "Fred"), fight.conditions("Fred")) == ((-1, -1), [])

    fight.condition("Fred", "cover")
    fight.condition("Bill", "cover")
    round_of(fight, "6 2", Fred="strike", Bill="other")
    assert (scores(fight, "Bill"), fight.conditions("Bill")) == ((0, 0), [])
    round_of(fight, "5 5", Fred="flee", Bill="strike")
    assert scores(fight, "Fred") == (-2, -2)


@pytest.mark.parametrize(
    ("who", "ruling", "asked_next"),
    [("Fred", "hidden", ["Fred", "Bill", "Tuppy"]), ("Bill", "stunned", ["Fred", "Tuppy"])],
)
def test_other_rolls_before_the_exchanges_and_a_ruling_there_can_stop_them(who, ruling, asked_next):
    fight = cast({"name": "Bill"}, {"name": "Tuppy", "side": "heroes"}, skills="lurking +2")
    fight.answer("Tuppy", "other")
    fight.answer("Bill", "strike", at="Fred")
    lurked = fight.answer("Fred", "other", "4 5", words="Lurk", skill="lurking", waits=True)
    assert lurked.all(events.Improvised)[0].verdict.passed
    assert [(striker.name, foe.name) for striker, foe in lurked.one(events.StillToCome).strikes] == [("Bill", "Fred")]
    assert (fight.state.round, fight.asked()) == (1, [])
    fight.condition(who, ruling, turns=1)
    fight.play_on(dice="")
    assert fight.state.round == 2
    assert fight.asked() == asked_next


def test_no_one_strikes_the_hidden_and_a_side_all_hidden_slips_away():
    fight = cast(autopilot=True)
    fight.condition("Bill", "hidden")
    assert fight.offers("Fred") == ["flee", "yield", "other"]
    fight.answer("Fred", "other", "5 5")
    assert fight.conditions("Bill") == []
    fight.condition("Fred", "hidden")
    fight.answer("Fred", "other")
    assert fight.state.outcome.away == ["heroes"]
