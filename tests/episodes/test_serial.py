"""Copies, saving, export and import, through the real commands."""

import shutil
import tomllib

import pytest

from bot.rules import RULESETS
from tests.campaign.helpers import as_file
from tests.club import labels, text_of
from tests.episodes.helpers import EXAMPLE, edited, exported, names, scene
from tests.promises.world import RELEASES, build


def upload(text):
    return as_file(text.encode(), "episode.toml")


async def new_gm(club, channel):
    gm = club.person("another", channel)
    await gm.does("table gm", user=gm.member)
    return gm


async def test_the_villain_of_episode_one_is_written_into_episode_two(club):
    gm = club.gm
    await gm.does("radio start", scenario="Midnight on Pier Nine")
    await gm.does("radio npc", name="Vesper", wounds=10)
    await gm.does("cast keep", who="Vesper")
    await gm.does("fight autopilot", who="all", on=False)
    await gm.click("Begin")
    await gm.does("gm damage", target="Vesper", amount=3)

    writer = gm.at(await club.thread())
    await writer.does("radio start", title="Episode Two", draft=True)
    await writer.does("cast bring", who="Vesper")
    await writer.does("fight add", like="Thug", count=2, round=2)
    file, said = await exported(writer)
    vesper, *_ = tomllib.loads(file)["scene"]
    assert (vesper["recurring"], vesper["wounds"], "set" in vesper) == (True, 10, False)
    assert "Vesper" in said

    await gm.does("fight import", file=upload(file))
    other = gm.at(await club.thread("too soon"))
    assert "Vesper stays out" in (await other.does("radio start", scenario="Episode Two")).private
    assert names(club.state(other.channel)) == []

    await gm.does("gm damage", target="Vesper", amount=2)
    await gm.does("fight end")
    await gm.does("fight import", file=upload(file))
    await gm.click("Start")
    assert club.state().find("Vesper").harm == 5
    assert [(each.name, each.round) for each in club.state().reserves] == [("Thug 1", 2), ("Thug 2", 2)]

    abroad = await new_gm(club, club.env.create_guild("Abroad").create_text_channel("table"))
    await abroad.does("fight import", file=upload(file))
    assert not (await abroad.click("Start as draft")).public
    assert club.state(abroad.channel).find("Vesper").harm == 0
    assert (await exported(abroad))[0] == file

    await gm.does("gm set", target="Vesper", field="dead", value="true")
    await gm.does("fight end")
    assert "dead" in (await gm.does("radio start", scenario="Episode Two")).private
    assert names(club.state()) == []


async def test_the_manuals_file_plays_and_a_replacement_can_be_undone(club):
    gm = club.gm
    await gm.does("table gm", user=gm.member)
    assert "Only this table's GM" in await club.ann.refused("fight import", file=upload(EXAMPLE))
    assert "Entry 2 of scene" in await gm.refused("fight import", file=upload(edited("wounds = 10", "wounds = 0")))
    shown = await gm.does("fight import", file=upload(EXAMPLE))
    assert shown.labels == ["Start", "Start as draft"]
    assert all(
        name in shown.private for name in ("Dot", "Bentley", "Madame Vesper", "round 2: Thug 1, Thug 2 and Thug 3")
    )
    stored = club.sql("SELECT * FROM scenarios")
    await gm.does("fight import", file=upload(edited("wounds = 10", "wounds = 20")))
    await gm.click("Put it back")
    assert club.sql("SELECT * FROM scenarios") == stored

    assert "Thug" not in (await gm.click("Start")).public
    await club.ann.click("Join")
    await club.ann.click("Dot")
    await gm.does("gm set", target="Madame Vesper", field="full_wounds", value="99")
    await gm.does("gm condition", who="Madame Vesper", name="stunned", turns=5)
    await gm.click("Begin")
    state = club.state()
    assert (state.find("Bentley").armour, state.find("Bentley").driver) == (7, state.find("Dot").id)
    assert state.setup.hidden


async def test_a_shipped_scenario_is_a_template_that_needs_a_name_of_its_own(club):
    gm = club.gm
    await gm.does("table gm", user=gm.member)
    assert "Boat Race Night" in await gm.suggestions("fight export", "scenario", "boat")
    file, _ = await exported(gm, scenario="boat race")
    assert "with name" in await gm.refused("fight import", file=upload(file))
    await gm.does("fight import", file=upload(file), name="Our Boat Race")
    assert (await exported(gm, scenario="Our Boat Race"))[0] == file


async def test_a_files_text_stays_text(club):
    await club.gm.does("table gm", user=club.gm.member)
    text = f"@everyone <@{club.ann.id}> **x"
    file = edited("The bridge is up", f"\\u0002{text}\\u0003\\n# {text}").replace("Vesper Rides Again", f"../{text}")
    await club.gm.does("fight import", file=upload(file))
    started = await club.gm.click("Start")
    assert started.public.count(text) >= 3
    assert not started.pings
    assert "\n# " not in club.last().components[0].get("content", "")
    (name,) = club.files(await club.gm.slash("fight export"))
    assert "/" not in name


async def test_a_large_file_goes_to_a_worker_and_comes_back_the_same(club):
    gm = club.gm
    await gm.does("table gm", user=gm.member)
    entries = [f'command = "add", like = "Soldier", name = "No {n}", round = {n % 2 + 2}' for n in range(40)]
    await gm.does("fight import", file=upload(scene("who", 'command = "add", like = "Cyborg", count = 40', *entries)))
    await gm.click("Start")
    assert (len(club.state().fighters), len(club.state().reserves)) == (40, 40)
    assert (await exported(gm))[0] == (await exported(gm, scenario="Trial"))[0]
    crowds = [f'command = "squad", name = "S{n}", class = "car", count = 20, crew = 2, round = 2' for n in range(40)]
    assert "more than a scenario can hold" in await gm.refused("fight import", file=upload(scene("radio", *crowds)))


async def test_a_files_dice_are_rolled_at_each_start(club):
    gm = club.gm
    await gm.does("table gm", user=gm.member)
    await gm.does("fight import", file=upload(scene("any", 'command = "npc", name = "Orc", hp = "2d8", count = 2')))
    for dice in ([3, 16], [9, 2]):
        await club.dice(*dice)
        await gm.does("any start", scenario="Trial")
        assert [each.sheet.hp for each in club.state().fighters.values()] == dice
        await gm.does("fight end")


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_a_fight_from_nothing_with_one_typed_command(club, ruleset):
    foe = next(iter(RULESETS[ruleset].shelf))
    await club.gm.does(f"{ruleset} start")
    await club.ann.click("Join")
    await club.ann.click(next(label for label in (await club.ann.click("Join")).labels if "ready-made" in label))
    assert "Only this table's GM" in await club.refusal(club.ann.click("Add"))
    added = await club.gm.fill("Add", Like=foe, Count="2")
    assert names(club.state())[1:] == [f"{foe} 1", f"{foe} 2"]
    (answer,) = [message for message in added.messages if message.is_ephemeral]
    assert club.gm.button("Begin")[0] is answer
    assert "Round 1" in (await club.gm.click("Begin")).public
    assert len(club.boards()) == 1


async def test_begin_follows_an_override_and_a_draft_has_add(club):
    gm = club.gm
    await gm.does("who start", draft=True)
    await gm.fill("Add", Like="Soldier")
    await gm.click("Reveal")
    for command, options in (
        ("gm set", {"target": "Soldier", "field": "dex", "value": "3"}),
        ("gm condition", {"who": "Soldier", "name": "cover"}),
        ("gm reserve", {"who": "Soldier"}),
    ):
        (answer,) = [each for each in (await gm.does(command, **options)).messages if each.is_ephemeral]
        assert labels(answer) == ["Begin"]
        assert "Soldier" in text_of(answer)


async def test_a_part_is_never_taken_for_another_with_a_like_name(club):
    gm = club.gm
    await gm.does("table gm", user=gm.member)
    await gm.does("fight import", file=upload(EXAMPLE))
    await gm.click("Start")
    await club.ann.click("Join")
    await club.ann.click("Dot")
    await gm.does("fight add", like="Dot")
    assert "a player's character" in await gm.refused("fight save", name="Two", parts="Dot")
    assert "in reserve" in await gm.refused("fight save", name="Two", parts="Thug 2")


async def test_like_looks_in_the_fight_then_the_cast_then_on_the_shelf(club):
    gm = club.gm

    async def wounds_of_copy(like, **options):
        await gm.does("fight add", like=like, **options)
        copy = [*club.state().fighters.values()][-1]
        assert (copy.harm, copy.kept, copy.statuses) == (0, 0, ())
        return copy.name, copy.sheet.wounds

    await gm.does("radio start")
    assert await wounds_of_copy("thug") == ("Thug", RULESETS["radio"].shelf["Thug"]["wounds"])
    await gm.does("gm set", target="Thug", field="full_wounds", value="20")
    await gm.does("gm damage", target="Thug", amount=4)
    await gm.does("gm condition", who="Thug", name="cover")
    await gm.does("cast keep", who="Thug")
    assert await wounds_of_copy("Thug") == ("Thug 2", 20)
    await gm.does("fight end")

    await gm.does("radio start")
    await gm.does("fight add", like="Tourer", side="The Law")
    assert await wounds_of_copy("Thug", name="Sergeant", vehicle="Tourer") == ("Sergeant", 20)
    assert club.state().find("Sergeant").side == "The Law"
    await gm.does("radio npc", name="Thug", wounds=30)
    assert await wounds_of_copy("Thug", count=2) == ("Thug 2", 30)
    assert "Did you mean Gunman" in await gm.refused("fight add", like="Gunmen")
    assert "at most 40" in await gm.refused("fight add", like="Gunman", count=40)
    await gm.does("fight add", like="Saloons")
    await gm.does("fight add", like="Saloons")
    assert len(club.state().squads) == 2
    assert "Saloons 1" not in await gm.suggestions("fight add", "like")
    assert not (await gm.does("fight add", like="Dockers", round=3)).public
    await gm.does("gm undo")
    assert not club.state().reserves


async def test_like_takes_the_gms_own_numbered_npcs_before_the_shelfs(club):
    await club.gm.does("any start")
    await club.gm.does("any npc", name="Goblin", hp="77", count=2)
    await club.gm.does("fight add", like="Goblin")
    assert club.state().find("Goblin 3").sheet.hp == 77
    await club.gm.fill("Add", Like="Goblin (shelf)")
    assert club.state().find("Goblin 4").sheet.hp < 77


async def test_save_takes_a_story_parts_and_the_cast_as_recurring(club):
    gm = club.gm
    await gm.does("drones start")
    await gm.does("drones npc", name="Bertie", vim=2, weapon="umbrella")
    await gm.does("drones npc", name="Agatha", vim=5)
    await gm.does("cast keep", who="Agatha")
    await gm.does("gm damage", target="Agatha", amount=2)
    assert "Did you mean Bertie" in await gm.refused("fight save", name="Tea", parts="Bertye")
    assert "1,500" in await gm.refused("fight save", name="Tea", story="x" * 1501)
    assert "Recurring: Agatha" in (await gm.does("fight save", name="Tea", story="Four.", parts="bertie")).private
    assert "Recurring" not in (await gm.does("fight save", name="Copy", recurring=False)).private
    await gm.does("gm damage", target="Agatha", amount=1)
    await gm.does("fight end")

    await gm.does("drones start", scenario="Copy")
    assert (club.state().find("Agatha").condition.vim, club.state().find("Agatha").kept) == (3, 0)
    await gm.does("fight end")
    assert "Four." in (await gm.does("drones start", scenario="Tea")).public
    assert (names(club.state()), club.state().find("Agatha").condition.vim) == (["Agatha"], 2)
    await club.ann.click("Join")
    await club.ann.click("Bertie")
    bertie = club.state().find("Bertie")
    assert (bertie.sheet.vim, bertie.weapon, bertie.side) == (2, "umbrella", "heroes")
    assert "leaves out Bertie" in (await exported(gm))[1]


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
async def test_what_earlier_releases_stored_exports(club, release):
    world = build(club)
    await club.bot.close_store()
    shutil.copy(release / "fracas.sqlite3", club.database)
    await club.restart()
    gm = world.radio.gm
    file, said = await exported(gm, scenario="Ambush")
    assert "Bikers" in [entry.get("name") for entry in tomllib.loads(file)["scene"]]
    assert "cannot hold" not in said
    await gm.does("fight import", file=upload(file))
    assert (await exported(gm, scenario="Ambush"))[0] == file
    if release.name != "0.1.0":  # which had no drafts
        draft, _ = await exported(world.ward.gm)
        assert "Rats" in [entry.get("name") for entry in tomllib.loads(draft)["scene"] if "round" in entry]


async def test_recurring_vehicles_squads_and_reserves_come_as_they_are_or_stay_out(club):
    gm = club.gm
    await gm.does("radio start")
    await gm.does("fight add", like="Tourer", side="villains")
    await gm.does("fight add", like="Gunman", vehicle="Tourer")
    await gm.does("fight add", like="Saloons")
    await gm.does("fight add", like="Marksman")
    await gm.does("cast keep", who="Tourer, Gunman, Saloons, Marksman")
    await gm.does("gm reserve", who="Marksman", round=3)
    await gm.does("fight save", name="Return")
    await gm.does("gm set", target="Tourer", field="armour", value="4")
    await gm.does("gm set", target="Saloons 2", field="armour", value="6")
    await gm.does("fight end")
    await gm.does("gm damage", target="Marksman", amount=2)

    await gm.does("radio start", scenario="Return")
    state = club.state()
    assert (state.find("Tourer").armour, state.find("Tourer").driver) == (4, state.find("Gunman").id)
    assert state.find("Saloons 2").armour == 6
    await gm.does("cast bring", who="Marksman")
    assert club.state().find("Marksman").harm == 2
    await gm.does("fight end")

    for name in ("Marksman", "Gunman"):
        await gm.does("gm set", target=name, field="dead", value="true")
    said = (await gm.does("radio start", scenario="Return")).private
    assert "Marksman stays out" in said and "Gunman stays out" in said
    assert (club.state().reserves, club.state().find("Tourer").driver) == ([], 0)
