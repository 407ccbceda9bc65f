"""What undo reaches, and where it stops."""

from tests.table.scenes import DAY, HOUR, begun, drones, radio, waiting, who, world

OPENING = "6 5 1  6  15 15 15  10 10 10"  # Jake, Bert, Boss; no obstacle; all steer; level positions


async def jakes_shot(club, **scene):
    await begun(club, radio, OPENING, **scene)
    for person, name in ((club.ann, "Jake"), (club.bob, "Bert"), (club.gm, "Boss")):
        await person.click("Standard", under=name)


async def test_a_crash_a_death_and_the_end_go_back_as_one_press(club):
    await jakes_shot(club, medium="air")
    await club.gm.does("gm set", target="Lorry", field="armour", value="1")
    await club.gm.does("gm damage", target="Jake", amount=2)
    await club.dice(15, 1, 2, 9)  # a hit, not doubled; Boss fails to bail out; one to spare
    before, old = world(club), club.ann.button("Pistol")
    await club.ann.click("Pistol")
    assert club.state().outcome.winner == "heroes"
    assert [each.name for each in club.state().fighters.values() if each.dead] == ["Boss"]
    assert club.dice_left() == []

    await club.restart()
    undone = await club.gm.does("gm undo", reason="wrong target")
    assert "takes back Jake's Pistol. Reason: wrong target" in undone.public
    assert undone.pings == {club.ann.id}
    assert world(club) == before
    assert "old" in await club.refusal(club.ann.press(*old))
    await club.ann.click("Pistol")
    assert club.state().outcome.winner == "heroes"


async def test_a_players_death_goes_back_and_no_healing_runs_in_the_reopened_fight(club):
    await jakes_shot(club, medium="air")
    await club.gm.does("gm damage", target="Car", amount=10)
    await club.gm.does("gm damage", target="Bert", amount=2)
    await club.dice(2)
    await club.ann.click("Bail out")
    await club.gm.does("fight end")
    await club.wait(DAY)
    assert (await club.ann.condition("Jake"))["dead"]
    assert (await club.bob.condition("Bert"))["wounds_taken"] == 1

    await club.gm.does("gm undo")
    await club.gm.does("gm undo")
    assert not (await club.wait(5 * DAY)).posts
    assert not (await club.ann.condition("Jake"))["dead"]
    assert (await club.bob.condition("Bert"))["wounds_taken"] == 2
    assert waiting(club) == ["Jake"]


async def test_a_rounds_secret_choices_are_one_step_and_all_reopen(club):
    await begun(club, drones)
    before = world(club)
    await club.ann.fill("Other", under="Jake")
    await club.dice(5, 5)
    assert "Round 2" in (await club.bob.fill("Other", under="Bert")).public
    undone = await club.gm.does("gm undo")
    assert world(club) == before | {"dice": [5, 5]}
    assert waiting(club) == ["Jake", "Bert"]
    assert undone.pings == {club.ann.id, club.bob.id}
    for label in ("/gm dice", "Begin"):
        assert f"takes back {label}" in (await club.gm.does("gm undo")).public


async def test_undoing_half_made_secret_choices_does_not_tell_them(club):
    await begun(club, drones)
    await club.ann.click("Yield", under="Jake")
    assert "yield" not in (await club.gm.does("gm undo")).public.lower()
    assert b"ield" not in b"".join(club.files(await club.bob.slash("fight log")).values())


async def test_an_override_and_an_advance_outside_a_fight_go_back_though_healing_came_between(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.ann.does("radio character", name="Jake")
    await club.gm.does("gm damage", target="Jake", amount=6)
    await club.wait(12 * HOUR)
    await club.gm.does("recovery advance", time="2d")
    await club.gm.does("gm damage", target="Jake", amount=1)
    await club.wait(DAY + HOUR)
    assert (await club.ann.condition("Jake"))["wounds_taken"] == 6 - 2 + 1 - 1

    await club.gm.does("gm undo")
    assert (await club.ann.condition("Jake"))["wounds_taken"] == 3  # three days and 13 hours since the first blow
    assert "the advance of 2 days" in (await club.gm.at(await club.thread()).does("gm undo")).public
    assert (await club.ann.condition("Jake"))["wounds_taken"] == 5
    await club.wait(10 * HOUR)
    assert (await club.ann.condition("Jake"))["wounds_taken"] == 5
    await club.wait(HOUR)
    assert (await club.ann.condition("Jake"))["wounds_taken"] == 4


async def test_fifty_steps_are_kept(club):
    await begun(club, who)
    await club.gm.does("gm damage", target="Boss", amount=1)
    before = world(club)
    for number in range(50):
        await club.dice(number + 1)
    for steps in (0, -1, 51):
        assert "from 1 to 50" in await club.gm.refused("gm undo", steps=steps)
    await club.gm.slash("gm undo", steps=50)
    await club.gm.click("Undo 50 steps")
    assert world(club) == before
    assert "nothing here to take back" in await club.gm.refused("gm undo")


async def test_several_steps_are_listed_then_confirmed_once(club):
    await begun(club, who)
    before = world(club)
    await club.ann.click("End turn")
    await club.gm.does("gm heal", target="Jake")
    assert "Only 6 steps" in await club.gm.refused("gm undo", steps=7)
    after = world(club)
    asked = await club.gm.slash("gm undo", steps=2, reason="a muddle")
    assert "• /gm heal on Jake\n• Jake's End turn" in asked.private
    assert world(club) == after
    confirm = club.gm.button("Undo 2 steps")
    assert "Only this table's GM" in await club.refusal(club.ann.press(club.last(), confirm[1]))
    await club.restart()
    assert "a muddle" in (await club.gm.press(*confirm)).public
    assert world(club) == before
    assert "out of date" in await club.refusal(club.gm.press(club.last(), confirm[1]))


async def test_a_confirmation_lapses_when_even_a_secret_choice_comes_first(club):
    await begun(club, drones)
    await club.ann.fill("Other", under="Jake")
    await club.gm.slash("gm undo", steps=2)
    await club.bob.fill("Other", under="Bert")
    assert "out of date" in await club.refusal(club.gm.click("Undo 2 steps"))


async def test_an_end_cannot_be_undone_once_a_character_has_moved_on(club):
    await begun(club, drones)
    await club.gm.does("fight end")
    thread = await club.thread()
    await club.gm.at(thread).does("drones start")
    await club.ann.at(thread).does("drones join", character="Jake")
    assert "no longer safe to take back /fight end: Jake has since" in await club.gm.refused("gm undo")
    await club.gm.at(thread).does("gm undo")
    await club.gm.does("gm undo")

    await club.gm.does("fight end")
    await club.bob.does("drones character", name="Bert", vim=3)
    assert "Bert has since" in await club.gm.refused("gm undo")
    await club.bob.does("character delete", name="Bert")
    assert "has been deleted" in await club.gm.refused("gm undo")


async def test_undo_from_another_channel_leaves_newer_entered_dice_alone(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.ann.does("who character", name="Jake", armour="leather")
    there = club.gm.at(await club.thread())
    await there.does("gm dice", results="3")
    await there.does("gm damage", target="Jake", amount=5)
    await there.does("gm dice", results="6 6")
    await club.gm.does("gm undo")
    assert (await club.ann.condition("Jake"))["curr_op_end"] == 20
    assert club.dice_left() == [6, 6]


async def test_taking_a_chase_up_again_can_be_undone(club):
    await begun(club, radio, OPENING, "15 15 15  10 10 10  6")  # a second half as quiet as the first; Boss is pursued
    await club.gm.does("gm damage", target="Jake", amount=2)
    for person, name, choice in (
        (club.ann, "Jake", "Standard"),
        (club.bob, "Bert", "Standard"),
        (club.gm, "Boss", "Esc"),
    ):
        await person.click(choice, under=name)
    for person in (club.ann, club.bob) * 2:
        await person.click("Pass")
    before = world(club)
    await club.refusal(club.ann.click("Caught"))
    assert "Round 2" in (await club.gm.click("Caught")).public
    assert "Caught: fight on" in (await club.gm.does("gm undo")).labels
    assert world(club) == before
    await club.wait(DAY)
    assert (await club.ann.condition("Jake"))["wounds_taken"] == 1
    await club.gm.click("Caught")  # which follows at once in the story
    assert (await club.ann.condition("Jake"))["wounds_taken"] == 2
