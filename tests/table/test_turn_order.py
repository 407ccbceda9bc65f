"""Whose turn it is, after people drop, leave and arrive."""

import pytest

from tests.table.scenes import HOUR, SCENES, begun, choices, radio, waiting, who


async def three(club):
    """Jake, Bert, Cleo, and then Boss, who never acts."""
    await who(club)
    cleo = club.person("cleo")
    await cleo.does("who character", name="Cleo")
    await cleo.does("who join", character="Cleo")
    await club.gm.click("Begin")
    await club.ann.click("End turn")
    return cleo


async def test_when_one_drops_on_their_own_turn_the_next_acts(club):
    cleo = await three(club)
    blow = await club.gm.does("gm damage", target="Bert", amount=30)
    assert waiting(club) == ["Cleo"]
    assert blow.pings == {cleo.id}


async def test_removing_the_last_on_their_turn_opens_the_next_round_with_the_first(club):
    await three(club)
    await club.bob.click("End turn")
    assert "Round 2" in (await club.gm.does("gm remove", who="Cleo")).public
    assert waiting(club) == ["Jake"]


async def test_a_latecomer_changes_no_turn_ping_or_deadline_and_acts_from_the_next_round(club):
    await begun(club, who)
    await club.gm.does("gm deadline", time="10h")
    await club.ann.click("End turn")
    due, button, dora = club.sql("SELECT due_at FROM fights"), club.bob.button("End turn"), club.person("dora")
    await club.wait(HOUR)
    await dora.does("who character", name="Dora", dex="30")
    joined = await dora.does("who join", character="Dora")
    assert (waiting(club), joined.pings) == (["Bert"], set())
    assert club.sql("SELECT due_at FROM fights") == due
    assert "Round 2" in (await club.bob.press(*button)).public
    assert waiting(club) == ["Dora"]


@pytest.mark.parametrize("ruleset", ["radio", "drones"])
async def test_a_latecomer_is_not_asked_for_this_rounds_secret_choice(club, ruleset):
    await begun(club, SCENES[ruleset])
    asked, dora = waiting(club), club.person("dora")
    await dora.does(f"{ruleset} character", name="Dora")
    if ruleset == "radio":
        await club.gm.does("radio vehicle", name="Bus", **{"class": "huge"})
    assert not (await dora.does(f"{ruleset} join", character="Dora")).pings
    assert waiting(club) == asked
    while club.state().round == 1:
        await club.gm.does("gm skip")
    assert "Dora" in waiting(club)


@pytest.mark.parametrize("ruleset", SCENES)
async def test_removing_the_last_npc_or_every_player_ends_the_fight(club, ruleset):
    await begun(club, SCENES[ruleset])
    assert "Victory to the heroes" in (await club.gm.does("gm remove", who="Boss")).public
    await club.gm.does("gm undo")
    await club.gm.does("gm pause")
    for name in ("Boss", "Jake", "Bert"):
        await club.gm.does("gm remove", who=name)
    assert "a draw" in (await club.gm.does("gm resume")).public
    assert club.sql("SELECT fight_id FROM characters") == [(None,), (None,)]


async def test_removing_the_last_undecided_driver_reveals_the_rest(club):
    await begun(club, radio)
    await club.ann.click("Reckless", under="Jake")
    await club.gm.click("Standard", under="Boss")
    await club.gm.does("gm remove", who="Bert")
    assert choices(club, "Jake") == [("reckless", "", "player")]


async def test_only_those_who_must_act_are_pinged_and_never_the_presser(club):
    ann, bob, gm = club.ann, club.bob, club.gm
    opening = await begun(club, radio, "6 5 1  6  15 15 15  10 10 10  2  2  15 15 15  10 10 10  2  6 5 1")
    assert opening.pings == {ann.id, bob.id}
    assert not (await ann.slash("fight status")).pings
    assert not (await bob.click("Standard", under="Bert")).posts
    await gm.click("Standard", under="Boss")
    assert not (await ann.click("Standard", under="Jake")).pings  # Jake is first
    assert (await ann.click("Pistol")).pings == {bob.id}
    assert (await bob.click("Pass")).pings == {ann.id}
    answered = await gm.click("Pass")
    assert "The GM answers for Jake" in answered.public
    assert answered.pings == {bob.id}
    assert (await bob.click("Pass")).pings == {ann.id, gm.id}
