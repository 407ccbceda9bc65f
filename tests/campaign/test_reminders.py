"""Each player's choice of when and where to be told."""

from tests.campaign.helpers import DAY, HOUR, claim, clubbed, dms, refuse_posts, wounds


async def test_which_of_six_points_of_vim_are_told(club):
    told = {"unset": [6, 21], "daily": [6, 21], "every": [6, 11, 15, 18, 20, 21], "whole": [21], "off": []}
    players = {when: club.person(when) for when in told}
    await claim(club.gm)
    for when, player in players.items():
        await player.does("drones character", name=f"Pongo {when}")
        if when != "unset":
            await player.does("recovery reminders", when=when)
    await club.gm.does("gm damage", target=", ".join(f"Pongo {when}" for when in told), amount=6)
    heard = {hour: await club.wait(HOUR) for hour in range(1, 23)}
    for when, player in players.items():
        assert [hour for hour, result in heard.items() if f"Pongo {when}" in result.public] == told[when]
        assert [hour for hour, result in heard.items() if player.id in result.pings] == told[when]
        assert (await player.condition(f"Pongo {when}"))["vim"] == 0
    assert [hour for hour, result in heard.items() if "is whole again" in result.public] == [21]


async def test_daily_counts_real_hours(club):
    await clubbed(club, club.ann, "Jake", 7)
    await club.gm.does("recovery clock", speed=2)
    assert [bool((await club.wait(12 * HOUR)).posts) for _ in range(5)] == [True, False, True, False, True]


async def test_a_dm_names_its_table_and_spares_the_channel(club):
    await clubbed(club, club.ann, "Jake", 1)
    await club.ann.does("recovery reminders", when="every", where="dm")
    assert len((await club.wait(DAY)).posts) == 1
    (dm,) = dms(club, club.ann)
    assert "Jake is whole again" in dm
    assert f"<#{club.channel.id}>" in dm


async def test_closed_dms_fall_back_to_the_channel(club):
    await clubbed(club, club.ann, "Jake", 1)
    await club.ann.does("recovery reminders", when="every", where="dm")
    refuse_posts(club, club.ann.member.user.dm_channel, code=50007)
    (reminder,) = (await club.wait(DAY)).posts + (await club.wait(2)).posts
    assert (reminder.channel_id, list(reminder.ping_user_ids)) == (club.channel.id, [club.ann.id])
    assert club.sql("SELECT * FROM outbox") == []


async def test_an_advance_lists_those_who_want_no_reminder_without_pinging_them(club):
    await clubbed(club, club.ann, "Jake", 1)
    await club.ann.does("recovery reminders", when="off")
    advance = await club.gm.does("recovery advance", time="1d")
    assert "Jake is whole again" in advance.public
    assert not advance.pings


async def test_after_downtime_all_heal_once_and_each_channel_gets_one_summary(club):
    attic = club.guild.create_text_channel("attic")
    await clubbed(club, club.ann, "Jake", 5)
    await clubbed(club, club.bob, "Rex", 2)
    await clubbed(club, club.bob.at(attic), "Far", 3)
    await club.ann.does("recovery reminders", when="every")
    summaries = (await club.restart(downtime=3 * DAY)).posts
    assert len(summaries) == 2
    assert {post.channel_id: set(post.ping_user_ids) for post in summaries} == {
        club.channel.id: {club.ann.id, club.bob.id},
        attic.id: {club.bob.id},
    }
    assert not (await club.restart()).posts
    assert await wounds(club.ann, "Jake") == 2


async def test_more_than_one_batch_is_still_one_summary(club):
    await clubbed(club, club.ann, "Jake", 1)
    columns = (
        "guild_id, owner_id, ruleset, record, table_id, channel_id, revision, hurt, rested, last_point, due, due_at"
    )
    for _ in range(6):
        club.sql(f"INSERT INTO characters (name, untold, {columns}) SELECT name || id, 0, {columns} FROM characters")
    (summary,) = (result := await club.wait(DAY)).posts
    assert result.public.count("whole again") == 25
    assert "39 more" in result.public
    assert set(summary.ping_user_ids) == {club.ann.id}


async def test_reading_a_character_before_the_tick_does_not_lose_the_reminder(club):
    await clubbed(club, club.ann, "Jake", 1)
    club.bot.timers.cancel()
    await club.env.settle()
    club.env.backend.clock.advance(DAY)
    assert await wounds(club.ann, "Jake") == 0
    assert "whole again" in (await club.wait(0)).public
