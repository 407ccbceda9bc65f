import pytest

from tests.rules.road import afoot, begin, cast, drive, hurt, offers, order, passes, places, vehicle
from tests.rules.script import piece, roll


async def test_the_car_chase(club):
    mina = club.ann
    await club.gm.does("radio start")
    await vehicle(mina, "Roadster")
    await mina.does("radio character", name="Mina Quill", drive=3)
    await mina.does("radio join", character="Mina")
    await vehicle(club.gm, "Saloon", side="villains")
    await club.gm.does("radio npc", name="Crake", vehicle="Saloon", weapons="pistol")
    await club.gm.does("radio chase", quarry="heroes")

    async def set_off(dice):
        await mina.click("Reckless", under="Mina Quill")
        return await roll(club, dice, club.gm.click("Standard", under="Crake"))

    opening = await begin(club, "4 2")
    assert opening.labels[:2] == ["Standard · 1 place · 72%", "Reckless · 2 places · 55%"]
    assert "Escape" not in offers(opening)
    shown = await set_off("5  11 10  8 13")
    assert (places(club, "Roadster", "Saloon"), offers(shown)) == ([5, 1], ["Other", "Pass"])
    assert "‧ ‧ ‧ ‧ 🟦" in shown.public
    await roll(club, "14 2  7 3 15  9", mina.click("Pass"))
    assert (places(club, "Roadster", "Saloon"), piece(club, "Roadster").armour) == ([5, 2], 6)
    await roll(club, "12  3 6", mina.click("Pass"))
    await set_off("1  6 4 16  10  13")
    assert places(club, "Roadster", "Saloon") == [7, 2]
    await roll(club, "12 13", mina.click("Pass"))
    assert (club.state().outcome.winner, club.state().outcome.away) == ("heroes", ["heroes"])
    assert (piece(club, "Roadster").armour, hurt(club, "Mina")) == (6, [(0, 0)])


async def test_a_runner_who_falls_is_caught_and_one_action_phase_ends_the_round(club):
    await afoot(club, (club.ann, "Vera", {"weapons": "knife +3", "skills": "run +4"}))
    await club.gm.does("radio npc", name="Rex", weapons="pistol")
    await club.gm.does("radio chase", quarry="heroes", lead=2)
    await begin(club)
    await club.ann.click("Standard", under="Vera")
    shown = await roll(club, "6  7 6  12", club.gm.click("Reckless", under="Rex"))
    assert (places(club, "Vera", "Rex"), hurt(club, "Vera")) == ([-1, 2], [(1, 0)])
    assert offers(shown) == ["Other", "Pass"]  # the knife does not reach, and a runner has no cover, flight or aid
    await passes(club, 1)
    again = await roll(club, "15 1  6 1", club.gm.click("Pistol"))  # +2, −3 reckless and −2 for three places
    assert (hurt(club, "Vera"), club.state().chase, club.state().round) == ([(1 + 3, 1)], None, 2)
    assert offers(again)[:3] == ["Knife", "Take cover", "Flee"]


async def test_a_chase_called_in_a_round_starts_with_the_next_and_leaves_those_on_foot_behind(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.gm.does("table rule", name="radio.chase_escape", value="4")
    await cast(club)
    await club.gm.does("radio npc", name="Mo")
    await begin(club, "6 2 1")
    await club.gm.does("radio chase", quarry="villains")
    await drive(club)
    await passes(club, 3, "15 15  10 10")
    await passes(club, 3, "6 1")
    assert (order(club), places(club, "Car", "Van")) == (["Jake", "Rex"], [0, 3])
    await drive(club, "6  2 1  15")
    assert club.state().outcome.winner == "villains"


async def test_a_boarder_counts_at_the_vehicles_place_and_so_catches_it(club):
    await cast(club, "Ada")
    await club.gm.does("radio chase", quarry="villains", lead=1)
    await begin(club, "5 6 1")
    await drive(club)
    await roll(club, "12", club.bob.click("Leap"))
    await passes(club, 2, "2 1  15  10")
    assert places(club, "Car", "Van") == [1, 3]
    await passes(club, 3, "5 6 1")
    assert club.state().chase is None


@pytest.mark.parametrize(("lead", "paces"), [(1, "SSR"), (2, "RSR"), (5, "RSS")])
async def test_autopilot_is_reckless_unless_it_can_shoot_or_one_place_would_settle_it(club, lead, paces):
    await afoot(club, (club.ann, "Vera", {}))
    for name, weapons, side in [("Rex", "club", "villains"), ("Mo", "rifle", "villains"), ("Pal", "sword", "heroes")]:
        await club.gm.does("radio npc", name=name, weapons=weapons, side=side)
    await club.gm.does("fight autopilot", who="all", on=True)
    await club.gm.does("radio chase", quarry="heroes", lead=lead)
    await begin(club, "6 3 2 1")
    await roll(club, "6  2 1  2 1  2 1  2 1", club.ann.click("Standard"))
    chosen = [club.state().chase.paces[piece(club, name).id] for name in ("Rex", "Mo", "Pal")]
    assert "".join(each[0].upper() for each in chosen) == paces
