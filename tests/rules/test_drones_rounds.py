from tests.rules.script import piece, roll
from tests.rules.scuffle import cast, choose, round_of, scores, winner


async def test_a_blow_at_one_who_yields_is_not_struck(club):
    await cast(club)
    assert "The villains surrender" in (await round_of(club, "", Fred="Strike", Bill="Yield")).public
    assert winner(club) == "heroes"


async def test_all_who_flee_go_together_so_it_can_be_a_draw(club):
    await cast(club)
    await round_of(club, "", Fred="Flee", Bill="Flee")
    assert (winner(club), club.state().outcome.away) == ("", ["heroes", "villains"])


async def test_one_who_flees_adds_no_skill_is_held_by_any_loss_and_deals_no_damage(club):
    await cast(club, skills="boxing +3")
    await round_of(club, "4 5", Fred="Flee", Bill="Strike")
    assert not club.state().outcome
    assert "The heroes get away" in (await round_of(club, "10 1", Fred="Flee", Bill="Strike")).public
    assert scores(club, "Fred") == scores(club, "Bill") == (0, 0)


async def test_in_a_brawl_strikers_go_in_joining_order_and_no_one_hits_a_man_who_is_out(club):
    npcs = {"name": "Bill", "vim": -1}, {"name": "Oates", "side": "police"}
    await cast(club, *npcs, weapon="crowbar", autopilot=True)
    # Fred and Oates go for Bill, and Bill for Fred, the earlier of two equals.
    shown = await roll(club, "7 1", club.ann.click("Strike"))
    assert scores(club, "Bill") == (-8, -7)
    assert "Round 2" in shown.public


async def test_autopilot_picks_the_lowest_vim_as_the_round_began(club):
    await cast(club, {"name": "Tuppy", "vim": -1, "side": "heroes"}, {"name": "Bill", "count": 2}, autopilot=True)
    await club.bob.does("drones character", name="Gussie", vim=-5)
    await club.bob.does("drones join", character="Gussie")
    await club.ann.select("Bill 2")
    # Fred falls below Tuppy in the first exchange, and Gussie came late. Both Bills still go for Tuppy.
    await roll(club, "1 10  3 5  4 5", club.ann.click("Strike"))
    assert [scores(club, name)[0] for name in ("Fred", "Tuppy", "Gussie")] == [-3, -3, -5]


async def test_other_takes_words_and_a_strike_at_someone_since_removed_lapses(club):
    await cast(club, {"name": "Bill"}, {"name": "Oates"})
    await club.ann.slash("fight act", description="Pull the rug")
    await choose(club, "Bill", "Other")
    assert "“Pull the rug”" in (await round_of(club, "", Oates="Other")).public
    await club.ann.click("Strike", under="Fred")
    await club.gm.does("gm remove", who="Bill")
    assert "Round 3" in (await round_of(club, "", Oates="Other")).public


async def test_a_tied_contest_is_rolled_again_with_current_vim(club):
    await cast(club, {"name": "Oates", "vim": 3})
    await club.gm.does("gm damage", target="Fred", amount=2)
    shown = await roll(club, "6 1  10 4", club.ann.slash("drones contest", ours="Fred", theirs="Oates"))
    assert "Fred beats Oates" in shown.public
    assert "8 against 7" in shown.public
    assert piece(club, "Oates").condition.vim == 3
