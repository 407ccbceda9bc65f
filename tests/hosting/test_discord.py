"""The real process, against those of Discord's limits and habits that only the stand-in has."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
import pytest_asyncio

from bot.chat.render import BOARD
from bot.referee.messages import Post
from bot.store import formats
from wire import NotPossible, Table
from wire.rules import media, walk

pytestmark = pytest.mark.asyncio(loop_scope="module")
# The bot as it is, but for ticks and waits that a test can sit through.
HASTY = """import sys, bot.chat.client, bot.chat.tidier, bot.cli
bot.chat.client.TICK, bot.chat.tidier.PATIENCE = 0.1, 0.1
sys.exit(bot.cli.main())"""
SOON = 5  # seconds, where the fault that is injected lasts for 25 or more
HOURS = 7200


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def process(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("the stand-in needs Linux")
    folder = tmp_path_factory.mktemp("discord")
    env = {"FRACAS_DATABASE": str(folder / "fracas.db"), "PYTHONPATH": str(Path(__file__).parents[2])}
    async with Table([sys.executable, "-c", HASTY], env, cwd=folder) as table:
        table.settle = 0.02
        yield table


@pytest.fixture
def table(process):
    process.settle = 0.02
    yield process
    process.rest.faults.clear()
    violations = [*process.violations]
    process.violations.clear()
    assert not violations
    assert "Traceback" not in process.log


def sql(table, query):
    with closing(sqlite3.connect(table.env["FRACAS_DATABASE"])) as db, db:
        return db.execute(query).fetchall()


def public(channel):
    return [message for message in channel.messages.values() if not message.only_for]


def boards(channel):
    return [message for message in public(channel) if any(part["id"] == BOARD for part in walk(message.data))]


async def one_board(table, channel):
    """Once all is delivered, only the newest message has a board."""
    assert await table.until(lambda: not sql(table, f"SELECT 1 FROM outbox WHERE lane = {channel.id}"), SOON)
    assert await table.until(lambda: boards(channel) == public(channel)[-1:], SOON)
    return public(channel)[-1]


async def says(table, channel, text):
    assert await table.until(lambda: text in public(channel)[-1].text({}).lower(), SOON)


def strike(player, message=None):
    labels = [part.get("label", "") for part in walk((message or boards(player.channel)[-1]).data)]
    return player.click(next(label for label in labels if label.startswith("Strike")), message)


async def lobby(table, channel):
    gm = table.user(f"gm of {channel.name}", channel)
    player = table.user(f"player of {channel.name}", channel)
    await gm.slash("drones start")
    await gm.slash("drones npc", name="Bore", weapon="feather 1/100")
    await player.slash("drones character", name="Pingo")
    await player.slash("drones join", character="Pingo", weapon="feather 1/100")
    await one_board(table, channel)
    return gm, player


async def begin(table, channel):
    gm, player = await lobby(table, channel)
    await gm.slash("fight begin")
    await one_board(table, channel)
    return gm, player


async def test_a_form_shows_todays_figures_on_a_phone_that_remembers_forms(table):
    player = table.user("editor", table.channel("forms"))
    await player.slash("drones character", name="Pingo")
    for old, new in [("Pingo", "Bingo"), ("Bingo", "Tuppy")]:
        await player.slash("character show", name=old)
        assert f"<{old}>" in (await player.click("Edit")).text
        await player.submit_modal(Name=new)


async def test_limited_edits_to_old_messages_hold_up_no_board_and_an_old_lobby_is_posted_anew(table):
    channel = table.channel("by-post")
    channel.backdated = HOURS
    gm, _ = await begin(table, channel)
    assert len(channel.old_edits) == 1  # to retire the lobby, which was never rewritten
    assert len(public(channel)) == 2  # the lobby's story, once, and the board

    table.world.old_edit_limit = (0, 60)
    table.settle = 0
    for reason in ("a wasp", "a hornet", "a bee"):
        await gm.slash("gm damage", target="Bore", amount=1, reason=reason)
        await says(table, channel, reason)
    assert len(boards(channel)) == 4

    table.world.old_edit_limit = (9, 6)
    await table.restart()  # which boards are still up has been saved
    await one_board(table, channel)


@pytest.mark.parametrize("method", ["PATCH", "DELETE"])
async def test_a_board_waits_for_no_edit_or_deletion_that_hangs(table, method):
    channel = table.channel(f"hang-{method}")
    gm, _ = await lobby(table, channel)
    table.fault(f"{method} /channels/{channel.id}/", delay=60, times=9)
    table.settle = 0
    await gm.slash("drones npc", name="Aunt", weapon="feather 1/100")
    await gm.slash("fight begin")
    await gm.slash("fight status")
    await gm.slash("fight status")
    await gm.slash("gm damage", target="Bore", amount=1, reason="a wasp")
    assert await table.until(lambda: "a wasp" in public(channel)[-1].text({}), 2.5)  # before a rewrite is given up


async def test_a_timers_board_does_not_wait_for_a_rewrite_that_hangs(table):
    channel = table.channel("timer")
    gm, _ = await lobby(table, channel)
    table.fault(f"PATCH /channels/{channel.id}/", delay=60)
    table.settle = 0
    await gm.slash("drones npc", name="Aunt")
    assert await table.until(lambda: not table.rest.faults[0].times)
    post = formats.dump(Post(board=["Time is up"]))
    columns = "guild_id, lane, channel_id, made_at"
    copied = f"SELECT {columns}, 'timer', '{post}', 1 FROM outbox WHERE lane = {channel.id}"
    sql(table, f"INSERT INTO outbox ({columns}, nonce, post, live) {copied}")
    assert await table.until(lambda: "Time is up" in public(channel)[-1].text({}), 2.5)  # before a rewrite is given up


async def test_a_lobby_that_was_posted_anew_just_before_a_kill_is_not_left_up_twice(table):
    channel = table.channel("anew")
    gm, _ = await lobby(table, channel)
    table.fault(f"PATCH /channels/{channel.id}/", 503)
    table.fault(f"POST /channels/{channel.id}/messages", delay=60, after=True)
    table.settle = 0
    await gm.slash("drones npc", name="Aunt")
    assert await table.until(lambda: len(boards(channel)) == 2)
    await table.restart()
    assert "Aunt" in (await one_board(table, channel)).text({})


async def test_an_answer_that_keeps_failing_holds_up_neither_the_next_board_nor_the_last_ones_retirement(table):
    channel = table.channel("failing")
    gm, player = await begin(table, channel)
    before = set(table.world.replies)
    table.settle = 0
    press = asyncio.create_task(strike(player))
    await asyncio.sleep(0)
    (interaction,) = set(table.world.replies) - before
    table.fault(f"/interactions/{interaction}/", 500, times=99)
    await says(table, channel, "round 2")
    await gm.slash("gm damage", target="Bore", amount=1, reason="a wasp")
    await says(table, channel, "a wasp")
    await one_board(table, channel)
    press.cancel()
    await table.restart()  # or it would go on trying to answer


@pytest.mark.parametrize("ids_were_saved", [True, False])
async def test_a_recap_keeps_its_picture_and_its_log_when_it_is_retired(table, ids_were_saved):
    channel = table.channel(f"recap-{ids_were_saved}")
    table.deny(channel, "read_message_history")  # which the invite does not ask for
    gm, _ = await begin(table, channel)
    await gm.slash("gm damage", target="Pingo", amount=2)
    await gm.slash("fight end")
    assert await table.until(lambda: any(name.endswith(".png") for name in public(channel)[-1].files), 30)
    recap = public(channel)[-1]
    files = recap.files
    assert len(files) > 1
    if not ids_were_saved:  # as by the last release
        assert await table.until(
            lambda: sql(table, f"SELECT 1 FROM boards WHERE message_id = {recap.id} AND files LIKE '%png%'")
        )
        sql(table, "UPDATE boards SET attachments = '{}'")

    await gm.slash("drones start")
    assert await table.until(lambda: not any(part["type"] == 2 for part in walk(recap.data)))
    assert recap.files == files
    assert len(media(recap.data)) == len(files)


async def test_where_uploads_are_limited_the_answer_says_so_and_the_recap_goes_without(table):
    channel = table.channel("limited", table.guild("limited"))
    gm, _ = await begin(table, channel)
    channel.guild.uploads_limited = True
    for command, options in [("fight log", {}), ("character export", {"name": "Pingo"})]:
        answer = await gm.slash(command, **options)
        assert await table.until(lambda: "limited uploads" in answer.text)  # noqa: B023
        assert answer.ephemeral
    await gm.slash("fight end")
    await says(table, channel, "uploads are limited")


async def test_a_menu_can_be_used_again_after_a_secret_choice_or_a_refusal(table):
    channel = table.channel("menus")
    gm, player = await lobby(table, channel)
    await gm.slash("drones npc", name="Aunt", weapon="feather 1/100")
    await gm.slash("fight begin")
    board = await one_board(table, channel)
    before = board.text({})
    (menu,) = [part for part in walk(board.data) if part["type"] == 3]
    assert not any(option["default"] for option in menu["options"])  # which could not be chosen
    target = menu["options"][0]["label"]

    for user, answer in [(player, f"aiming at {target}"), (table.user("onlooker", channel), "Only they or the GM")]:
        for _ in range(2):
            reply = await user.select(target, message=board)
            assert await table.until(lambda: answer in reply.text)  # noqa: B023
            assert board.text({}) == before  # the secret is kept

    (private,) = [part for part in walk(player.visible()[-1].data) if part["type"] == 3]
    (shown,) = [option["label"] for option in private["options"] if option["default"]]
    assert shown.endswith(target)
    with pytest.raises(NotPossible, match="sends nothing"):
        await player.select(shown)


async def test_a_board_that_went_out_just_before_a_long_outage_is_not_left_up_twice(table):
    readable, unreadable = table.channel("outage"), table.channel("outage-no-history")
    table.deny(unreadable, "read_message_history")
    players = {}
    for channel in (readable, unreadable):
        table.settle = 0.02
        gm, players[channel] = await begin(table, channel)
        table.fault(f"POST /channels/{channel.id}/messages", delay=60, after=True)
        table.settle = 0
        await gm.slash("gm damage", target="Bore", amount=1, reason="a wasp")
        await says(table, channel, "a wasp")
    stray = public(unreadable)[-1]
    await table.kill()
    table.age(600)
    sql(table, "UPDATE outbox SET made_at = made_at - 600000")
    await table.restart()

    await one_board(table, readable)
    assert table.transcript(readable).count("a wasp") == 1

    assert await table.until(lambda: boards(unreadable)[0] is stray and len(boards(unreadable)) == 2)
    await strike(players[unreadable], stray)
    await one_board(table, unreadable)


async def test_a_slow_look_for_a_deleted_channel_delays_no_timer(table):
    deleted = table.channel("deleted-meanwhile")
    kept = table.channel("kept")
    await lobby(table, deleted)
    gm, _ = await begin(table, kept)
    await table.kill()
    table.delete(deleted)
    table.fault(f"GET /channels/{deleted.id}$", delay=60)
    await table.restart()
    assert await table.until(lambda: not table.rest.faults[0].times, 20)

    table.fault(f"POST /channels/{kept.id}/messages", 503)  # only a tick tries again
    await gm.slash("gm damage", target="Bore", amount=1, reason="a wasp")
    await says(table, kept, "a wasp")


async def test_a_board_that_may_not_be_retired_is_retired_once_it_may(table):
    channel = table.channel("forbidden")
    gm, _ = await begin(table, channel)
    table.fault(f"PATCH /channels/{channel.id}/", 403)
    await gm.slash("gm damage", target="Bore", amount=1)
    assert await table.until(lambda: f"{channel.id} cannot be retired" in table.log)  # the bot has read the refusal
    assert len(boards(channel)) == 2
    table.deny(channel)  # its permissions change
    await one_board(table, channel)
