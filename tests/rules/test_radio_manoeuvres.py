from tests.rules.radio_cast import MANOEUVRES, PISTOL, cast, condition, drive, hurt, passes


def test_reckless_is_minus_two_to_steer_and_plus_two_to_position_where_skill_does_not_count():
    fight = cast()
    fight.begin("6 1")
    driven = drive(fight, "3  12 10  7 8", jake="reckless")
    assert driven.sums("manoeuvre")[0] == (12, {"drive": 2, "reckless": -2}, 12)
    assert (fight["Car"].position, fight["Van"].position) == (9, 8)


def test_a_failure_is_a_complication_and_scores_no_position():
    fight = cast(stunts="wheelie +3")
    fight.begin("6 1")
    drive(fight, "6  9 5  15  2")
    assert fight["Car"].status == "running"
    assert (fight["Car"].position, fight["Van"].position) == (0, 2)
    assert PISTOL in fight.offers("Jake")


def test_a_failure_and_a_six_is_a_crash_that_ends_the_fight_before_anyone_else_rolls():
    fight = cast("Ada")
    fight.begin("6 5 1")
    drive(fight, "6  9 6")
    assert fight.state.outcome.winner == "villains"
    assert condition(fight, "Jake") == {"wounds_taken": 4, "piercing_dots": 0, "dead": False}
    assert hurt(fight, "Ada") == [(4, 0)]


def test_the_best_stunt_is_rolled_with_the_drive_modifier_and_is_worth_one_position():
    fight = cast(stunts="skid +1, wheelie +3")
    fight.begin("6 1")
    driven = drive(fight, "6  15 11  15  10 10", jake="reckless")
    assert driven.sums("stunt") == [(11, {"wheelie": 3, "reckless": -2}, 12)]
    assert fight["Car"].position == 13
    passes(fight, 2, "15 10  15  10 10")
    assert fight["Car"].position == 12


def test_an_obstacle_bars_ramming_and_hinders_driving_only_until_it_is_cleared():
    fight = cast()
    fight.command("obstacle", description="A fallen oak", modifier=-3)
    fight.begin("6 1")
    assert "A fallen oak" in drive(fight, "2  12 1  13  10").story
    assert "ram" not in fight.offers("Jake")
    fight.answer("Jake", "pass")
    assert "ram" in fight.offers("Rex")
    jake, rex = fight.answer("Rex", "pass", "13 10  10 10").sums("manoeuvre")
    assert jake == (13, {"drive": 2, "obstacle": -3}, 12)
    assert rex == (10, {"drive": 2}, 12)
    assert "ram" in fight.offers("Jake")


def test_the_house_rule_bars_ramming_all_round():
    fight = cast(rules={"obstacle_lasts_round": True})
    fight.begin("6 1")
    drive(fight, f"1  {MANOEUVRES}")
    assert "ram" not in fight.offers("Jake")
    passes(fight, 2, MANOEUVRES)
    assert "ram" not in fight.offers("Jake")
    passes(fight, 2, "6 1")
    drive(fight, f"3  {MANOEUVRES}")
    assert "ram" in fight.offers("Jake")


def test_an_obstacle_placed_now_replaces_the_roll():
    fight = cast()
    fight.command("obstacle", description="For later")
    fight.begin("6 1")
    fight.command("obstacle", description="A herd of cows", now=True)
    story = drive(fight, MANOEUVRES).story
    assert "A herd of cows" in story
    assert "For later" not in story
