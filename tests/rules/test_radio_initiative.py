from bot.rules.radio import RADIO
from tests.rules.harness import Fight
from tests.rules.radio_cast import MANOEUVRES, cast, drive, heroes, order, passes, squad, vehicle


def test_a_player_beats_an_npc_on_a_tie_and_tied_npcs_keep_joining_order():
    fight = Fight(RADIO)
    squad(fight, "Zebras", crew=2)
    squad(fight, "Apes")
    vehicle(fight, "Car")
    fight.join("Jake")
    fight.begin("3 3 3 3")
    assert order(fight) == ["Jake", "Zebras drivers", "Zebras passengers", "Apes drivers"]


def test_tied_players_roll_again_and_the_highest_tie_is_settled_first():
    fight = cast("Ada", "Ben", "Cy")
    # Ben and Cy tie on 5, then on 4, then part. Only then do Jake and Ada, whose 6 cannot lift her past Rex.
    fight.begin("2 2 5 5 3   4 4   1 2   3 6")
    assert order(fight) == ["Cy", "Ben", "Rex", "Ada", "Jake"]


def test_the_unconscious_roll_none_and_a_latecomer_waits_for_the_next_round():
    fight = cast("Ada")
    fight.damage("Ada", 4)
    fight.begin("6 1")
    drive(fight)
    fight.join("Ben")
    passes(fight, 2, MANOEUVRES)
    passes(fight, 2, "2 4 6")
    assert order(fight) == ["Ben", "Rex", "Jake"]


def test_driving_choices_stay_unseen_until_all_are_in():
    fight = heroes()
    squad(fight, count=2)
    fight.begin("6 1")
    assert fight.prompts()["Bikers"].secret
    assert not fight.answer("Bikers", "reckless").story
    assert fight["Bikers 1"].driving == "standard"
    fight.answer("Jake", "standard", f"6  {MANOEUVRES}")
    assert [fight[name].driving for name in ("Car", "Bikers 1", "Bikers 2")] == ["standard", "reckless", "reckless"]
