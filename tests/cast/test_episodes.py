"""A table keeps the logs of its last 25 fights."""

import discord

from tests.cast.helpers import brawl, log_of


async def test_the_last_25_are_fetched_by_name_and_starting_deletes_none_of_them(club):
    for number in range(1, 27):
        await club.gm.slash("drones start", title=f"Episode {number}")
        await club.gm.slash("fight end")
    await club.gm.does("drones start", title="Episode 27")
    await club.wait(2)
    assert "25" in await club.ann.refused("fight log", episode="Episode 1")
    assert club.sql("SELECT count(DISTINCT fight_id) FROM log") == [(26,)]
    for title in ("Episode 2", "Episode 26", "Episode 27"):
        log = await log_of(club, club.ann, episode=title.lower())
        assert (log["title"], log["entries"][0]["lines"][0]) == (title, title)
    assert (await club.ann.suggestions("fight log", "episode"))[:2] == ["Episode 27", "Episode 26"]


async def test_namesakes_and_long_titles_each_stay_reachable(club):
    title = "A long way round " * 8 + "indeed"
    for npc in ("Oates", "Spode"):
        await brawl(club, npc, title=title)
        await club.gm.does("fight end")
    newer, older = await club.ann.suggestions("fight log", "episode")
    for name, npc in ((older, "Oates"), (newer, "Spode"), (title, "Spode")):
        assert npc in str(await log_of(club, club.ann, episode=name))


async def test_private_threads_and_hidden_figures_stay_so_from_other_channels(club):
    await club.gm.does("table gm", user=club.gm.member)
    channel = club.bot.get_channel(club.channel.id)
    made = await channel.create_thread(name="aside", type=discord.ChannelType.private_thread)
    await club.env.settle()
    private, public = next(each for each in club.channel.threads if each.id == made.id), await club.thread()
    for member in (club.gm, club.ann):
        club.env.backend.add_thread_member(private.id, member.id)
    await club.gm.at(private).does("drones start", title="Whispers")
    await club.gm.at(private).does("fight end")
    await club.gm.at(private).does("drones start", title="More whispers")
    await club.gm.at(public).does("drones start", title="Shouts", hidden=True)
    await club.gm.at(public).does("drones npc", name="Oates", vim=3)
    await club.gm.at(public).does("gm damage", target="Oates", amount=2, reason="a bread roll")

    assert await club.ann.suggestions("fight log", "episode") == ["Shouts"]
    assert "Whispers" not in await club.ann.refused("fight log", episode="Whisper")
    for reader in (club.gm, club.ann.at(private)):
        assert (await log_of(club, reader, episode="Whispers"))["title"] == "Whispers"
    logs = [str(await log_of(club, reader, episode="Shouts")) for reader in (club.gm, club.ann)]
    assert ["deals 2" in log for log in logs] == [True, False]
