"""What Discord is told about the commands, and what it sends back in place of what was meant."""

from datetime import timedelta

import discord
import pytest

from bot.chat.client import Fracas
from bot.chat.mentions import Mentions
from bot.engine import typed
from tests.club import markdown_of
from tests.hosting.scuffle import begin


async def label_of(person, command, option, value):
    offered = await person.member.autocomplete(person.channel, command, option, value)
    label = next(choice["name"] for choice in offered if choice["value"] == value)
    return typed.clean(label)  # nothing invisible can be counted on to come back


async def test_a_suggestions_label_is_read_as_its_value(club):
    gm, ann = club.gm, club.ann
    label = await label_of(gm, "radio start", "scenario", "The Coast Road")
    assert label != "The Coast Road"
    await gm.does("radio start", scenario=label)
    assert club.state().setup.title == "The Coast Road"
    await gm.does("fight end")

    await begin(club)
    await gm.does("drones npc", name="Bore · Junior")
    label = await label_of(gm, "gm damage", "target", "Bore")
    for target in (label, label, "Bore · Junior"):  # the second time, its note is out of date
        await gm.does("gm damage", target=target, amount=1)
    harm = {fighter.name: fighter.harm for fighter in club.state().fighters.values()}
    assert harm == {"Bore": 4, "Bore · Junior": 2, "Pingo": 0}  # each point costs vim and appearance

    await ann.does("drones character", name="Pingo · Senior")
    assert club.sql("SELECT name FROM characters") == [("Pingo",), ("Pingo · Senior",)]


async def test_a_label_is_read_after_a_restart_and_what_is_typed_after_it_counts(club):
    await begin(club)
    label = await label_of(club.gm, "gm damage", "target", "Bore")
    await club.restart()
    await club.gm.does("gm damage", target=f"{label}, Pingo", amount=1)
    assert [fighter.harm for fighter in club.state().fighters.values()] == [2, 2]


async def test_suggestions_that_meet_a_503_leave_one_line_in_the_log(club, caplog):
    club.env.inject_error("POST", "/interactions/*/*/callback", status=503)
    await club.ann.suggestions("character show", "name")
    (record,) = [record for record in caplog.records if record.levelname != "INFO"]
    assert (record.levelname, record.exc_info) == ("WARNING", None)
    assert "503" in record.getMessage()


async def test_named_commands_are_tappable_also_after_a_restart(club):
    await club.restart()
    (refusal,) = (await club.ann.slash("gm undo")).messages
    assert "</table gm:" in markdown_of(refusal)

    link = club.bot.mentions.link
    assert link("`/help`, (/fight status).").count("</") == 2
    for untouched in ("`/roll 2d6` 18/30", "and/roll", "/rolling", "/fight", r"\</help:1>", "https://x.org/help"):
        assert link(untouched) == untouched
    assert Mentions().link("/help") == "/help"


async def test_commands_are_cleared_from_a_server_that_is_no_longer_the_test_server(club):
    async def restart(dev_guild):
        await club.bot.close_store()
        await club.env.restart_bot(Fracas(club.database, dev_guild=dev_guild, shard_count=1))
        return len(club.env.backend.commands.get(club.guild.id, {}))

    assert await restart(club.guild.id) == len(club.bot.tree.get_commands())
    assert await restart(None) == 0


@pytest.mark.parametrize("hours", [-5, 5])
async def test_a_wrong_clock_makes_nothing_look_late(club, monkeypatch, hours):
    await begin(club)
    true_time = discord.utils.utcnow
    monkeypatch.setattr("discord.utils.utcnow", lambda: true_time() + timedelta(hours=hours))
    assert (await club.ann.slash("roll", dice="1d1")).posts
    assert (await club.ann.click("Other")).form is not None
    assert (await club.ann.click("Strike")).calls == 2


@pytest.mark.parametrize("step", [timedelta(hours=-1), timedelta(days=365)])
async def test_timers_keep_their_beat_when_the_clock_steps(club, monkeypatch, step):
    ticks = []

    async def count(moment):
        ticks.append(moment)

    monkeypatch.setattr(club.bot, "tick", count)
    true_time = club.env.now
    monkeypatch.setattr(club.env, "now", lambda: true_time() + step)
    await club.env.advance_time(10)
    assert len(ticks) == 5
