"""One episode with no gap in it: a gunfight, a flight, a chase, a leap, a crash, and a brawl in the road."""

from tests.rules.road import afoot, begin, hurt, offers, places, vehicle
from tests.rules.script import piece, roll


async def test_wounds_and_dots_carry_through_and_heal(club):
    gm, vera, doc = club.gm, club.ann, club.bob
    athlete = {"wounds": 12, "weapons": "club +3", "skills": "run +3, leap +4"}
    await afoot(club, (vera, "Vera", athlete), (doc, "Doc", {"weapons": "pistol +2"}))
    await gm.does("radio npc", name="Grist", wounds=12, weapons="knife")
    await gm.does("radio gang", name="Rats", count=1, weapons="pistol")
    await begin(club, "6 5 2 4")
    await roll(club, "", vera.click("Pass"))
    await roll(club, "10 1", doc.click("Pistol"))
    await roll(club, "", gm.click("Flee"))
    await roll(club, "", vera.click("Pass"))
    await roll(club, "6", doc.click("Pass"))
    assert piece(club, "Rats").wounds_left == 0

    await roll(club, "6 5 2", gm.click("Give chase"))
    assert places(club, "Vera", "Doc", "Grist") == [0, 0, 3]
    await vehicle(gm, "Lorry", "lorry", side="villains")
    await vehicle(gm, "Taxi", "car")
    for who, ride in [("Grist", "Lorry"), ("Doc", "Taxi"), ("Vera", "Taxi")]:
        await gm.does("radio seat", who=who, vehicle=ride)
    await club.restart()
    await doc.click("Reckless", under="Doc")
    await roll(club, "6  15  2 1  10", gm.click("Standard", under="Grist"))
    assert places(club, "Taxi", "Lorry") == [2, 3]

    await roll(club, "10", vera.click("Leap"))
    await roll(club, "", doc.click("Pass"))
    await roll(club, "11 1  15 15  10 10", gm.click("Knife"))
    await roll(club, "10 1", vera.click("Club"))
    await roll(club, "", doc.click("Pass"))
    await roll(club, "1 2 6", gm.click("Pass"))
    assert (club.state().chase, hurt(club, "Vera", "Grist")) == (None, [(3, 1), (2, 0)])

    await doc.click("Standard", under="Doc")
    await roll(club, "6  2 6", gm.click("Standard", under="Grist"))
    assert hurt(club, "Vera", "Grist") == [(7, 1), (6, 0)]

    await roll(club, "6 2 1", gm.click("Fight on foot"))
    assert offers(await roll(club, "6  15  10", doc.click("Standard")))[:2] == ["Club", "Take cover"]
    await roll(club, "9 6", vera.click("Club"))
    await roll(club, "11 1", doc.click("Pistol"))
    assert club.state().outcome.winner == "heroes"
    assert await vera.condition("Vera") == {"wounds_taken": 7, "piercing_dots": 1, "dead": False}
    await gm.does("recovery advance", time="12 days")
    assert await vera.condition("Vera") == {"wounds_taken": 1, "piercing_dots": 1, "dead": False}
    await gm.does("recovery advance", time="1 day")
    assert await vera.condition("Vera") == {"wounds_taken": 0, "piercing_dots": 0, "dead": False}
