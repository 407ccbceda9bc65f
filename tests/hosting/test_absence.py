"""Being kicked, and what happens while the bot is down."""

from datetime import timedelta

from bot.engine.ruleset import DAY
from tests.hosting.scuffle import begin


async def hear(club, event, guild):
    with club.env._bot_scope():  # for the simulator's clock
        club.bot.dispatch(event, guild)
    await club.env.settle()


async def test_a_kicked_bot_keeps_everything_until_the_host_would_have_it_forget(club):
    await begin(club)
    guild = club.bot.get_guild(club.guild.id)
    club.bot.forget_after = timedelta(days=30)
    await hear(club, "guild_remove", guild)
    await club.wait(29 * DAY)
    await hear(club, "guild_join", guild)
    await club.wait(29 * DAY)
    assert (await club.ann.click("Strike")).posts

    await hear(club, "guild_remove", guild)
    await club.wait(31 * DAY)
    await club.wait(2)
    assert {table for table, rows in club.dump().items() if rows} <= {"meta", "sqlite_sequence"}


async def test_a_thread_deleted_while_the_bot_was_down_frees_its_characters_unasked(club):
    thread = await club.thread()
    await begin(club, club.gm.at(thread), club.ann.at(thread))
    await begin(club, player=club.bob, name="Tuppy")

    async def deaf(_):
        pass

    club.bot.on_raw_thread_delete = deaf
    club.env.backend.delete_channel(thread.id)
    await club.env.settle()
    await club.restart()
    await club.wait(2)
    assert club.sql("SELECT name FROM characters WHERE fight_id IS NULL") == [("Pingo",)]
