"""The Drones: striking each round without being asked."""

from bot.engine.state import Answer
from bot.rules.drones import DRONES, events
from tests.rules import drones_cast
from tests.rules.harness import Fight

TIE = "5 5 "


def test_it_stops_after_five_rounds_with_no_one_else_to_ask():
    fight = drones_cast.cast(autopilot=True)
    for asked_in in (6, 11):
        assert len(fight.answer("Fred", "keep", TIE * 5).all(events.Exchanged)) == 5
        assert (fight.asked(), fight.state.round) == (["Fred"], asked_in)


def test_it_stops_at_a_wound_and_not_at_a_blow_too_light_to_hurt():
    fight = drones_cast.cast(autopilot=True)
    fight.answer("Fred", "keep", "5 6  1 10")
    assert (fight.asked(), fight.state.round, drones_cast.scores(fight, "Fred")) == (["Fred"], 3, (-3, -3))


def test_it_stops_when_the_target_is_out_and_picks_no_other():
    fight = drones_cast.cast({"name": "Bill"}, {"name": "Gus"}, weapon="crowbar", autopilot=True)
    fight.answer("Fred", "keep", TIE * 2 + "10 1 " + TIE, at="Bill")
    assert (fight.asked(), fight.state.round) == (["Fred"], 3)


def test_it_goes_on_for_as_long_as_someone_else_is_asked():
    fight = drones_cast.cast()
    fight.answer("Fred", "keep")
    for _ in range(8):
        assert fight.asked() == ["Bill"]
        fight.answer("Bill", "other", TIE)
    fight.damage("Fred", 1)
    assert fight.asked() == ["Fred", "Bill"]


def test_two_who_keep_at_it_are_not_asked_for_each_other():
    fight = Fight(DRONES)
    fight.join("Fred")
    fight.join("Pingo")
    fight.command("npc", name="Bill")
    fight.begin()
    fight.answer("Fred", "keep")
    fight.answer("Pingo", "keep", TIE * 10)
    assert (fight.asked(), fight.state.round) == (["Fred", "Pingo"], 6)


def test_a_plan_of_their_own_ends_it():
    fight = drones_cast.cast()
    drones_cast.round_of(fight, TIE, Fred="keep", Bill="other")
    fight.change(lambda play: play.state.plans.update({"choose:1": Answer("flee", by="player")}))
    fight.answer("Bill", "other", TIE)
    fight.answer("Bill", "other")
    assert fight["Fred"].gone == "fled"
