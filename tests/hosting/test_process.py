"""The real process on a stand-in for Discord, for what the simulator cannot show."""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
import pytest_asyncio

from bot.chat.client import Fracas
from bot.chat.render import BOARD
from bot.engine import limits
from wire import Table
from wire.rules import walk

pytestmark = pytest.mark.asyncio(loop_scope="module")
# The bot as it is, but for ticks and timeouts that a test can wait for.
HASTY = """import sys, bot.chat.client, bot.chat.backoff, bot.chat.trouble, bot.cli
bot.chat.client.TICK, bot.chat.trouble.TIMEOUT, bot.chat.backoff.AFTER_FAILURE = 0.1, 2, (0,)
sys.exit(bot.cli.main())"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def process(tmp_path_factory):
    folder = tmp_path_factory.mktemp("process")
    env = {"FRACAS_DATABASE": str(folder / "fracas.db"), "PYTHONPATH": str(Path(__file__).parents[2])}
    async with Table([sys.executable, "-c", HASTY], env, cwd=folder) as table:
        table.settle = 0.02
        yield table


@pytest.fixture
def table(process):
    yield process
    assert not process.violations
    assert "ERROR" not in process.log


def sql(table, query):
    with closing(sqlite3.connect(table.env["FRACAS_DATABASE"])) as db:
        return db.execute(query).fetchall()


def public(channel):
    return [message for message in channel.messages.values() if not message.only_for]


def boards(channel):
    return [message for message in public(channel) if any(part["id"] == BOARD for part in walk(message.data))]


async def delivered(table):
    owed = "SELECT 1 FROM outbox UNION ALL SELECT 1 FROM boards WHERE replaced"
    assert await table.until(lambda: not sql(table, owed), 20)


def labelled(player, start):
    """A label may end in a chance."""
    labels = [part.get("label", "") for message in player.visible() for part in walk(message.data)]
    return [label for label in labels if label.startswith(start)][-1]


def strike(player):
    return player.click(labelled(player, "Strike"))


async def begin(table, channel):
    gm, player = table.user(f"gm of {channel.name}", channel), table.user(f"player of {channel.name}", channel)
    await gm.slash("drones start")
    await gm.slash("drones npc", name="Bore", weapon="feather 1/100")
    await player.slash("drones character", name="Pingo")
    await player.slash("drones join", character="Pingo", weapon="feather 1/100")
    await gm.slash("fight begin")
    return gm, player


async def test_a_kill_or_a_hang_after_discord_took_the_message_leaves_it_there_once(table):
    channel = table.channel("kill")
    gm, _ = await begin(table, channel)
    for reason in ("a kill", "a hang"):
        await delivered(table)
        table.fault(rf"POST /channels/{channel.id}/messages", delay=60, after=True)
        table.settle = 0
        await gm.slash("gm damage", target="Bore", amount=1, reason=reason)
        table.settle = 0.02
        assert await table.until(lambda: len(boards(channel)) == 2)
        if reason == "a kill":
            await table.restart()
        await delivered(table)
        assert table.transcript(channel).count(reason) == 1
        assert boards(channel) == public(channel)[-1:]


async def test_the_new_message_does_not_wait_for_the_answer(table):
    channel = table.channel("lag")
    _, player = await begin(table, channel)
    await delivered(table)
    (before,) = boards(channel)
    table.fault("/callback", delay=0.5)
    press = asyncio.create_task(strike(player))
    assert await table.until(lambda: public(channel)[-1] is not before)
    assert [call.split("/")[1] for call in (await press).calls] == ["channels", "interactions"]
    assert boards(channel) == public(channel)[-1:]


async def test_a_redrawing_that_discord_takes_late_does_not_bring_a_board_back(table):
    channel = table.channel("overtaken")
    gm, player = table.user("their gm", channel), table.user("a player", channel)
    await gm.slash("who start", scenario="Corridor Nine")
    await player.click("Join")
    await player.click(labelled(player, "Perrin Quill"))  # who goes first
    await gm.slash("fight begin")
    await delivered(table)
    (before,) = boards(channel)
    (menu,) = [part for part in walk(before.data) if part["type"] == 3]

    table.fault("/callback", delay=0.3)
    table.fault(rf"POST /channels/{channel.id}/messages", delay=0.6)
    aiming = asyncio.create_task(player.select(menu["options"][-1]["label"]))
    await asyncio.sleep(0.1)
    await asyncio.gather(aiming, player.click("End turn"))
    await delivered(table)
    assert boards(channel) == public(channel)[-1:] != [before]


async def test_in_a_private_thread_play_goes_on_in_private_until_the_bot_is_let_in(table):
    thread = table.channel("secret", parent=table.general, private=True)
    _, player = await begin(table, thread)
    await player.slash("fight status")
    assert await table.until(lambda: "[Strike" in player.transcript())
    assert "Mention @bot" in player.transcript()
    await strike(player)
    assert not public(thread)

    table.add_bot(thread)
    await delivered(table)
    (board,) = boards(thread)
    assert "round 2" in board.text({}).lower()


async def test_an_interaction_that_can_no_longer_be_answered_changes_nothing(table):
    gm, player = await begin(table, table.channel("late"))
    await delivered(table)
    before = sql(table, "SELECT * FROM fights")
    await gm.late(20).slash("gm damage", target="Bore", amount=1)
    await strike(player.late(20))
    await player.slash("character list")
    assert sql(table, "SELECT * FROM fights") == before
    await gm.late(1.6).slash("gm damage", target="Bore", amount=1)
    assert await table.until(lambda: sql(table, "SELECT * FROM fights") != before)


async def test_private_replies_and_files(table):
    channel = table.channel("files")
    gm, player = await begin(table, channel)
    exported = await player.slash("character export", name="Pingo")
    assert await table.until(lambda: exported.original.files)
    assert exported.ephemeral
    assert [json.loads(data)["name"] for data in exported.original.files.values()] == ["Pingo"]
    assert (await player.slash("gm undo")).ephemeral

    await gm.slash("gm damage", target="Pingo", amount=2)
    await gm.slash("fight end")
    await delivered(table)
    assert ".md" in {Path(name).suffix for name in public(channel)[-1].files}
    log = await gm.slash("fight log")
    assert await table.until(lambda: log.original.files)
    assert {Path(name).suffix for name in log.original.files} == {".json", ".md"}

    table.deny(channel, "attach_files")
    await gm.slash("gm undo")
    await gm.slash("fight end")
    await delivered(table)
    assert not public(channel)[-1].files
    assert boards(channel) == public(channel)[-1:]


async def test_a_crowd_with_long_names_in_another_script_is_not_too_large(table):
    channel = table.channel("crowd")
    gm = table.user("gm", channel)
    await gm.slash("drones start")
    await gm.slash("drones npc", name="Достопочтеннейший дворецкий", count=25, weapon="feather 1/100")
    for number in range(4):
        player = table.user(f"player {number}", channel)
        await player.slash("drones character", name=f"Ипполит Воробьянинов {number}")
        await player.slash("drones join", character=f"Ипполит Воробьянинов {number}")
    await gm.slash("fight begin")
    await delivered(table)
    assert not [call for call in table.calls if call.endswith(" 500")]
    assert any(part["type"] == 2 for part in walk(public(channel)[-1].data))


async def test_each_post_of_a_forum_is_a_table_and_a_deleted_ones_reminders_go_by_dm(table):
    forum = table.channel("forum", kind="forum")
    first, second = (table.channel(name, parent=forum) for name in ("first", "second"))
    gm, player = await begin(table, first)
    other = table.user("another gm", second)
    await other.slash("table gm", user=other)
    assert sql(table, f"SELECT id FROM tables WHERE parent_id = {forum.id}") == [(int(first.id),), (int(second.id),)]

    await gm.slash("gm damage", target="Pingo", amount=2)
    await gm.slash("fight end")
    await delivered(table)
    table.delete(first)
    assert await table.until(lambda: not sql(table, f"SELECT 1 FROM fights WHERE channel_id = {first.id}"))
    with closing(sqlite3.connect(table.env["FRACAS_DATABASE"])) as db, db:  # a year goes by
        db.execute("UPDATE characters SET hurt = hurt - 31536000000, due_at = 1 WHERE owner_id = ?", [player.id])
    assert await table.until(lambda: "Pingo" in player.dm().transcript())


async def test_discord_offers_each_command_only_where_it_works_and_checks_its_bounds(table):
    member, manager = table.user("member"), table.user("manager", manage=True)
    assert member.dm().commands().keys() == {"roll", "help", "forget-me"}
    assert manager.commands().keys() - member.commands().keys() == {"server gm-role", "server forget"}
    assert member.options("drones start")["title"]["max_length"] > limits.TEXT
    assert member.options("drones npc")["count"]["min_value"] == 1


@pytest.mark.parametrize("turns", range(12))
async def test_it_closes_at_whatever_moment_the_last_press_is_answered(tmp_path, turns):
    async def press():
        for _ in range(turns):
            await asyncio.sleep(0)

    async with Fracas(tmp_path / "fracas.db") as bot:
        await bot.open()
        bot.exchanges.add(task := asyncio.create_task(press()))
        task.add_done_callback(bot.exchanges.discard)
        await bot.close()
        assert task.done() and not bot.opened
