"""Claiming a table, its GMs, and its house rules."""

import discord

from bot.referee.tables import rules
from tests.table.scenes import begun, drones, manager, radio


async def test_starting_claims_a_channel_with_its_threads(club):
    assert "You are the GM" in (await club.gm.does("drones start")).private
    await club.gm.does("fight end")
    assert "Start yours in a thread" in await club.ann.refused("drones start")
    there = club.gm.at(await club.thread())
    await there.does("who start")
    assert f"<#{club.channel.id}>" in (await there.slash("table show")).private
    assert "already running" in await there.refused("drones start")
    assert "Only this table's GM" in await club.ann.at(there.channel).refused("drones start")


async def test_someone_elses_fight_makes_a_thread_a_table_of_its_own(club):
    await club.gm.does("table gm", user=club.gm.member)
    thread = await club.thread()
    await club.ann.at(thread).does("drones start")
    assert f"<@{club.ann.id}>" in await club.gm.at(thread).refused("fight end")
    assert f"<@{club.gm.id}>" in await club.ann.refused("gm dice", results="1")
    await club.ann.at(thread).does("fight end")
    for person in (club.gm, club.bob):
        assert "Only this table's GM" in await person.at(thread).refused("drones start")


async def test_starting_in_a_thread_leaves_its_channel_unclaimed(club):
    await club.ann.at(await club.thread()).does("drones start")
    assert "You are the GM" in (await club.bob.does("drones start")).private


async def test_a_co_gm_has_every_power_until_removed(club):
    await begun(club, radio)
    assert f"<@{club.bob.id}>" in (await club.gm.does("table gm", user=club.bob.member)).public
    assert "already a GM" in await club.gm.refused("table gm", user=club.bob.member)
    await club.bob.click("Reckless", under="Boss")
    await club.bob.does("table gm", user=club.gm.member, remove=True)
    assert "Only this table's GM" in await club.gm.refused("gm undo")
    assert "not a GM here" in await club.bob.refused("table gm", user=club.ann.member, remove=True)
    await club.bob.does("gm undo")
    assert f"**Boss** <@{club.bob.id}>" in str(club.last().components)


async def test_manage_server_changes_gms_in_public_and_nothing_else(club):
    await begun(club, drones)
    boss = manager(club)
    assert "removes" in (await boss.does("table gm", user=club.gm.member, remove=True)).public
    assert "this one has none" in await boss.refused("fight end")
    await boss.does("table gm", user=club.ann.member)
    assert f"<@{club.ann.id}>" in await boss.refused("fight end")
    await club.ann.does("fight end")


async def test_once_there_is_a_gm_role_only_its_holders_claim(club):
    await club.gm.does("table gm", user=club.gm.member)
    role, boss = club.guild.create_role("Referees"), manager(club)
    other, thread = club.guild.create_text_channel("other"), await club.thread()
    await boss.does("server gm-role", role=role)
    for person in (club.ann.at(other), club.ann.at(thread), boss.at(other)):
        assert f"<@&{role.id}>" in await person.refused("drones start")
    assert f"<@&{role.id}>" in await club.ann.at(other).refused("table gm", user=club.ann.member)
    holder = club.person("holder", roles=[role])
    assert "Only this table's GM" in await holder.refused("drones start")
    await club.gm.does("drones start")
    await holder.at(other).does("drones start")
    await boss.does("server gm-role")
    await club.ann.at(thread).does("drones start")


async def test_every_house_rule_is_offered_with_a_line_on_what_it_does(club):
    await club.gm.does("table gm", user=club.gm.member)
    changes = {
        "rulings": "never",
        "radio.obstacles": "gm",
        "radio.obstacle_lasts_round": "on",
        "drones.out_at": "-5",
        "who.inact_save": "9",
        "who.unc_thresh": "3",
        "who.ranged_die": "off",
        "who.ranged_adds": "on",
    }
    offered = await club.gm.member.autocomplete(club.channel, "table rule", "name", "")
    assert {each["value"] for each in offered} >= changes.keys()
    assert all(len(each["name"]) > len(each["value"]) + 15 for each in offered)
    for name, value in changes.items():
        assert value in await club.gm.suggestions("table rule", "value", value, name=name)
        assert name in (await club.gm.does("table rule", name=name, value=value)).public
    shown = (await club.ann.slash("table show")).private.replace("−", "-")
    assert [name for name, value in changes.items() if f"{name}: {value}" not in shown] == []
    for name, value, cause in (
        ("radio.gravity", "on", "no house rule"),
        ("out_at", "-11", "from −10"),
        ("obstacles", "never", "random or gm"),
        ("who.ranged_die", "perhaps", "true or false"),
    ):
        assert cause in await club.gm.refused("table rule", name=name, value=value)


async def test_a_fight_keeps_the_house_rules_that_it_started_with(club):
    await begun(club, drones)
    await club.gm.does("table rule", name="drones.out_at", value="-2")
    await club.gm.does("gm damage", target="Boss", amount=2)
    assert not club.state().outcome
    for place, ends in ((await club.thread(), True), (club.guild.create_text_channel("other"), False)):
        gm = club.gm.at(place)
        await gm.does("drones start")
        await gm.does("drones npc", name="Boss")
        await gm.does("drones npc", name="Hero", side="heroes")
        await gm.does("fight autopilot", who="all", on=False)
        await gm.does("fight begin")
        await gm.does("gm damage", target="Boss", amount=2)
        assert bool(club.state(place).outcome) is ends


async def test_a_bare_name_that_two_games_share_is_refused(club, monkeypatch):
    await club.gm.does("table gm", user=club.gm.member)
    assert "drones.out_at" in (await club.gm.does("table rule", name="out_at", value="-3")).public
    monkeypatch.setitem(rules.HOUSE_RULES, "darts.out_at", rules.HOUSE_RULES["drones.out_at"])
    assert "drones.out_at or darts.out_at" in await club.gm.refused("table rule", name="out_at", value="-4")
    await club.gm.does("table rule", name="drones.out_at", value="-4")


async def test_a_stored_rule_that_its_game_has_dropped_is_passed_over(club):
    await club.gm.does("table gm", user=club.gm.member)
    club.sql("""UPDATE tables SET rules = '{"drones": {"out_at": -3, "spats": true}}'""")
    await club.gm.does("drones start")
    assert club.state().rules.out_at == -3


async def test_table_show_names_the_permissions_that_the_bot_lacks(club):
    assert "lack" not in (await club.gm.slash("table show")).private
    denied = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    bare = club.guild.create_text_channel("bare", overwrites=denied)
    assert "lack Attach Files" in (await club.gm.at(bare).slash("table show")).private
