"""What an earlier release stored still opens and plays on, and its commands and buttons still work."""

import json
import shutil
import tomllib

import pytest

from bot.engine.ruleset import DAY, HOUR
from tests.promises.world import RELEASES, build, command_tree


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
async def world(club, request):
    world = build(club)
    world.release = json.loads((request.param / "release.json").read_text())
    await club.bot.close_store()
    shutil.copy(request.param / "fracas.sqlite3", club.database)
    world.restarted = await club.restart(downtime=HOUR)  # the moment at which it was recorded
    return world


def since(release):
    """Run a test on this release and on each later one."""
    folders = sorted(RELEASES.iterdir())
    later = folders[folders.index(RELEASES / release) :]
    return pytest.mark.parametrize("world", later, ids=lambda folder: folder.name, indirect=True)


async def press_old_button(club, world, ruleset, person):
    await person.slash("fight status")
    return await person.press(club.last(person.channel), world.release["buttons"][ruleset])


async def test_no_command_or_option_has_gone_or_narrowed(club, world):
    today = command_tree(club.bot)
    for command, options in world.release["commands"].items():
        for name, was in options.items():
            now = today[command][name]
            assert now["type"] == was["type"], (command, name)
            assert not now["choices"] or (was["choices"] and set(was["choices"]) <= set(now["choices"])), (
                command,
                name,
            )
        required = {name for name, option in today[command].items() if option["required"]}
        assert required <= {name for name, option in options.items() if option["required"]}, command


async def test_the_message_that_was_owed_arrives(world):
    assert "Savage" in world.restarted.public


async def test_the_radio_fight_plays_on(club, world):
    await press_old_button(club, world, "radio", world.radio.gm)
    assert club.state(world.radio.channel).phase == 2
    await world.radio.ann.click("Pistol")
    assert club.state(world.radio.channel).outcome.winner == "heroes"
    assert "Bikers 1" in (await world.radio.gm.does("radio start", scenario="Ambush")).public


async def test_the_scuffle_plays_on(club, world):
    await press_old_button(club, world, "drones", world.drones.ann)
    assert await world.drones.ann.condition("Fred") == {"vim": -2, "appearance": -2, "serious": False}


async def test_the_who_fight_plays_on(club, world):
    await press_old_button(club, world, "who", world.who.ann)
    wounds = club.state(world.who.channel).find("Artist").condition
    assert (wounds.max_op_end, wounds.curr_op_end) == (13, 13)


async def test_its_steps_can_be_undone_and_its_log_read(club, world):
    await world.drones.gm.does("gm undo")
    assert club.state(world.drones.channel).round == 1
    assert b"Fred" in club.files(await world.drones.ann.slash("fight log"))["the-drones.md"]


async def test_its_characters_go_on_healing(club, world):
    bob = world.ward.bob
    assert (await club.wait(5 * HOUR)).pings == {bob.id}
    assert (await bob.condition("Biffed"))["vim"] == -5
    await club.wait(18 * HOUR)
    assert (await bob.condition("Stabbed"))["wounds_taken"] == 1
    assert (await bob.condition("Zapped"))["max_op_end"] == 25
    await club.wait(7 * DAY)
    assert (await bob.condition("Stabbed"))["wounds_taken"] == 0
    assert "drones.out_at: −8" in (await bob.slash("table show")).private


async def test_its_exported_files_import(club, world):
    for name, exported in world.release["exports"].items():
        await club.ann.does("character import", file=("old.json", json.dumps(exported).encode()))
        assert exported["condition"].items() <= (await club.ann.condition(name)).items()


@since("0.2.0")
async def test_its_cast_draft_and_episodes_are_all_there(club, world):
    gm = world.ward.gm
    await gm.does("cast bring", who="Mercedes")
    state = club.state(gm.channel)
    assert (state.find("Baron").harm, state.find("Mercedes").armour) == (3, 6)
    assert state.setup.draft and [each.name for each in state.reserves] == ["Rats"]
    assert b"Baron" in club.files(await gm.slash("fight log", episode="Episode One"))["episode-one.md"]


@since("0.3.0")
async def test_the_fight_by_the_sheet_plays_on(club, world):
    """6 + 5 + 2 for luck meets AC 13, and 4 + 3 is 1 less for armour."""
    await press_old_button(club, world, "any", world.any.ann)
    state = club.state(world.any.channel)
    assert state.find("Salamander").harm == 6
    assert [each.name for each in state.reserves] == ["Newt 1", "Newt 2"]


@since("0.3.0")
async def test_its_saved_scenario_brings_the_recurring_foe_as_she_now_is(club, world):
    gm = world.any.gm
    await gm.does("gm damage", target="Salamander", amount=6)
    await gm.does("fight end")
    started = await gm.does("any start", scenario="Embers")
    assert "Something stirs in the forge." in started.public
    assert club.state(gm.channel).find("Salamander").harm == 6


@since("0.3.0")
async def test_its_scenario_files_import_and_start(club, world):
    await club.gm.does("table gm", user=club.gm.member)
    for number, text in enumerate(world.release["scenario files"].values()):
        written = tomllib.loads(text)
        await club.gm.does("fight import", file=("old.toml", text.encode()), name=f"Old {number}")
        await club.gm.does(f"{written['ruleset']} start", scenario=f"Old {number}")
        state = club.state()
        names = [each.name for each in (*state.pieces(), *state.reserves)]
        for wanted in (entry["name"] for entry in written["scene"] if "name" in entry):
            assert any(name.startswith(wanted) for name in names), wanted
        assert [part.name for part in state.setup.cast] == [part["name"] for part in written.get("cast", [])]
        await club.gm.does("fight end")
