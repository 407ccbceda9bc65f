"""Play by post."""

import asyncio

from tests.table.scenes import DAY, HOUR, begun, drones, fight_id, radio, waiting, who


def away(club):
    return [each.name for each in club.state().fighters.values() if each.away]


async def by_post(club, scene=who):
    await begun(club, scene)
    await club.gm.does("gm deadline", time="10 hours")


async def test_a_nudge_at_half_time_then_autopilot_until_the_player_presses_again(club):
    await by_post(club)
    await club.gm.does("gm set", target="Boss", field="armour", value="20d6 penalty 4")
    await club.ann.click("End turn")
    assert not (await club.wait(5 * HOUR - 60)).posts
    nudge = await club.wait(60)
    assert "Bert" in nudge.posts[0].content  # plain, for a phone's notification
    assert nudge.pings == {club.bob.id}
    missed, form = club.bob.button("Dagger"), await club.bob.click("Other")
    assert not (await club.wait(5 * HOUR - 60)).posts
    late = await club.wait(60)
    assert [message.ping_user_ids for message in late.posts] == [[club.bob.id], [club.ann.id]]
    assert away(club) == ["Bert"]

    await club.ann.click("End turn")
    assert (waiting(club), club.state().round) == (["Jake"], 3)
    assert "No deadline has put you" in await club.refusal(club.ann.click("I'm back"))
    assert "old" in await club.refusal(club.bob.press(club.last(), f"press:{fight_id(club)}:{10**17}:end"))
    assert "old" in await club.refusal(club.bob.submit(form, What="Too late"))
    await club.bob.press(*missed)
    assert (away(club), waiting(club)) == ([], ["Jake"])
    await club.ann.click("End turn")
    assert waiting(club) == ["Bert"]


async def test_it_stops_after_a_whole_round_with_no_human_answer(club):
    await by_post(club, drones)
    await club.ann.fill("Other", under="Jake")
    assert (await club.wait(5 * HOUR)).pings == {club.bob.id}
    assert "Round 2" in (await club.wait(5 * HOUR)).public
    stopped = await club.wait(10 * HOUR)
    assert "Next round" in stopped.labels
    assert stopped.pings == {club.ann.id, club.gm.id}
    assert not (await club.wait(30 * DAY)).posts
    assert "Round 3" in (await club.bob.click("I'm back")).public
    assert waiting(club) == ["Bert"]


async def test_all_who_have_a_turn_coming_share_one_deadline_across_restarts(club):
    await begun(club, who)
    both = {club.ann.id, club.bob.id}
    assert (await club.gm.does("gm deadline", time="10 hours")).pings == both
    assert (await club.restart(downtime=6 * HOUR)).pings == both
    await club.ann.click("End turn")
    assert not (await club.restart(downtime=3 * HOUR)).posts
    await club.restart(downtime=HOUR)  # ten hours since the round began, though Bert was asked only four ago
    assert (away(club), waiting(club)) == (["Bert"], ["Jake"])
    await club.bob.click("I'm back")
    late = await club.restart(downtime=3 * DAY)
    assert (away(club), late.posts[0].ping_user_ids) == (["Jake", "Bert"], sorted(both))


async def test_a_paused_fights_deadline_waits(club):
    await by_post(club)
    await club.wait(4 * HOUR)
    button = club.ann.button("Dagger")
    await club.gm.does("gm pause", reason="holidays")
    assert "/gm resume" in await club.refusal(club.ann.press(*button))
    assert not (await club.restart(downtime=9 * DAY)).posts
    assert (await club.gm.does("gm resume")).pings == {club.ann.id}
    assert not (await club.wait(HOUR - 60)).posts
    assert "Half the time" in (await club.wait(60)).public
    assert "Time is up" in (await club.wait(5 * HOUR)).public


async def test_open_prompts_count_from_a_new_deadline_and_off_lifts_it(club):
    await begun(club, who)
    await club.wait(DAY)
    tasks = len(asyncio.all_tasks())
    await club.gm.does("gm deadline", time="20s")
    assert len(asyncio.all_tasks()) == tasks
    assert not (await club.wait(8)).posts
    await club.gm.does("gm deadline", time="OFF")
    assert not (await club.wait(DAY)).posts
    for time, cause in (
        ("19s", "at least 20s"),
        ("0m", "from 1 second"),
        ("-1h", "negative"),
        ("9999999d", "10 years"),
    ):
        assert cause in await club.gm.refused("gm deadline", time=time)


async def test_undoing_a_missed_deadline_gives_the_player_their_time_again(club):
    await by_post(club)
    await club.wait(10 * HOUR)
    assert "a missed deadline" in (await club.gm.does("gm undo")).public
    assert waiting(club) == ["Jake"]
    assert not (await club.wait(4 * HOUR)).posts
    assert (await club.wait(HOUR)).pings == {club.ann.id, club.bob.id}


async def test_the_gm_can_miss_a_deadline_too(club):
    await begun(club, radio, 6, 5, 1, 6, 15, 15, 15)
    await club.gm.does("gm deadline", time="10 hours")
    await club.ann.click("Standard", under="Jake")
    await club.bob.click("Standard", under="Bert")
    assert (await club.wait(5 * HOUR)).pings == {club.gm.id}
    await club.wait(5 * HOUR)
    assert away(club) == ["Boss"]
    assert "Back from autopilot: the GM" in (await club.gm.click("I'm back")).public


async def test_a_deadline_survives_a_release_that_asks_other_questions(club):
    await by_post(club)
    club.sql("UPDATE fights SET prompts = replace(prompts, ':act:', ':renamed:')")
    assert (await club.wait(10 * HOUR)).pings == {club.ann.id}
    assert "Time is up" in (await club.wait(10 * HOUR)).public
