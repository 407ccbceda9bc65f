import pytest

from bot.rules.drones import events, setup
from tests.rules.drones_cast import cast, round_of, scores

DAMAGE_FROM_SEVEN = {
    "handbag": 1,
    "fist": 2,
    "walking stick": 2,
    "wine bottle": 3,
    "truncheon": 3,
    "umbrella": 3,
    "rolling pin": 3,
    "cricket bat": 7,
    "crowbar": 7,
    "knife": 10,
    "sabre": 14,
    "shotgun": 35,
}


@pytest.mark.parametrize(("weapon", "damage"), DAMAGE_FROM_SEVEN.items())
def test_each_weapon_multiplies_the_difference_and_rounds_down(weapon, damage):
    fight = cast({"name": "Bill", "vim": 10, "appearance": 10}, vim=10, weapon=weapon)
    assert round_of(fight, "8 1", Fred="strike", Bill="strike").one(events.Exchanged).blow.damage == damage
    left = max(10 - damage, -10)
    assert (scores(fight, "Bill"), fight["Bill"].condition.serious) == ((left, left), damage > 7)


def test_a_tie_does_nothing_and_the_winner_lands_the_blow_whoever_struck():
    fight = cast({"name": "Bill", "vim": 2, "weapon": "crowbar"})
    round_of(fight, "5 3", Fred="strike", Bill="strike")
    assert (scores(fight, "Fred"), scores(fight, "Bill")) == ((0, 0), (2, 0))
    round_of(fight, "5 6", Fred="strike", Bill="other")
    assert (scores(fight, "Fred"), scores(fight, "Bill")) == ((-3, -3), (2, 0))
    assert round_of(fight, "5 1", Fred="other", Bill="strike").sums("exchange")[0] == (5, {"Vim": -3}, 2)
    round_of(fight, "", Fred="other", Bill="other")


def test_a_skill_counts_only_with_its_weapon():
    fight = cast(skills="Boxing +1, fencing +2, shooting +3, cricket-bat +4, poker +5")
    for weapon, total in [("fist", 2), ("saber", 3), ("shotgun", 4), ("Cricket Bat", 5), ("Poker 1", 6), ("knife", 1)]:
        fight.do(setup.grab, weapon, who="Fred")
        assert round_of(fight, f"1 {total}", Fred="strike", Bill="strike").one(events.Exchanged).tied


def test_minus_six_can_just_stand_and_minus_seven_is_out():
    fight = cast(weapon="crowbar")
    round_of(fight, "7 1", Fred="strike", Bill="strike")
    assert not fight.state.outcome
    round_of(fight, "1 6", Fred="strike", Bill="strike")
    assert fight.state.outcome.winner == "heroes"
    assert scores(fight, "Bill") == (-7, -7)
    assert not fight["Bill"].condition.serious


def test_the_house_rule_moves_the_line_and_minus_ten_is_serious():
    fight = cast(weapon="crowbar", rules={"out_at": -10})
    round_of(fight, "10 1", Fred="strike", Bill="strike")
    assert not fight.state.outcome
    round_of(fight, "10 1", Fred="strike", Bill="strike")
    assert fight.state.outcome.winner == "heroes"
    assert scores(fight, "Bill") == (-10, -10)
    assert fight["Bill"].condition.serious


def test_the_feeblest_play_until_they_are_hurt():
    fight = cast({"name": "Bill", "vim": -10, "appearance": -10}, {"name": "Oates"}, vim=-8)
    fight.damage("Bill", 1)
    assert [each.name for each in fight.state.standing()] == ["Fred", "Oates"]
    fight.heal("Bill")
    assert [each.name for each in fight.state.standing()] == ["Fred", "Bill", "Oates"]
    fight.damage("Fred", 1)
    assert fight.state.outcome.winner == "villains"
