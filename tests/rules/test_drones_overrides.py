from tests.rules.drones_cast import cast, scores


def test_a_figure_that_is_set_can_end_the_fight():
    fight = cast()
    fight.damage("Bill", 2)
    fight.set("Bill", "full_vim", "+3")
    assert scores(fight, "Bill") == (1, -2)
    fight.set("Bill", "vim", "-7")
    assert fight.state.outcome.winner == "heroes"
