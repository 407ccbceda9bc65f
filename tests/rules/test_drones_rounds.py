from tests.rules.drones_cast import cast, round_of, scores


def test_a_blow_at_one_who_yields_is_not_struck():
    fight = cast()
    round_of(fight, "", Fred="strike", Bill="yield")
    assert fight["Bill"].fate == "surrendered"
    assert fight.state.outcome.winner == "heroes"


def test_all_who_flee_go_together_so_it_can_be_a_draw():
    fight = cast()
    round_of(fight, "", Fred="flee", Bill="flee")
    assert (fight.state.outcome.winner, fight.state.outcome.away) == ("", ["heroes", "villains"])


def test_one_who_flees_adds_no_skill_is_held_by_any_loss_and_deals_no_damage():
    fight = cast(skills="boxing +3")
    round_of(fight, "4 5", Fred="flee", Bill="strike")
    assert not fight.state.outcome
    round_of(fight, "10 1", Fred="flee", Bill="strike")
    assert fight.state.outcome.away == ["heroes"]
    assert scores(fight, "Fred") == scores(fight, "Bill") == (0, 0)


def test_in_a_brawl_strikers_go_in_joining_order_and_no_one_hits_a_man_who_is_out():
    fight = cast({"name": "Bill", "vim": -1}, {"name": "Oates", "side": "police"}, weapon="crowbar", autopilot=True)
    # Fred and Oates go for Bill, and Bill for Fred, the earlier of two equals.
    fight.answer("Fred", "strike", "7 1")
    assert scores(fight, "Bill") == (-8, -7)
    assert fight.state.round == 2


def test_autopilot_picks_the_lowest_vim_as_the_round_began():
    fight = cast({"name": "Tuppy", "vim": -1, "side": "heroes"}, {"name": "Bill", "count": 2}, autopilot=True)
    fight.join("Gussie", {"vim": -5})
    # Fred falls below Tuppy in the first exchange, and Gussie came late. Both Bills still go for Tuppy.
    fight.answer("Fred", "strike", "1 10  3 5  4 5", at="Bill 2")
    assert [scores(fight, name)[0] for name in ("Fred", "Tuppy", "Gussie")] == [-3, -3, -5]


def test_other_takes_words_and_a_strike_at_someone_since_removed_lapses():
    fight = cast({"name": "Bill"}, {"name": "Oates"})
    fight.answer("Fred", "other", words="Pull the rug")
    assert "Pull the rug" in round_of(fight, "", Bill="other", Oates="other").story
    fight.answer("Fred", "strike", at="Bill")
    fight.remove("Bill")
    fight.answer("Oates", "other")
    assert fight.state.round == 3
