from bot.engine.dice import Dice
from bot.engine.lines import OPEN
from bot.engine.play import Play
from bot.rules.drones import DRONES
from tests.rules.script import piece
from tests.rules.scuffle import cast, round_of, scores, winner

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


def test_each_weapon_multiplies_the_difference_and_rounds_down():
    for weapon, damage in DAMAGE_FROM_SEVEN.items():
        play = Play(DRONES, DRONES.state(rules=DRONES.house_rules()), Dice([8, 1]))
        DRONES.commands["npc"](play, "Fred", vim=10, weapon=weapon, side="heroes")
        DRONES.commands["npc"](play, "Bill", vim=10, appearance=10)
        play.begin()
        play.run()
        bill = play.state.find("Bill").condition
        assert (bill.vim, bill.appearance, bill.serious) == (*[max(10 - damage, -10)] * 2, damage > 7), weapon
        assert f"for {damage}." in " ".join(OPEN.story(play.lines()))


async def test_a_tie_does_nothing_and_the_winner_lands_the_blow_whoever_struck(club):
    await cast(club, {"name": "Bill", "vim": 2, "weapon": "crowbar"})
    await round_of(club, "5 3", Fred="Strike", Bill="Strike")
    assert (scores(club, "Fred"), scores(club, "Bill")) == ((0, 0), (2, 0))
    await round_of(club, "5 6", Fred="Strike", Bill="Other")
    assert (scores(club, "Fred"), scores(club, "Bill")) == ((-3, -3), (2, 0))
    assert "−3 Vim = 2" in (await round_of(club, "5 1", Fred="Other", Bill="Strike")).public
    await round_of(club, "", Fred="Other", Bill="Other")


async def test_a_skill_counts_only_with_its_weapon(club):
    await cast(club, skills="Boxing +1, fencing +2, shooting +3, cricket-bat +4, poker +5")
    for weapon, total in [("fist", 2), ("saber", 3), ("shotgun", 4), ("Cricket Bat", 5), ("Poker 1", 6), ("knife", 1)]:
        await club.gm.does("drones grab", weapon=weapon, who="Fred")
        shown = await round_of(club, f"1 {total}", Fred="Strike", Bill="Strike")
        assert "Fred and Bill" in shown.public  # only a tie is told of both alike


async def test_minus_six_can_just_stand_and_minus_seven_is_out(club):
    await cast(club, weapon="crowbar")
    await round_of(club, "7 1", Fred="Strike", Bill="Strike")
    assert not winner(club)
    await round_of(club, "1 6", Fred="Strike", Bill="Strike")
    assert winner(club) == "heroes"
    assert scores(club, "Bill") == (-7, -7)
    assert not piece(club, "Bill").condition.serious


async def test_the_house_rule_moves_the_line_and_minus_ten_is_serious(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.gm.does("table rule", name="drones.out_at", value="−10")
    await cast(club, weapon="crowbar")
    await round_of(club, "10 1", Fred="Strike", Bill="Strike")
    assert not winner(club)
    await round_of(club, "10 1", Fred="Strike", Bill="Strike")
    assert winner(club) == "heroes"
    assert scores(club, "Bill") == (-10, -10)
    assert piece(club, "Bill").condition.serious


async def test_the_feeblest_play_until_they_are_hurt(club):
    await cast(club, {"name": "Bill", "vim": -10, "appearance": -10}, {"name": "Oates"}, vim=-8)
    await club.gm.does("gm damage", target="Bill", amount=1)
    assert [each.name for each in club.state().standing()] == ["Fred", "Oates"]
    await club.gm.does("gm heal", target="Bill")
    assert [each.name for each in club.state().standing()] == ["Fred", "Bill", "Oates"]
    await club.gm.does("gm damage", target="Fred", amount=1)
    assert club.state().outcome.winner == "villains"
