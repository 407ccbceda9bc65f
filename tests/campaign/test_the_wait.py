"""What starts, stops and restarts the wait for the next point."""

import re
from datetime import UTC, datetime

from tests.campaign.helpers import DAY, HOUR, claim, clubbed, scuffle, wounds
from tests.club import markdown_of


async def two_down(club):
    """The next point is two hours off."""
    await claim(club.gm)
    await club.ann.does("drones character", name="Pongo")
    await club.gm.does("gm damage", target="Pongo", amount=2)


async def vim(club):
    return (await club.ann.condition("Pongo"))["vim"]


async def test_a_new_wound_restarts_the_wait(club):
    await clubbed(club, club.ann, "Jake", 2)
    await club.wait(23 * HOUR)
    await club.gm.does("gm damage", target="Jake", amount=1)
    await club.wait(23 * HOUR)
    assert await wounds(club.ann, "Jake") == 3
    await club.wait(HOUR)
    assert await wounds(club.ann, "Jake") == 2


async def test_healing_and_editing_do_not_restart_it(club):
    await clubbed(club, club.ann, "Jake", 4)
    await club.wait(23 * HOUR)
    await club.gm.does("gm heal", target="Jake", amount=1)
    await club.ann.does("radio character", name="Jake", drive=3)
    await club.wait(HOUR)
    assert await wounds(club.ann, "Jake") == 2


async def test_no_one_heals_in_a_fight_and_the_wait_goes_on_after_it(club):
    await two_down(club)
    await club.wait(HOUR)
    await scuffle(club, club.ann, "Pongo")
    assert not (await club.wait(5 * DAY)).posts
    await club.gm.does("recovery advance", time="5d")
    assert await vim(club) == -2
    assert "In a fight" in (await club.ann.slash("recovery status", character="Pongo")).private
    await club.gm.does("fight end")
    await club.wait(HOUR - 60)
    assert await vim(club) == -2
    await club.wait(60)
    assert await vim(club) == -1


async def test_a_wound_in_a_fight_starts_the_wait_at_its_end(club):
    await two_down(club)
    await club.wait(HOUR)
    await scuffle(club, club.ann, "Pongo")
    await club.gm.does("gm damage", target="Pongo", amount=1)
    await club.wait(DAY)
    await club.gm.does("fight end")
    await club.wait(3 * HOUR - 60)
    assert await vim(club) == -3
    await club.wait(60)
    assert await vim(club) == -2


async def test_a_character_moves_to_the_clock_and_gm_of_the_table_where_it_last_fought(club):
    await two_down(club)
    await club.wait(HOUR)
    await club.gm.does("recovery clock", speed=0)
    attic = club.guild.create_text_channel("attic")
    other = club.bob.at(attic)
    await other.does("drones start")
    await other.does("recovery clock", speed=60)
    assert "comes wounded from another table" in (await club.ann.at(attic).does("drones join", character="Po")).public
    await other.does("fight end")

    await club.gm.does("recovery advance", time="1 week")
    assert "another table" in await club.gm.refused("gm heal", target="Pongo")
    await club.wait(55)
    assert await vim(club) == -2
    (reminder,) = (await club.wait(5)).posts
    assert reminder.channel_id == attic.id
    assert await vim(club) == -1


async def test_the_dead_do_not_heal_and_once_raised_wait_a_whole_day(club):
    await clubbed(club, club.ann, "Jake", 4)
    await club.gm.does("gm set", target="Jake", field="dead", value="true")
    assert not (await club.wait(30 * DAY)).posts
    await club.gm.does("gm heal", target="Jake", amount=1)
    await club.wait(DAY - 60)
    assert await wounds(club.ann, "Jake") == 3
    await club.wait(60)
    assert await wounds(club.ann, "Jake") == 2


async def test_a_day_across_the_change_to_summer_time_is_86400_seconds(club):
    eve = datetime(2041, 3, 30, 12, tzinfo=UTC).timestamp()  # Europe's clocks go forward that night
    await club.wait(eve - club.env.now().timestamp())
    await clubbed(club, club.ann, "Jake", 1)
    (status,) = (await club.ann.slash("recovery status")).messages
    assert re.findall(r"<t:(\d+):([Rf])>", markdown_of(status)) == [(f"{eve + 86400:.0f}", style) for style in "Rf"]
    assert not (await club.wait(86399)).posts
    assert "whole again" in (await club.wait(1)).public
