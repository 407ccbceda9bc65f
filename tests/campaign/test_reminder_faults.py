"""One lost channel or damaged record stops no one else."""

import pytest

from tests.campaign.helpers import DAY, HOUR, clubbed, dms, refuse_posts, wounds


def tries(club, channel):
    return sum(f"/channels/{channel.id}/messages" in call.path for call in club.env.http_requests)


async def two_tables(club):
    attic = club.guild.create_text_channel("attic")
    await clubbed(club, club.ann.at(attic), "Jake", 1)
    await clubbed(club, club.bob, "Rex", 1)
    return attic


@pytest.mark.parametrize(("status", "code"), [(404, 10003), (403, 50013)], ids=["deleted unseen", "forbidden"])
async def test_a_lost_channel_stops_no_other_reminder_and_is_not_tried_for_ever(club, status, code):
    attic = await two_tables(club)
    refuse_posts(club, attic, code, status)
    assert "Rex is whole again" in (await club.wait(DAY)).public
    assert await wounds(club.ann, "Jake") == 0
    for _ in range(4):
        await club.wait(DAY)
    before = tries(club, attic)
    await club.wait(DAY)
    assert tries(club, attic) == before
    assert club.sql("SELECT * FROM outbox") == []


async def test_a_forbidden_reminder_arrives_once_it_is_allowed(club):
    refuse_posts(club, await two_tables(club))
    await club.wait(DAY)
    club.env.backend.faults.clear()
    assert "Jake is whole again" in (await club.wait(HOUR)).public


async def test_a_deleted_tables_characters_heal_at_speed_one(club):
    attic = await two_tables(club)
    await club.gm.at(attic).does("recovery clock", speed=0)
    club.env.backend.delete_channel(attic.id)
    await club.env.settle()
    before = tries(club, attic)
    await club.wait(DAY)
    assert "Jake is whole again" in dms(club, club.ann)[-1]
    assert await wounds(club.ann, "Jake") == 0
    assert tries(club, attic) == before


async def test_a_deleted_threads_reminders_go_to_its_channel(club):
    await club.gm.does("table gm", user=club.gm.member)
    thread = await club.thread()
    await clubbed(club, club.ann.at(thread), "Jake", 1)
    await club.bot.referee.channel_gone(club.guild.id, thread.id)
    assert [post.channel_id for post in (await club.wait(DAY)).posts] == [club.channel.id]


async def test_a_channel_that_is_not_in_the_cache_gets_its_reminder(club):
    await clubbed(club, club.ann, "Jake", 1)
    club.bot.get_guild(club.guild.id)._remove_channel(club.channel)
    assert club.bot.get_channel(club.channel.id) is None
    assert "Jake is whole again" in (await club.wait(DAY)).public


@pytest.mark.errors_expected
async def test_a_damaged_character_stops_no_one_else(club):
    await clubbed(club, club.ann, "Rex", 5)
    damaged = {"Jake": "record = '{'", "Jill": "ruleset = 'chess'", "Joe": """record = '{"version": 99}'"""}
    for name, damage in damaged.items():
        await clubbed(club, club.ann, name, 5)
        club.sql(f"UPDATE characters SET {damage} WHERE name = ?", name)
    assert "4/8" in (await club.wait(DAY)).public
    assert "4/8" in (await club.ann.slash("recovery status")).private
    listed = (await club.ann.slash("character list")).private
    assert all(name in listed for name in damaged)
    assert "4/8" in listed
    assert "5/8" in (await club.gm.does("recovery advance", time="1d")).public
    await club.gm.does("recovery reset")
    assert await wounds(club.ann, "Rex") == 0


@pytest.mark.errors_expected
async def test_a_mended_record_catches_up(club):
    await clubbed(club, club.ann, "Jake", 5)
    ((record,),) = club.sql("SELECT record FROM characters")
    club.sql("UPDATE characters SET record = ''")
    await club.wait(2 * DAY)
    club.sql("UPDATE characters SET record = ?", record)
    assert await wounds(club.ann, "Jake") == 3


async def test_a_damaged_character_stops_no_join_and_no_end_and_can_be_deleted(club):
    await club.gm.does("drones start")
    for name in ("Pongo", "Bingo"):
        await club.ann.does("drones character", name=name)
    club.sql("UPDATE characters SET record = '' WHERE name = 'Pongo'")
    assert "damaged" in await club.ann.refused("character show", name="Pongo")
    assert "Bingo" in (await club.ann.click("Join")).labels
    await club.ann.does("drones join", character="Bingo")
    club.sql("UPDATE characters SET record = ''")
    await club.gm.does("fight end")
    assert club.sql("SELECT * FROM fights WHERE running") == []
    for name in ("Pongo", "Bingo"):
        await club.ann.does("character delete", name=name)
    assert club.sql("SELECT * FROM characters") == []
