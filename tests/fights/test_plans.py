"""Plan ahead."""

from tests.table.scenes import HOUR, begun, choices, radio, waiting, who


async def plan(player, *labels, target=None):
    await player.click("Plan ahead")
    if target:
        await player.select(target)
    for label in labels:
        result = await player.click(label)
        assert not result.public
    return result


async def two_foes(club):
    await who(club)
    await club.gm.does("who npc", name="Thug", dex="I", end="30", armour="1d6 penalty 4")
    await club.gm.click("Begin")


async def test_a_plan_is_secret_can_change_outlasts_a_restart_and_comes_back_with_an_undo(club):
    await two_foes(club)
    log = club.sql("SELECT * FROM log")
    await plan(club.bob, "Punch", "Clear plan")
    assert not club.state().plans
    assert "Dagger → Thug" in (await plan(club.bob, "Punch", "Dagger", target="Thug")).private
    assert "Dagger → Boss" in (await club.bob.select("Boss")).private
    assert club.sql("SELECT * FROM log") == log
    theirs = club.bob.button("Dagger")
    for other in (club.ann, club.gm, club.person("stranger")):
        assert await club.refusal(other.press(club.last(), theirs[1]))

    await club.restart()
    for _ in range(2):
        await club.ann.click("End turn")
        assert choices(club, "Bert")[0] == ("w:dagger", "Boss", "player")
        assert (club.state().round, waiting(club), club.state().plans) == (2, ["Jake"], {})
        await club.gm.does("gm undo")
        assert choices(club, "Bert") == []

    await club.gm.does("gm remove", who="Boss")
    await club.ann.click("End turn")
    assert choices(club, "Bert")[0] == ("w:dagger", "Thug", "player")


async def test_a_plan_that_falls_through_is_asked_again_with_the_full_time(club):
    await two_foes(club)
    await club.gm.does("gm deadline", time="10h")
    await plan(club.bob, "Dagger")
    old = club.bob.button("Punch")
    await club.gm.does("gm set", target="Bert", field="weapons", value="none")
    assert (await club.wait(9 * HOUR)).pings == {club.ann.id}
    assert (await club.ann.click("End turn")).pings == {club.bob.id}
    assert (waiting(club), choices(club, "Bert")) == (["Bert"], [])
    assert "being asked now" in await club.refusal(club.bob.press(*old))
    assert not (await club.wait(4 * HOUR)).posts


async def test_a_radio_round_for_four_by_post_takes_three_waits(club):
    await radio(club)
    players = {"Jake": club.ann, "Bert": club.bob, "Cleo": club.person("cleo"), "Dora": club.person("dora")}
    for name, car in (("Cleo", "Car"), ("Dora", "Van")):
        await players[name].does("radio character", name=name, weapons="pistol +3")
        await players[name].does("radio join", character=name, vehicle=car)
    await club.gm.does("gm deadline", time="12h")
    await club.dice("6 5 4 3 1  6  15 15 15  10 10 10  2 2 2 2  2  15 15 15  10 10 10  2 2 2 2  2")
    assert (await club.gm.click("Begin")).pings == {club.ann.id, club.bob.id}
    await club.gm.click("Autopilot")
    assert sorted(waiting(club)) == ["Bert", "Jake"]
    await club.ann.click("Standard", under="Jake")
    opened = await club.bob.click("Standard", under="Bert")
    for last in (club.bob, club.ann):
        assert opened.pings | {last.id} == {player.id for player in players.values()}
        assert (club.state().round, waiting(club)) == (1, ["Jake"])
        for name in ("Dora", "Cleo", "Bert"):
            await plan(players[name], "Pistol")
        opened = await club.ann.click("Pistol")
    assert club.state().round == 2
    assert [len(choices(club, name)) for name in players] == [3, 3, 2, 2]


async def test_a_player_with_two_characters_plans_for_each_and_an_other_keeps_its_words(club):
    await begun(club, who)
    await club.ann.does("who character", name="Jill", dex="30")
    await club.ann.does("who join", character="Jill")
    await club.ann.slash("fight plan")
    assert "being asked now" in (await club.ann.select("Jake")).private
    await club.ann.select("Jill")
    await club.ann.fill("Other", What="pick the lock")
    await club.ann.select("Jake")
    await club.ann.click("End turn")
    assert "pick the lock" in (await club.bob.click("End turn")).public
    assert waiting(club) == ["GM"]


async def test_one_who_plans_after_missing_a_deadline_is_shown_the_plan(club):
    await begun(club, who)
    await club.gm.does("gm deadline", time="10h")
    await club.ann.click("End turn")
    await club.wait(10 * HOUR)
    assert club.state().find("Bert").away
    await club.bob.click("Plan ahead")
    planned = await club.bob.click("Take cover")
    assert "Planned: Take cover" in planned.private
    assert "Clear plan" in planned.labels
    assert not club.state().find("Bert").away
