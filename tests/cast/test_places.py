"""What goes with a deleted channel, and what stays when the bot is removed from a server."""

from bot.engine.ruleset import DAY, HOUR
from bot.referee.tables import places, privacy
from tests.cast.helpers import brawl, stored


async def delete(club, channel):
    await club.bot.get_channel(channel.id).delete()
    await club.wait(2)


async def test_a_thread_takes_its_logs_and_a_table_its_cast(club):
    thread = await club.thread()
    there = club.gm.at(thread)
    await brawl(club, "Oates", title="Here")
    await club.gm.does("cast keep", who="Oates")
    await club.gm.does("fight end")
    await club.gm.does("recovery advance", time="1 day")
    await there.does("drones start", title="There")
    await there.does("fight end")
    await there.does("drones start", title="There again")
    await there.does("cast bring", who="Oates")
    await there.does("gm damage", target="Oates", amount=2)

    await delete(club, thread)
    assert await club.gm.suggestions("fight log", "episode") == ["Here"]
    assert club.sql("SELECT count(DISTINCT fight_id) FROM log") == [(1,)]
    assert club.sql("SELECT fight_id FROM cast_members") == [(None,)]
    assert stored(club)["Oates"].harm

    await club.gm.does("drones start")
    await delete(club, club.channel)
    left = {table for table, rows in club.dump().items() if rows}
    assert left == {"meta", "sqlite_sequence", "tables", "characters"}


async def test_a_removal_keeps_the_fight_and_its_time_until_the_host_says_to_forget(club):
    def unasked(operation, *args):
        with club.env._bot_scope():  # where the clock is the simulator's
            return club.bot.referee.unasked(lambda call: operation(call, *args), club.guild.id)

    await brawl(club, "Oates")
    await club.gm.does("gm deadline", time="12 hours")
    await club.gm.does("fight begin")
    await club.wait(HOUR)
    await unasked(places.server_gone)
    assert not (await club.wait(20 * DAY)).messages
    await unasked(places.servers_present, {club.guild.id})
    assert not (await club.wait(4 * HOUR)).messages
    assert (await club.wait(2 * HOUR)).pings >= {club.ann.id}
    assert club.state().round == 1

    await unasked(places.servers_present, set())
    await club.wait(29 * DAY)
    await unasked(places.servers_present, set())
    assert not await unasked(privacy.forget_removed, 30 * DAY * 1000)
    await club.wait(DAY)
    assert await unasked(privacy.forget_removed, 30 * DAY * 1000)
    await club.wait(2)
    assert {table for table, rows in club.dump().items() if rows} == {"meta", "sqlite_sequence"}
