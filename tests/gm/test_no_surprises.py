"""Undo takes back what the GM expects, and no bystander can reach the steps or the entered dice."""

from tests.table.scenes import DAY, HOUR, begun, drones, waiting, who, world


def steps(club):
    return club.sql("SELECT id FROM steps")


async def test_an_ended_fight_keeps_its_steps_for_a_week_and_its_dice_go_with_it(club):
    await begun(club, drones)
    before = world(club)
    for _ in range(6):
        await club.gm.does("gm heal", target="Jake")
    await club.dice(3, 4)
    await club.gm.does("fight end")
    assert club.dice_left() == []
    await club.wait(7 * DAY - HOUR)
    await club.gm.does("gm undo")
    assert club.dice_left() == [3, 4]
    await club.wait(2 * HOUR)
    await club.gm.slash("gm undo", steps=7)
    await club.gm.click("Undo 7 steps")
    assert world(club)["fights"] == before["fights"]

    await club.gm.does("fight end")
    await club.wait(6 * DAY)
    await club.gm.does("gm damage", target="Jake", amount=1)
    await club.wait(DAY + HOUR)
    assert len(steps(club)) == 1


async def test_stopping_the_clock_is_undone_before_the_fights_end(club):
    await begun(club, drones)
    await club.gm.does("gm damage", target="Jake", amount=2)
    await club.gm.does("fight end")
    await club.gm.click("Stop clock")
    await club.wait(DAY)
    await club.gm.at(await club.thread()).does("gm undo")
    assert club.state().outcome
    assert club.sql("SELECT speed FROM tables") == [(1000,)]
    assert (await club.ann.condition("Jake"))["vim"] == -2  # the day that it stood still heals no one


async def test_only_the_tables_own_rolls_take_entered_dice_or_a_step(club):
    await begun(club, drones)
    await club.dice(1, 2, 3, 4)
    before = steps(club)
    await club.person("passer-by").does("drones contest", ours="1", theirs="1")
    assert (club.dice_left(), steps(club)) == ([1, 2, 3, 4], before)
    for person in (club.ann, club.gm, club.ann):
        await person.does("drones contest", ours="1", theirs="1")
    assert (club.dice_left(), len(steps(club))) == ([], len(before) + 2)


async def test_undo_names_what_it_took_back_and_offers_what_is_next(club):
    await begun(club, drones)
    before = world(club)
    await club.gm.does("gm damage", target="Jake", amount=3)
    await club.bob.click("Yield", under="Bert")
    told = (await club.gm.does("gm undo")).private
    assert told.index("secret choices") < told.index("/gm damage of 3 on Jake")
    following = club.gm.button("Undo")
    await club.gm.press(*following)
    assert world(club) == before
    await club.refusal(club.gm.press(*following))


async def test_undo_in_a_draft_posts_nothing(club):
    await club.gm.does("drones start", draft=True)
    await club.gm.does("drones npc", name="Boss")
    before = world(club)
    await club.gm.does("gm damage", target="Boss", amount=1)
    await club.gm.does("gm condition", who="Boss", name="hidden")
    await club.dice(3)
    await club.gm.does("fight end")
    for _ in range(4):
        await club.gm.does("gm undo")
    assert world(club) == before
    assert all(message.is_ephemeral for message in club.messages())


async def test_the_gm_of_two_tables_is_told_which_has_the_character(club):
    await begun(club, drones)
    there = club.gm.at(club.guild.create_text_channel("other"))
    await there.does("drones start")
    assert f"<#{club.channel.id}>" in await there.refused("gm heal", target="Jake")
    await club.gm.does("fight end")
    assert f"<#{club.channel.id}>" in await there.refused("gm heal", target="Jake")


async def test_plans_stay_as_their_players_left_them_and_played_ones_come_back(club):
    async def plan(person, label):
        await person.click("Plan ahead")
        await person.click(label)

    await begun(club, who)
    await club.gm.does("gm damage", target="Jake", amount=1)
    await plan(club.bob, "End turn")
    planned = club.state().plans
    await club.gm.does("gm undo")
    assert club.state().plans == planned != {}

    await club.gm.does("gm skip")
    assert (club.state().round, club.state().plans) == (2, {})
    await club.gm.does("gm undo")
    assert club.state().plans == planned

    await club.gm.does("gm damage", target="Jake", amount=1)
    await plan(club.bob, "Clear plan")
    await club.gm.does("gm undo")
    assert club.state().plans == {}

    await club.gm.does("gm skip")
    await plan(club.ann, "End turn")  # for round 2
    await club.gm.does("gm undo")
    assert (waiting(club), club.state().plans) == (["Jake"], {})


async def test_what_the_table_never_heard_of_is_ruled_on_and_undone_in_private(club):
    await drones(club)
    await club.gm.does("drones npc", name="Aunt")
    await club.gm.does("drones npc", name="Cook")
    await club.gm.does("cast keep", who="Aunt")
    await club.gm.does("gm remove", who="Aunt")
    assert await club.gm.suggestions("gm reserve", "who") == ["Boss", "Cook", "villains"]
    await club.gm.does("gm reserve", who="Cook", round=3)
    await club.gm.click("Begin")
    before, strike = (world(club), club.sql("SELECT * FROM cast_members")), club.ann.button("Strike", under="Jake")
    results = [
        await club.gm.does("gm damage", target="Aunt", amount=2),
        await club.gm.does("gm set", target="Aunt", field="name", value="Agatha"),
        await club.gm.does("gm remove", who="Cook"),
    ]
    assert club.state().reserves == []
    assert "Agatha" in await club.gm.suggestions("gm heal", "target")
    await club.gm.refused("gm heal", target="Agatha, Jake")
    results += [await club.gm.does("gm undo") for _ in results]
    assert not any(result.public for result in results)
    assert (world(club), club.sql("SELECT * FROM cast_members")) == before
    await club.ann.press(*strike)
    assert club.state().answers


async def test_resume_and_skip_continue_from_a_ruling(club):
    await begun(club, drones)
    await club.ann.fill("Other", under="Jake", What="hide")
    await club.gm.does("gm skip", who="Bert")
    for command in ("gm resume", "gm skip"):
        assert club.state().rulings
        await club.gm.does(command)
        assert (club.state().round, club.state().rulings) == (2, [])
        await club.gm.does("gm undo")
