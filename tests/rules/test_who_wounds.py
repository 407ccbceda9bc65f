from bot.rules.who import WHO
from tests.rules.who_cast import cast, endurance, hit

TWO = {"end": "V"}, {"name": "Other"}  # the Guard has 30 OP END, and the fight outlasts him


def after(fight, amount, kind=None, dice=""):
    """How that damage leaves the Guard."""
    fight.damage("Guard", amount, kind, dice)
    return fight["Guard"].fallen(None)


def guard(fight):
    return endurance(fight), fight["Guard"].fallen(None)


def test_the_three_thresholds():
    fight = cast(*TWO)
    assert after(fight, 17) == ""
    assert after(fight, 1, dice="8") == ""  # END V against IV needs 8
    assert after(fight, 5, dice="9") == "unconscious"
    fight.heal("Guard")
    assert after(fight, 24) == "unconscious"
    assert after(fight, 6) == "dying"
    fight.damage("Other", 99)
    assert fight.state.outcome.winner == "heroes"
    assert endurance(fight, "Other") == (-39, -39)


def test_temporary_damage_stops_at_unc_thresh_after_the_real_part():
    fight = cast(*TWO)
    assert after(fight, 40, "unarmed") == "unconscious"
    assert endurance(fight) == (20, 6)
    fight.damage("Guard", 9, "unarmed")
    assert endurance(fight) == (18, 4)
    fight.heal("Guard")
    hit(fight, "stunner", "36")
    assert endurance(fight) == (30, 6)


def test_every_fourth_point_is_counted_after_armour():
    fight = cast({"armour": "leather"})
    fight.damage("Guard", 8, "unarmed", dice="1")
    assert endurance(fight) == (59, 53)


def test_the_thresholds_are_house_rules_but_at_most_a_half_and_a_quarter():
    frail = cast(end="7")["Leela"]
    assert (frail.inact_save(WHO.house_rules()), frail.unc_thresh(WHO.house_rules())) == (7, 3)
    fight = cast({}, {"name": "Other"}, rules={"inact_save": 20, "unc_thresh": 10})
    assert after(fight, 39) == ""
    assert after(fight, 1, dice="2") == ""
    assert after(fight, 10) == "unconscious"


def test_the_gm_heals_and_sets_with_the_consequences():
    fight = cast(*TWO)
    fight.damage("Guard", 32)
    fight.heal("Guard", 8)
    assert guard(fight) == ((6, 6), "unconscious")
    fight.heal("Guard", 1)
    assert guard(fight) == ((7, 7), "")
    fight.set("Guard", "curr_op_end", "6")
    assert guard(fight) == ((7, 6), "unconscious")
    fight.heal("Guard")
    assert guard(fight) == ((30, 30), "")
    fight.set("Guard", "dead", "true")
    assert guard(fight) == ((30, 30), "dead")
    assert after(fight, 20) == "dead"  # and no save is rolled
