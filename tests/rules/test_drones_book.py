"""The authors' two examples, with their own dice."""

from tests.rules.script import roll
from tests.rules.scuffle import scores


async def test_the_contest_is_seven_against_eight(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.ann.does("drones character", name="Pingo", vim=1)
    await club.bob.does("drones character", name="Archie", vim=1)
    shown = await roll(club, "6 5", club.ann.slash("drones contest", ours="pingo; Arch, −1", theirs="+3"))
    assert "Theirs beat" in shown.public
    assert "8 against 7" in shown.public
    assert await club.ann.condition("Pingo") == {"vim": 1, "appearance": 0, "serious": False}


async def test_the_punch_up_leaves_both_at_minus_two(club):
    fred, bill = club.ann, club.bob
    await club.gm.does("drones start")
    await fred.does("drones character", name="Fred")
    await bill.does("drones character", name="Bill", skills="boxing +1")
    await fred.does("drones join", character="Fred")
    await bill.does("drones join", character="Bill", side="villains")
    assert "no initiative" in (await club.gm.click("Begin")).public

    assert not (await bill.click("Strike", under="Bill")).posts
    assert "1 × 1/3" in (await roll(club, "7 5", fred.click("Strike", under="Fred"))).public
    assert scores(club, "Fred") == scores(club, "Bill") == (0, 0)
    await fred.click("Strike", under="Fred")
    assert "for 2." in (await roll(club, "3 8", bill.click("Strike", under="Bill"))).public
    await fred.does("drones grab", weapon="starting handle", factor="1")
    await fred.click("Strike", under="Fred")
    last = await roll(club, "8 4", bill.click("Flee", under="Bill"))
    assert "2 × 1" in last.public
    assert not club.state().outcome
    assert await fred.condition("Fred") == {"vim": -2, "appearance": -2, "serious": False}
    assert await bill.condition("Bill") == {"vim": -2, "appearance": -2, "serious": False}
