"""The installed example, played through the bot. .ci/example installs it and runs these."""

import json
import re

import pytest

from bot import rules
from bot.engine import upgrades
from bot.kit import HOUR, Upgrade


async def begin(club, dice, **start):
    """Ayla (+3) and Bo meet an Orc, who has 20 hit points and a defence of 13."""
    await club.gm.does("d20 start", **start)
    for player, name in ((club.ann, "Ayla"), (club.bob, "Bo")):
        await player.does("d20 character", name=name, attack=3, skills="stealth +4")
        await player.does("d20 join", character=name)
    await club.gm.does("d20 npc", name="Orc", hp=20, defence=13)
    await club.dice(dice)
    return await club.gm.click("Begin")


def damage(club, name):
    return club.state().find(name).harm


async def test_a_blow_a_heal_a_stun_and_an_undo(club):
    opening = await begin(club, "15 5 20  10 6")  # the Orc goes first, and hits Ayla's 12 for 6
    assert damage(club, "Ayla") == 6
    assert "Strike · 55%" in opening.labels
    await club.dice(20, 8)
    await club.ann.click("Strike")
    assert damage(club, "Orc") == 8
    await club.dice("4  15 5 20")  # then a new round, in which the Orc is stunned and rolls nothing
    await club.bob.click("Heal: Ayla")
    assert (damage(club, "Ayla"), club.state().round, club.dice_left()) == (2, 2, [])
    assert not club.state().find("Orc").statuses
    await club.gm.does("gm undo")
    assert damage(club, "Ayla") == 6 and club.state().find("Orc").has("stunned")


async def test_modifiers_conditions_checks_and_rulings(club):
    await begin(club, "20 15 1")
    assert "Strike · 65%" in (await club.gm.does("gm modifier", who="Ayla", amount=2, reason="bless")).labels
    assert "Strike · 55%" in (await club.gm.does("gm condition", who="Orc", name="cover")).labels
    await club.dice(10, 3)
    await club.ann.click("Strike")
    assert damage(club, "Orc") == 3 and not club.state().find("Orc").statuses
    await club.dice(8)
    assert "✅" in (await club.bob.does("check", skill="stealth")).public
    await club.dice(8)
    await club.bob.fill("Other", What="duck behind a barrel", Skill="Stealth")
    assert club.state().rulings
    await club.dice("1  20 15 1")
    await club.gm.click("Continue")
    assert club.state().round == 2


async def test_a_hidden_fight_shows_players_no_figure_of_the_orcs(club):
    opening = await begin(club, "20 15 1", hidden=True)
    assert "Strike" in opening.labels
    await club.dice(15, 7)
    blow = await club.ann.click("Strike")
    assert not re.search(r"\d+/20|takes 7", opening.public + blow.public)


async def test_wounds_restart_the_wait_and_the_player_is_reminded(club):
    await begin(club, "15 5 20  10 2")
    await club.gm.does("fight end")
    assert (await club.wait(2 * HOUR)).pings == {club.ann.id}
    assert await club.ann.condition("Ayla") == {"damage": 0}


async def test_its_scenario_has_odds_a_form_and_a_cast(club):
    await club.gm.does("d20 start", scenario="The Cellar")
    assert re.search("[1-9][0-9]?% .*heroes", (await club.gm.slash("fight odds")).private)
    await club.ann.click("Join")
    await club.ann.fill("New character", Name="Ayla", Hp="9")
    assert club.state().find("Ayla").sheet.hp == 9
    await club.gm.does("gm damage", target="Ratling 1", amount=2)
    await club.gm.does("cast keep", who="Ratling 1")
    await club.gm.does("fight end")
    await club.gm.does("d20 start")
    await club.gm.does("cast bring", who="Ratling 1")
    assert damage(club, "Ratling 1") == 2
    assert "Only this table's GM" in await club.ann.refused("d20 npc", name="Imp")
    assert "hp" in await club.ann.refused("d20 character", name="Ghost", hp=0)


async def test_uninstalled_its_records_are_untouched_and_the_package_is_named(club):
    await club.ann.does("d20 character", name="Spare")
    await begin(club, "20 15 1")
    await club.gm.does("gm damage", target="Spare", amount=3)
    await club.gm.does("gm deadline", time="1h")
    strike, before = club.ann.button("Strike"), club.dump()
    with pytest.MonkeyPatch.context() as uninstalled:
        for registry in (rules.RULESETS, rules.PACKAGES, rules.MODULES):
            uninstalled.delitem(registry, "d20")
        await club.restart(downtime=2 * HOUR)
        await club.wait(HOUR)
        assert "fracas-d20" in await club.refusal(club.ann.press(*strike))
        for command in ("fight end", "fight status", "gm undo", "character list"):
            assert "fracas-d20" in await (club.ann if "list" in command else club.gm).refused(command), command
        assert "fracas-d20" in await club.ann.refused("character delete", name="Spare")
        for table in ("fights", "characters", "steps", "log"):
            assert club.dump()[table] == before[table]
    await club.restart()
    assert await club.ann.condition("Spare") == {"damage": 0}
    assert club.state().find("Orc")


async def test_an_upgrade_reaches_fights_characters_and_files(club, monkeypatch):
    await begin(club, "20 15 1")
    old_file = await club.ann.export("Ayla")

    def double(fighter):
        fighter["sheet"]["hp"] *= 2

    for model in (rules.RULESETS["d20"].state, rules.RULESETS["d20"].fighter):
        monkeypatch.setitem(upgrades.BY_MODEL, model, [Upgrade(fighter=double)])
    await club.gm.does("gm damage", target="Orc", amount=1)
    assert club.state().find("Orc").sheet.hp == 40
    await club.gm.does("fight end")
    new_file = await club.ann.export("Ayla")
    for name, file in (("Old", old_file), ("New", new_file)):
        await club.bob.does("character import", file=("a.json", json.dumps(file | {"name": name}).encode()))
        assert (await club.bob.export(name))["sheet"]["hp"] == 24


def test_a_scenario_that_cannot_be_played_is_left_out_with_its_cause(tmp_path, monkeypatch, caplog):
    (folder := tmp_path / "scenarios").mkdir()
    for name, field in (("good", "hp"), ("stale", "wit")):
        cast = f'cast = [{{ name = "A", sheet = {{ {field} = 3 }} }}]'
        (folder / f"{name}.toml").write_text(f'title = "{name}"\nstory = ""\nscene = []\n{cast}')
    (folder / ".DS_Store").write_bytes(b"\xff")
    monkeypatch.setattr(rules, "files", lambda _: tmp_path)
    assert list(rules.scenarios.__wrapped__("d20")) == ["good"]
    assert "stale.toml" in caplog.text and "wit" in caplog.text


async def test_its_shelf_and_its_files_need_no_code(club):
    await club.gm.does("d20 start", title="Rats")
    await club.gm.does("fight add", like="Ratling", count=2)
    await club.gm.does("gm damage", target="Ratling 2", amount=1)
    (file,) = club.files(await club.gm.slash("fight export")).items()
    await club.gm.does("fight import", file=file)
    await club.gm.does("fight end")
    await club.gm.click("Start")
    assert (damage(club, "Ratling 1"), damage(club, "Ratling 2")) == (0, 1)
