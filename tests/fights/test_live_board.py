"""One board, and what it says of those who are awaited."""

from tests.club import labels, text_of
from tests.table.scenes import begun, drones, fight_id, keep, radio, waiting, who


async def test_a_lobby_is_one_message_and_a_shared_prompt_shows_who_has_chosen(club):
    await drones(club)
    await club.gm.does("gm damage", target="Boss", amount=1, reason="a stiff night")
    added = await club.gm.does("drones npc", name="Aunt", count=2, vim=3)
    assert "Aunt 1 and Aunt 2" in added.private and "3" in added.private
    (lobby,) = [message for message in club.messages() if not message.is_ephemeral]
    assert all(word in text_of(lobby) for word in ("Jake", "Bert", "Boss", "Aunt", "a stiff night"))

    await club.gm.click("Begin")
    await club.ann.select("Aunt 2")
    assert not (await club.ann.click("Flee", under="Jake")).posts
    (board,) = club.boards()
    assert waiting(club) == ["Bert"]
    assert "Chosen: Jake" in text_of(board) and "Flee" not in text_of(board)
    assert labels(board)[-4:] == ["Plan ahead", "Join", "GM", "?"]


async def test_buttons_from_after_a_backup_are_old_once_it_is_restored(club):
    await begun(club, who)
    restore = keep(club)
    first = club.ann.button("End turn")
    await club.ann.press(*first)
    turn = club.bob.button("End turn")
    await club.gm.does("fight end")
    await club.gm.does("who start")
    join = club.ann.button("Join")

    restore()
    await club.ann.press(*first)
    assert "old" in await club.refusal(club.bob.press(*turn))
    await club.gm.does("fight end")
    await club.gm.does("who start")
    assert "old" in await club.refusal(club.ann.press(*join))


async def test_the_gm_of_a_hidden_fight_is_told_the_npcs_dice_and_action_points(club):
    await who(club, hidden=True, autopilot=False)
    await club.gm.does("who npc", name="Thug", dex="30")
    opening = await club.gm.click("Begin")
    thug = club.state().find("Thug")
    assert f"{thug.ap} AP" in opening.private and f"{thug.ap} AP" not in opening.public
    assert any("%" in label for label in (await club.gm.click("Choose")).labels)
    blow = await club.gm.click("Punch")
    assert blow.private.count("🎲") > 0
    assert not {line for line in blow.private.splitlines() if "🎲" in line} & set(blow.public.splitlines())


async def test_a_crowd_of_hidden_npcs_folds_into_one_button(club):
    await drones(club, hidden=True, autopilot=False)
    await club.gm.does("drones npc", name="Aunt", count=12)
    (board,) = (await club.gm.press(club.last(), club.gm.button("Begin")[1])).posts
    assert labels(board) == ["Choose", "Plan ahead", "Join", "GM", "?"]


async def test_the_gm_takes_a_fight_up_by_one_of_its_sequels(club):
    await begun(club, radio)
    await club.dice(*[20] * 4)
    await club.gm.does("gm damage", target="Lorry", amount=15)
    for _ in range(2):
        assert club.state().outcome
        assert await club.refusal(club.ann.click("Fight on foot"))
        await club.gm.click("Fight on foot")
        assert not club.state().outcome
        assert club.sql("SELECT DISTINCT fight_id FROM characters") == [(fight_id(club),)]
        await club.gm.does("gm undo")
