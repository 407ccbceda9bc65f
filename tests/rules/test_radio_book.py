"""The fight from the Players' Guide, with its own dice."""

import re

from tests.rules.road import order

ROUND_ONE = "2 3 3 1  6  19 18 8 16  11 1  7 11 6 8 5  17 13 10 14  4 12 9 8 11 8"
ROUND_TWO = "4 1 4 2  2  17 12 7 12  4 9 6 4  15 6"


async def set_up(club):
    await club.gm.does("radio start", title="The book's fight")
    await club.ann.does("radio character", name="Jake", wounds=7, drive=2, weapons="pistol +3")
    await club.bob.does("radio character", name="Dr Herbivore", wounds=6, weapons="pistol +2")
    await club.ann.does("radio vehicle", name="Motorcycle", **{"class": "light"})
    await club.ann.does("radio join", character="Jake", vehicle="Motorcycle")
    await club.bob.does("radio join", character="Dr Herbivore", vehicle="Motorcycle")
    squad = {"class": "light", "count": 3, "crew": 2, "skill": 2, "pool": 12, "mounted": "machine gun"}
    await club.gm.does("radio squad", name="Bikers", **squad)
    await club.dice(ROUND_ONE, ROUND_TWO)
    return await club.gm.click("Begin")


async def test_it_ends_with_the_books_wounds(club):
    gm, jake, herbivore = club.gm, club.ann, club.bob
    opening = await set_up(club)
    assert order(club) == ["Dr Herbivore", "Bikers drivers", "Jake", "Bikers passengers"]
    assert opening.pings == {jake.id}

    await jake.click("Standard", under="Jake")
    await gm.click("Reckless", under="Bikers")
    shot = await herbivore.click("Pistol")
    assert "🎲11 (entered) +2 pistol −1 passenger = 12" in shot.public
    assert "2/12" in shot.public
    assert shot.pings == {jake.id}
    assert shot.calls == 2
    await jake.click("Ram")
    await herbivore.click("Pistol")
    await jake.click("Pistol")
    assert order(club) == ["Jake", "Bikers drivers", "Bikers passengers", "Dr Herbivore"]

    await club.restart()
    await jake.click("Reckless", under="Jake")
    await gm.click("Standard", under="Bikers")
    recap = await jake.click("Pistol")

    assert club.dice_left() == []
    assert club.state().outcome.winner == "villains"
    assert re.search(r"Jake.*\b4 days", recap.public)
    assert re.search(r"Dr Herbivore.*\b12 days", recap.public)
    assert await jake.condition("Jake") == {"wounds_taken": 4, "piercing_dots": 0, "dead": False}
    assert await herbivore.condition("Dr Herbivore") == {"wounds_taken": 6, "piercing_dots": 1, "dead": False}
