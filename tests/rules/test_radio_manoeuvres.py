from tests.rules.road import begin, cast, drive, offers, passes
from tests.rules.script import piece, roll


async def test_reckless_is_minus_two_to_steer_and_plus_two_to_position_where_skill_does_not_count(club):
    await cast(club)
    await begin(club)
    shown = await drive(club, "3  12 10  7 8", jake="Reckless")
    assert "12 (entered) +2 drive −2 reckless = 12" in shown.public
    assert (piece(club, "Car").position, piece(club, "Van").position) == (9, 8)


async def test_a_failure_is_a_complication_and_scores_no_position(club):
    await cast(club, stunts="wheelie +3")
    await begin(club)
    shown = await drive(club, "6  9 5  15  2")
    assert piece(club, "Car").status == "running"
    assert (piece(club, "Car").position, piece(club, "Van").position) == (0, 2)
    assert "Pistol" in offers(shown)


async def test_a_failure_and_a_six_is_a_crash_that_ends_the_fight_before_anyone_else_rolls(club):
    await cast(club, "Ada")
    await begin(club, "6 5 1")
    await drive(club, "6  9 6")
    assert club.state().outcome.winner == "villains"
    assert await club.ann.condition("Jake") == {"wounds_taken": 4, "piercing_dots": 0, "dead": False}
    assert (await club.bob.condition("Ada"))["wounds_taken"] == 4


async def test_the_best_stunt_is_rolled_with_the_drive_modifier_and_is_worth_one_position(club):
    await cast(club, stunts="skid +1, wheelie +3")
    await begin(club)
    shown = await drive(club, "6  15 11  15  10 10", jake="Reckless")
    assert "11 (entered) +3 wheelie −2 reckless = 12" in shown.public
    assert piece(club, "Car").position == 13
    await passes(club, 2, "15 10  15  10 10")
    assert piece(club, "Car").position == 12


async def test_an_obstacle_bars_ramming_and_hinders_driving_only_until_it_is_cleared(club):
    await cast(club)
    await club.gm.does("radio obstacle", description="A fallen oak", modifier=-3)
    await begin(club)
    shown = await drive(club, "2  12 1  13  10")
    assert "A fallen oak" in shown.public
    assert "Ram" not in offers(shown)
    assert "Ram" in offers(await passes(club, 1))
    second = await passes(club, 1, "13 10  10 10")
    assert "13 (entered) +2 drive −3 obstacle = 12" in second.public
    assert "10 (entered) +2 = 12" in second.public
    assert "Ram" in offers(second)


async def test_the_house_rule_bars_ramming_all_round(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.gm.does("table rule", name="radio.obstacle_lasts_round", value="on")
    await cast(club)
    await begin(club)
    assert "Ram" not in offers(await drive(club, "1  15 15  10 10"))
    assert "Ram" not in offers(await passes(club, 2, "15 15  10 10"))
    await passes(club, 2, "6 1")
    assert "Ram" in offers(await drive(club, "3  15 15  10 10"))


async def test_an_obstacle_placed_now_replaces_the_roll(club):
    await cast(club)
    await club.gm.does("radio obstacle", description="For later")
    await begin(club)
    await club.gm.does("radio obstacle", description="A herd of cows", now=True)
    shown = await drive(club, "15 15  10 10")
    assert "A herd of cows" in shown.public
    assert "For later" not in shown.public


async def test_when_obstacles_are_the_gms_no_die_is_rolled_and_a_running_fight_keeps_that_rule(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.gm.does("table rule", name="radio.obstacles", value="gm")
    await cast(club)
    await club.gm.does("table rule", name="radio.obstacles", value="random")
    await roll(club, "6 1", club.gm.slash("fight begin"))
    assert "Obstacle" not in (await drive(club, "15 15  10 10")).public
