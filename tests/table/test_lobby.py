"""Starting, Join and Begin, ready-made characters, and saved scenarios."""

import pytest

from bot.rules import RULESETS, scenarios
from tests.table.scenes import SCENES, begun, drones, radio, who


def first_scenario(ruleset):
    title, scenario = next(iter(scenarios(ruleset).items()))
    return title, [part.name for part in scenario.cast]


def players(club):
    return [fighter.name for fighter in club.state().fighters.values() if fighter.character]


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_from_a_scenario_to_the_first_round_by_buttons_alone(club, ruleset):
    title, (lead, *rest) = first_scenario(ruleset)
    assert title in await club.gm.suggestions(f"{ruleset} start", "scenario")
    assert (await club.gm.does(f"{ruleset} start", scenario=title.upper())).labels == [
        "Join",
        "Begin",
        "Add",
        "GM",
        "?",
    ]
    for player in (club.ann, club.bob):
        assert f"{lead} · ready-made" in (await player.click("Join")).labels
    await club.ann.click(lead)
    assert "just been taken" in await club.refusal(club.bob.click(lead))
    assert "Round 1" in (await club.gm.click("Begin")).public
    assert [each.name for each in club.state().fighters.values() if each.understudy] == rest
    await club.gm.slash("fight end")
    assert lead in (await club.ann.slash("character list")).private


async def test_a_latecomer_takes_over_an_understudy_and_undo_unmakes_the_character(club):
    title, (lead, second, *_) = first_scenario("drones")
    await club.gm.does("drones start", scenario=title)
    await club.ann.click("Join")
    await club.ann.click(lead)
    await club.gm.click("Begin")
    await club.gm.does("gm damage", target=second, amount=1)
    for _ in range(2):
        await club.bob.slash("fight status")
        await club.bob.click("Join")
        assert f"{second} has a player now" in (await club.bob.click(second)).public
        exported = await club.bob.export(second)
        assert exported["condition"]["vim"] == exported["sheet"]["vim"] - 1
        await club.gm.does("gm undo")
        assert "no characters" in (await club.bob.slash("character list")).private


async def test_a_latecomer_who_kept_the_part_from_another_day_takes_it_over(club):
    title, (lead, second, *_) = first_scenario("drones")
    await club.bob.does("drones character", name=second, vim=9)
    await club.gm.does("drones start", scenario=title)
    await club.ann.click("Join")
    await club.ann.click(lead)
    await club.gm.click("Begin")
    assert await club.bob.suggestions("drones join", "character") == [second]
    await club.bob.does("drones join", character=second)
    assert players(club) == [lead, second]
    assert (await club.bob.condition(second))["vim"] == 9


async def test_a_part_whose_name_the_player_has_used_is_numbered_and_given_once(club):
    title, (lead, *_) = first_scenario("drones")
    await club.ann.does("who character", name=lead)
    await club.gm.does("drones start", scenario=title)
    await club.ann.click("Join")
    button = club.ann.button(lead)
    await club.ann.press(*button)
    assert "just been taken" in await club.refusal(club.ann.press(*button))
    await club.gm.click("Begin")
    assert [each.name for each in club.state().fighters.values() if each.name.startswith(lead)] == [f"{lead} 2"]


async def test_join_offers_a_seat_and_only_characters_who_can_come(club):
    await radio(club)
    await club.ann.does("radio character", name="Jill")
    await club.ann.does("radio character", name="Ghost")
    await club.ann.does("drones character", name="Pongo")
    await club.gm.does("gm set", target="Ghost", field="dead", value="true")
    offered = (await club.ann.click("Join")).labels
    assert [label for label in offered if "ready-made" not in label] == ["Jill", "New character"]
    await club.ann.select("Van: passenger (heroes)")
    assert "Jill boards Van as passenger" in (await club.ann.click("Jill")).public
    await club.bob.does("radio character", name="boss")
    for player, name, cause in (
        (club.ann, "Ghost", "is dead"),
        (club.ann, "Pongo", "a drones character"),
        (club.ann, "Jill", "already in this fight"),
        (club.bob, "boss", "already has one called"),
    ):
        assert cause in await player.refused("radio join", character=name)


@pytest.mark.parametrize("ruleset", SCENES)
async def test_a_saved_set_up_comes_back_as_it_was_at_begin_without_the_players(club, ruleset):
    await SCENES[ruleset](club, hidden=True)
    boss = club.state().find("Boss")
    await club.gm.click("Begin")
    await club.gm.does("gm damage", target="Boss", amount=50)
    await club.gm.does("fight save", name="Ambush")
    rival = club.person("rival", club.guild.create_text_channel("other"))
    await rival.does(f"{ruleset} start", scenario="amb")
    state = club.state(rival.channel)
    assert list(state.fighters.values()) == [boss]
    assert (state.setup.title, state.setup.hidden, state.begun) == ("Ambush", True, False)
    await club.ann.at(rival.channel).does(f"{ruleset} character", name="Jill")
    await club.ann.at(rival.channel).does(f"{ruleset} join", character="Jill")
    assert "Round 1" in (await rival.click("Begin")).public


async def test_saved_scenarios_have_a_keeper_a_server_and_a_limit(club):
    await club.gm.does("table gm", user=club.gm.member)
    assert "no fight here" in await club.gm.refused("fight save", name="Ambush")
    await drones(club)
    await club.gm.does("fight save", name="Ambush")
    assert "Replaced" in (await club.gm.slash("fight save", name="AMBUSH")).private
    assert "comes with the bot" in await club.gm.refused("fight save", name=first_scenario("drones")[0])
    rival = club.person("rival", club.guild.create_text_channel("other"))
    assert "no who scenario" in await rival.refused("who start", scenario="Ambush")
    await rival.does("who start")
    for delete in (True, False):
        assert "Another table's GM" in await rival.refused("fight save", name="Ambush", delete=delete)
    outsider = club.person("outsider", club.env.create_guild("Other").create_text_channel("table"))
    assert "no drones scenario" in await outsider.refused("drones start", scenario="Ambush")
    for number in range(49):
        await club.gm.slash("fight save", name=f"Scene {number}")
    assert "50 saved scenarios" in await club.gm.refused("fight save", name="One more")
    await club.gm.does("fight save", name="ambush", delete=True)
    await club.gm.does("fight save", name="One more")


async def test_a_command_at_the_wrong_moment_names_the_cause(club):
    gm, ann = club.gm, club.ann
    await gm.does("table gm", user=gm.member)
    for command in ("fight begin", "fight end", "fight status", "fight lock", "fight leave", "gm pause", "gm skip"):
        assert "No fight is running here" in await gm.refused(command)
    assert "200" in await gm.refused("who start", title="x" * 201)
    await gm.does("who start")
    assert "already running" in await gm.refused("radio start")
    assert "two sides" in await gm.refused("fight begin")
    assert "uses the who rules" in await gm.refused("drones npc", name="Boss")
    assert "32" in await gm.refused("who npc", name="x" * 33)
    await gm.does("who npc", name="Guard", count=40)
    assert "at most 40" in await gm.refused("who npc", name="Boss")
    for person, command, options in ((gm, "gm pause", {}), (ann, "fight act", {"description": "Run"})):
        assert "not begun" in await person.refused(command, **options)
    await gm.does("fight end")

    await begun(club, who)
    assert "already begun" in await gm.refused("fight begin")
    assert "waiting for Jake" in await club.bob.refused("fight act", description="Run")
    await gm.does("gm pause")
    for person, command, options in (
        (gm, "gm pause", {}),
        (gm, "gm skip", {}),
        (ann, "fight act", {"description": "Run"}),
    ):
        assert "/gm resume" in await person.refused(command, **options)
    assert await gm.suggestions("gm skip", "who") == []


async def test_a_wounded_part_shows_its_wounds_and_never_passes_them_on_unasked(club):
    title, (lead, second, *_) = first_scenario("drones")
    await club.bob.does("drones character", name=second, vim=9)
    await club.gm.does("drones start", scenario=title)
    await club.gm.does("fight autopilot", who="all", on=False)
    await club.gm.click("Begin")
    await club.gm.does("gm damage", target=second, amount=2)
    part = club.state().find(second)
    offer = await club.bob.click("Join")
    assert {second, f"{second} · ready-made"} <= set(offer.labels)
    assert f"Vim {part.condition.vim} (usually {part.sheet.vim})".replace("-", "−") in offer.private
    await club.bob.click(second)
    assert (await club.bob.condition(second))["vim"] == 9
    assert club.state().find(f"{second} 2").condition == part.condition

    await club.ann.does("drones character", name=lead, vim=9)
    await club.gm.does("gm damage", target=f"{lead} #{club.sql('SELECT max(id) FROM characters')[0][0]}", amount=1)
    await club.ann.does("drones join", character=lead)
    assert (await club.ann.condition(lead))["vim"] == 8


async def test_join_keeps_a_hidden_fights_parts_hidden(club):
    title, (lead, *_) = first_scenario("drones")
    await club.gm.does("drones start", scenario=title, hidden=True, autopilot=False)
    await club.gm.click("Begin")
    offer = (await club.ann.click("Join")).private
    await club.gm.does("gm set", target=lead, field="full_vim", value="9")
    assert lead in offer and (await club.ann.click("Join")).private == offer


async def test_a_replaced_scenario_can_be_put_back_and_a_saved_deadline_is_announced(club):
    await drones(club)
    await club.gm.does("gm deadline", time="12h")
    await club.gm.does("fight save", name="Ambush")
    saved = club.sql("SELECT * FROM scenarios")
    await club.gm.does("drones npc", name="Aunt")
    for options in ({"name": "AMBUSH"}, {"name": "Ambush", "delete": True}):
        assert "held Boss" in (await club.gm.does("fight save", **options)).private
        assert not (await club.gm.click("Put it back")).public
        assert club.sql("SELECT * FROM scenarios") == saved
    await club.gm.does("fight end")
    assert "deadline of 12 hours" in (await club.gm.does("drones start", scenario="Ambush")).public


async def test_a_thread_where_the_table_has_played_stays_the_tables(club):
    await club.gm.does("table gm", user=club.gm.member)
    thread = await club.thread()
    await club.gm.at(thread).does("drones start")
    await club.gm.at(thread).does("fight end")
    assert "Only this table's GM" in await club.ann.at(thread).refused("who start")
    await club.ann.at(await club.thread("new")).does("who start")
