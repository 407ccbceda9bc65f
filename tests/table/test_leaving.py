"""Leaving, locking, and handing over to autopilot."""

from tests.table.scenes import HOUR, begun, choices, drones, radio, waiting, who


async def test_leaving_is_free_before_begin(club):
    await radio(club)
    assert "Jake leaves" in (await club.ann.does("fight leave")).public
    assert "no character in this fight" in await club.ann.refused("fight leave")
    await club.ann.does("radio join", character="Jake")


async def test_after_begin_it_needs_the_gms_yes(club):
    await begun(club, who)
    assert (await club.ann.does("fight leave")).pings == {club.gm.id}
    assert "asked already" in await club.ann.refused("fight leave")
    assert "Only this table's GM" in await club.refusal(club.ann.click("Yes"))
    assert "keeps Jake" in (await club.gm.click("No")).public
    await club.ann.does("fight leave")
    left = await club.gm.click("Yes")
    assert (waiting(club), left.pings) == (["Bert"], {club.bob.id})
    await club.ann.does("character delete", name="Jake")


async def test_a_request_to_leave_reaches_the_gm_during_a_pause(club):
    await begun(club, who)
    await club.gm.does("gm pause")
    asked = await club.ann.does("fight leave")
    assert (asked.labels[:2], asked.pings) == (["Yes, they may leave", "No"], {club.gm.id})
    left = await club.gm.click("Yes")
    assert "Jake leaves" in left.public
    assert (waiting(club), left.pings) == ([], set())


async def test_or_48_hours_in_which_nothing_happened(club):
    await begun(club, who)
    await club.wait(40 * HOUR)
    await club.ann.click("End turn")
    await club.wait(47 * HOUR)
    assert "asks to leave" in (await club.ann.does("fight leave")).public
    await club.wait(HOUR)
    assert "Jake leaves" in (await club.ann.does("fight leave")).public


async def test_lock_stops_every_way_of_joining_until_it_is_lifted(club):
    await drones(club)
    dora = club.person("dora")
    await dora.does("drones character", name="Dora")
    offer = await dora.click("Join")
    await club.gm.does("fight lock")
    for attempt in (dora.slash("drones join", character="Dora"), *map(dora.click, ["Join", *offer.labels[:-1]])):
        assert "locked" in await club.refusal(attempt)
    assert await dora.suggestions("drones join", "character") == []
    await club.gm.does("fight lock")
    await dora.does("drones join", character="Dora")


async def test_a_player_hands_over_to_autopilot_and_takes_back(club):
    await begun(club, who)
    for name in ("Bert", "Boss", "all"):
        assert "GM" in await club.ann.refused("fight autopilot", who=name, on=True)
    assert await club.ann.suggestions("fight autopilot", "who") == ["Jake"]
    await club.ann.does("fight autopilot", who="Jake", on=True)
    assert choices(club, "Jake")[0] == ("w:dagger", "Boss", "autopilot")
    await club.ann.does("fight autopilot", who="Jake", on=False)
    await club.bob.click("End turn")
    assert waiting(club) == ["Jake"]


async def test_with_no_one_to_press_the_gm_is_asked_for_each_round(club):
    await drones(club)
    for name in ("Jake", "Bert"):
        await club.gm.does("fight autopilot", who=name, on=True)
    await club.dice(*[5] * 12)
    assert "Round 2" not in (await club.gm.click("Begin")).public
    assert "Only this table's GM" in await club.refusal(club.ann.click("Next round"))
    await club.gm.does("gm damage", target="Bert", amount=7)
    assert "Round 2" not in (await club.bob.does("fight autopilot", who="Bert", on=False)).public  # he is out cold
    assert "Round 2" in (await club.gm.click("Next round")).public
    assert "Round 3" in (await club.ann.does("fight autopilot", who="Jake", on=False)).public


async def test_all_covers_the_npcs_driving_too(club):
    await begun(club, radio)
    assert "Boss" in waiting(club)
    await club.gm.does("fight autopilot", who="all", on=True)
    assert sorted(waiting(club)) == ["Bert", "Jake"]
