"""The Drones through real commands and buttons: a whole scuffle, contests, checks, and the stored character."""

from tests.rules.script import piece, refusals, roll
from tests.rules.scuffle import cast


async def test_the_books_punch_up_until_bill_yields(club):
    fred, bill = club.ann, club.bob
    await club.gm.does("drones start")
    await fred.does("drones character", name="Fred")
    await bill.does("drones character", name="Bill", skills="boxing +1")
    await fred.does("drones join", character="Fred")
    await bill.does("drones join", character="Bill", side="villains")
    await club.gm.click("Begin")

    assert not (await bill.click("Strike", under="Bill")).posts
    await roll(club, "7 5", fred.click("Strike", under="Fred"))
    await fred.click("Strike", under="Fred")
    await roll(club, "3 8", bill.click("Strike", under="Bill"))
    await fred.does("drones grab", weapon="starting handle", factor="1")
    await fred.click("Strike", under="Fred")
    await roll(club, "8 4", bill.click("Flee", under="Bill"))
    await fred.click("Strike", under="Fred")
    await roll(club, "", bill.click("Yield", under="Bill"))

    assert club.state().outcome.winner == "heroes"
    assert await fred.condition("Fred") == {"vim": -2, "appearance": -2, "serious": False}
    assert await bill.condition("Bill") == {"vim": -2, "appearance": -2, "serious": False}


async def test_the_books_contest_is_seven_against_eight(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.ann.does("drones character", name="Pingo", vim=1)
    await club.bob.does("drones character", name="Archie", vim=1)
    shown = await roll(club, "6 5", club.ann.slash("drones contest", ours="pingo; Arch, −1", theirs="+3"))
    assert "Theirs beat" in shown.public
    assert "8 against 7" in shown.public
    assert await club.ann.condition("Pingo") == {"vim": 1, "appearance": 0, "serious": False}


async def test_a_tied_contest_is_rolled_again_with_current_vim(club):
    await cast(club, {"name": "Oates", "vim": 3})
    await club.gm.does("gm damage", target="Fred", amount=2)
    shown = await roll(club, "6 1  10 4", club.ann.slash("drones contest", ours="Fred", theirs="Oates"))
    assert "Fred beats Oates" in shown.public
    assert "8 against 7" in shown.public
    assert piece(club, "Oates").condition.vim == 3


async def test_a_check_is_opposed_and_uses_the_scores_as_they_are_now(club):
    await cast(club, {"name": "Bill", "skills": "darts +3"}, vim=4, appearance=1, skills="darts +2")
    await club.gm.does("gm damage", target="Fred", amount=2)
    for dice, options, passes in [
        ("4 5", {"skill": "darts"}, True),
        ("3 5  3 6", {"skill": "vim"}, False),
        ("7 5", {"skill": "appearance"}, True),
        ("5 6", {"skill": "snooker"}, False),
        ("6 5  7 5", {"skill": "darts", "against": "Bill"}, True),
    ]:
        assert ("✅" in (await roll(club, dice, club.ann.slash("check", **options))).public) == passes, options


async def test_damage_healing_and_serious_injury_outside_a_fight(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.ann.does("drones character", name="Fred", vim=2, appearance=-8)
    assert "no injury" in await club.gm.refused("drones serious", character="Fred")
    assert "no field" in await club.gm.refused("gm set", target="Fred", field="weapon", value="sabre")
    for command, options, expected in [
        ("gm damage", {"target": "Fred", "amount": 3}, (-1, -10, False)),
        ("gm damage", {"target": "Fred", "amount": 1, "kind": "serious"}, (-2, -10, True)),
        ("drones serious", {"character": "Fred", "serious": False}, (-2, -10, False)),
        ("gm set", {"target": "Fred", "field": "vim", "value": "−10"}, (-10, -10, True)),
        ("gm heal", {"target": "Fred", "amount": 5}, (-5, -8, True)),
        ("gm heal", {"target": "Fred"}, (2, -8, False)),
    ]:
        await club.gm.does(command, **options)
        assert tuple((await club.ann.condition("Fred")).values()) == expected


async def test_a_figure_that_the_rules_could_not_reach_is_refused(club):
    await cast(club)
    cases = [({"field": "vim", "value": "1"}, "full_vim"), ({"field": "factor", "value": "0"}, "above 0")]
    await refusals(club.gm, "gm set", {"target": "Bill"}, cases)
