"""A channel has one board and one set of buttons, whatever happens, and it takes few calls to keep it so."""

import asyncio

from tests.club import labels, parts, text_of
from tests.hosting.scuffle import begin
from tests.table.scenes import begun, drones


def the_board(club):
    (board,) = club.boards()
    assert [message for message in club.messages() if labels(message) and not message.is_ephemeral] == [board]
    return board


async def test_one_board_after_every_kind_of_change(club):
    gm, ann = club.gm, club.ann
    await begin(club)
    first = the_board(club)
    opening = parts(first, 10)[0]["content"]

    assert (await ann.click("Strike")).calls == 2
    assert the_board(club) is not first
    assert [part["content"] for part in first.components] == [opening]
    for command, options in [("gm damage", {"target": "Bore", "amount": 1}), ("gm undo", {}), ("fight status", {})]:
        assert (await gm.slash(command, **options)).calls == 3
        assert the_board(club) is club.last()

    storyless = the_board(club)
    assert (await ann.click("Strike")).calls == 3
    assert storyless not in club.messages()

    await club.restart()
    await gm.does("gm deadline", time="20s")
    before = the_board(club)
    await club.wait(21)
    assert the_board(club) is not before

    club.env.backend.delete_message(club.channel.id, the_board(club).id)
    await gm.does("gm damage", target="Bore", amount=1)
    assert the_board(club) is club.last()


async def test_a_lobby_is_one_message_even_if_it_is_deleted(club):
    await club.gm.does("drones start", title="Tea at Four")
    lobby = the_board(club)
    added = await club.gm.does("drones npc", name="Bore")
    assert (added.edited, added.posts, added.calls) == ([lobby], [], 2)

    story = parts(lobby, 10)[0]["content"]
    club.env.backend.delete_message(club.channel.id, lobby.id)
    (again,) = (await club.gm.does("drones npc", name="Aunt")).posts
    assert parts(again, 10)[0]["content"] == story
    assert "Bore" in text_of(the_board(club))

    club.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=30046)  # too old to edit so often
    await club.gm.does("drones npc", name="Uncle")
    assert [message for message in club.messages() if not message.is_ephemeral] == [the_board(club)]
    assert "Uncle" in text_of(the_board(club))


async def test_a_recap_gains_its_picture_and_keeps_it_and_its_log_when_the_next_fight_starts(club):
    await begin(club)
    await club.gm.does("gm damage", target="Pingo", amount=2)
    await club.ann.click("Strike")
    ended = await club.gm.does("fight end")
    recap, files = the_board(club), club.files(ended)
    assert ended.calls == 4
    assert sorted(name.rpartition(".")[2] for name in files) == ["md", "png"]
    assert parts(recap, 12)[0]["items"][0]["description"]

    await club.gm.does("drones start")
    assert the_board(club) is not recap
    assert (len(parts(recap, 12)), len(parts(recap, 13))) == (1, 1)
    assert club.files(ended) == files


async def test_a_slow_picture_joins_its_recap_after_play_has_moved_on_and_only_so_many_wait(club, monkeypatch):
    pool = club.bot.attachments.pictures
    call, moved_on = pool.call, asyncio.Event()

    async def slowly(*request):
        await club.env.external_wait(moved_on.wait(), reason="a slow picture")
        return await call(*request)

    monkeypatch.setattr(pool, "call", slowly)
    monkeypatch.setattr(pool, "longest_line", 1)
    await begin(club)
    await club.gm.does("gm damage", target="Pingo", amount=2)
    await club.gm.does("fight end")
    recap = the_board(club)
    await club.gm.does("gm undo")
    await club.gm.does("fight end")
    assert not parts(recap, 12)
    moved_on.set()
    await club.wait(1)
    assert not parts(the_board(club), 12)
    assert (len(parts(recap, 12)), len(parts(recap, 13))) == (1, 1)


async def test_a_board_that_cannot_be_retired_at_once_is_retired_later_and_not_posted_twice(club):
    await begin(club)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=503)
    await club.gm.does("gm damage", target="Bore", amount=1)
    assert len(club.boards()) == 2
    assert not (await club.wait(2)).posts
    assert the_board(club) is club.last()


async def test_a_retired_board_is_struck_off_though_another_commit_comes_just_before_its_own(club, monkeypatch):
    await begin(club)
    mailroom = club.bot.referee.mailroom
    collect = mailroom.collect

    async def behind_another(lane, delivered):
        await mailroom.save_retired()
        return await collect(lane, delivered)

    monkeypatch.setattr(mailroom, "collect", behind_another)
    assert (await club.ann.click("Strike")).calls == 2
    for _ in range(2):  # sweeps, the second of which saves what no commit has
        await club.wait(2)
    assert club.sql("SELECT message_id FROM boards") == [(the_board(club).id,)]


async def test_aiming_redraws_the_board_but_never_brings_a_retired_one_back(club):
    await club.gm.does("who start")
    await club.gm.does("who npc", name="Guard", count=2, dex="1")
    await club.ann.does("who character", name="Leela", dex="30", weapons="dagger V")
    await club.ann.does("who join", character="Leela")
    await club.gm.does("fight begin")
    board = the_board(club)
    first, second = (
        option["value"] for option in sorted(parts(board, 3)[0]["options"], key=lambda o: not o["default"])
    )
    aimed = await club.ann.press(board, second)
    assert (aimed.edited, aimed.calls) == ([board], 1)

    await club.ann.slash("fight status")
    assert "End turn" in (await club.ann.press(board, first)).labels  # in private
    assert the_board(club) is not board


async def test_a_recap_whose_files_discord_will_not_keep_is_still_retired_and_that_is_logged(club, caplog):
    await begin(club)
    await club.gm.does("gm damage", target="Pingo", amount=2)
    await club.gm.does("fight end")
    recap = the_board(club)
    club.env.inject_error("PATCH", f"/channels/*/messages/{recap.id}", status=400, code=50035)
    await club.gm.does("drones start")
    assert the_board(club) is not recap
    assert (bool(parts(recap, 12)), bool(parts(recap, 13))) == (False, True)
    assert "would not retire a board" in caplog.text


async def test_a_board_saved_without_its_files_ids_keeps_its_files(club):
    await begin(club)
    ended = await club.gm.does("fight end")
    recap, files = the_board(club), club.files(ended)
    club.sql("UPDATE boards SET attachments = '{}'")  # as the last release left it
    await club.gm.does("drones start")
    assert the_board(club) is not recap
    assert club.files(ended) == files != {}


async def test_a_press_on_a_board_that_was_lost_track_of_retires_it(club):
    await begin(club)
    stray, strike = club.ann.button("Strike")
    club.sql("DELETE FROM boards")
    await club.gm.does("gm skip")
    assert len(club.boards()) == 2
    await club.wait(61)
    assert "That button is old" in (await club.ann.press(stray, strike)).private
    assert the_board(club) is not stray
    assert text_of(stray)


async def test_a_board_that_cannot_be_redrawn_is_posted_anew_and_leaves_its_dice_where_they_are(club):
    await begun(club, drones, 5, 5, 5, 5)
    for person, name in ((club.ann, "Jake"), (club.bob, "Bert")):
        await person.click("Strike", under=name)
    old = the_board(club)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=30046)
    (new,) = (await club.ann.click("Strike", under="Jake")).posts
    assert new is the_board(club)
    assert [message.id for message in club.messages() if "🎲" in text_of(message)] == [old.id]
