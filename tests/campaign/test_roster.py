"""Listing, showing, editing and deleting characters."""

import pytest

from tests.campaign.helpers import claim, clubbed, elsewhere, scuffle, wounds


async def test_the_list_has_ones_own_in_this_server(club):
    assert "You have no characters" in (await club.ann.slash("character list")).private
    await clubbed(club, club.ann, "Jake", 3)
    await club.bob.does("who character", name="Leela")
    await elsewhere(club, club.ann)[0].does("drones character", name="Pongo")
    (line,) = (await club.ann.slash("character list")).private.splitlines()
    assert "Jake" in line
    assert line.endswith("5/8 · radio")


async def test_anyone_can_see_a_sheet_and_two_jakes_are_told_apart(club):
    await club.ann.does("radio character", name="Jake", wounds=5)
    await club.bob.does("radio character", name="jake", wounds=9)
    assert "9/9" in (await club.bob.slash("character show", name="Jake")).private
    first, _ = await club.gm.suggestions("character show", "name")
    assert "5/5" in (await club.gm.slash("character show", name=first)).private

    await club.ann.does("who character", name="Leela", dex="12")
    assert "8 AP" in (await club.bob.slash("character show", name="lee")).private
    assert "Did you mean Leela?" in await club.bob.refused("character show", name="Leila")


async def test_an_edit_is_announced_and_keeps_the_wounds_and_all_that_is_not_given(club):
    await claim(club.gm)
    for ruleset, edit, after in (
        ("radio", {"wounds": 10}, {"wounds_taken": 3}),
        ("drones", {"vim": 4}, {"vim": 1, "appearance": -3}),
        ("who", {"end": "12"}, {"max_op_end": 21, "curr_op_end": 21}),
    ):
        await club.ann.does(f"{ruleset} character", name=ruleset)
        await club.gm.does("gm damage", target=ruleset, amount=3)
        edited = await club.ann.does(f"{ruleset} character", name=ruleset.upper(), **edit)
        assert f"{ruleset}'s sheet has changed" in edited.public
        assert (await club.ann.condition(ruleset)).items() >= after.items()
    assert "no room for the wounds" in await club.ann.refused("radio character", name="radio", wounds=2)

    await club.ann.does("radio character", name="Jake", wounds=7, weapons="pistol +3")
    before = (await club.ann.export("Jake"))["sheet"]
    await club.ann.does("radio character", name="Jake", drive=2)
    assert (await club.ann.export("Jake"))["sheet"] == before | {"drive": 2}


async def after_a_turn(club):
    await scuffle(club, club.ann, "Pongo")
    await club.gm.does("fight autopilot", who="Oates", on=False)
    await club.gm.does("gm skip")
    assert not any(each.harm for each in club.state().fighters.values())


async def test_an_edit_mid_fight_takes_effect_after_it_with_the_fights_wounds(club):
    await after_a_turn(club)
    assert "/fight leave" in await club.ann.refused("character delete", name="Pongo")
    assert await club.ann.suggestions("character delete", "name") == []
    assert "keeps the old one" in (await club.ann.does("drones character", name="Pongo", vim=5)).public
    assert club.state().find("Pongo").sheet.vim == 0
    await club.gm.does("gm damage", target="Pongo", amount=2)
    await club.gm.does("fight end")
    assert (await club.ann.condition("Pongo"))["vim"] == 3


async def test_an_edit_mid_fight_cannot_shed_the_wounds_that_follow(club):
    await after_a_turn(club)
    await club.ann.does("drones character", name="Pongo", vim=-9)
    await club.gm.does("gm damage", target="Pongo", amount=5)
    assert "Pongo keeps the old sheet" in (await club.gm.does("fight end")).public
    pongo = await club.ann.export("Pongo")
    assert pongo["sheet"]["vim"] - pongo["condition"]["vim"] == 5


@pytest.mark.parametrize(("end", "damage", "left"), [("30", 25, -5), ("2", 6, 14)])
async def test_an_edit_mid_fight_does_not_decide_a_death(club, end, damage, left):
    await club.gm.does("who start")
    await club.ann.does("who character", name="Adric", dex="30")
    await club.ann.does("who join", character="Adric")
    await club.gm.does("who npc", name="Guard", dex="1")
    await club.gm.does("fight autopilot", who="Guard", on=False)
    await club.gm.does("fight begin")
    await club.gm.does("gm skip")
    await club.ann.does("who character", name="Adric", end=end)
    await club.gm.does("gm damage", target="Adric", amount=damage)
    await club.gm.slash("fight end")
    assert (await club.ann.condition("Adric"))["max_op_end"] == left


async def test_only_the_owner_deletes_and_the_keepsake_brings_them_back(club):
    await clubbed(club, club.ann, "Jake", 3)
    assert "no character of yours" in await club.gm.refused("character delete", name="Jake")
    (keepsake,) = club.files(await club.ann.does("character delete", name="Jake")).items()
    assert club.sql("SELECT * FROM characters") == []
    await club.ann.does("character import", file=keepsake)
    assert await wounds(club.ann, "Jake") == 3
