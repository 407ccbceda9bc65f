"""Checks, conditions and rulings, by the Drones rules."""

from tests.rules.script import asked, names, piece, roll, told
from tests.rules.scuffle import cast, choose, round_of, scores


def conditions(club, name):
    return [status.name for status in piece(club, name).statuses]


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


async def test_cover_helps_only_in_an_exchange_that_one_did_not_start(club):
    await cast(club, {"name": "Bill", "weapon": "crowbar"}, weapon="handbag")
    await club.gm.does("gm condition", who="Fred", name="cover")
    assert "5 +2 cover = 7 v 6" in told(await round_of(club, "5 6", Fred="Other", Bill="Strike"))
    await round_of(club, "5 6", Fred="Strike", Bill="Strike")
    assert (scores(club, "Fred"), conditions(club, "Fred")) == ((-1, -1), [])

    await club.gm.does("gm condition", who="Fred, Bill", name="cover")
    await round_of(club, "6 2", Fred="Strike", Bill="Other")
    assert (scores(club, "Bill"), conditions(club, "Bill")) == ((0, 0), [])
    await round_of(club, "5 5", Fred="Flee", Bill="Strike")
    assert scores(club, "Fred") == (-2, -2)


async def test_other_rolls_before_the_exchanges_and_a_ruling_there_can_stop_them(club):
    await cast(club, {"name": "Bill"}, {"name": "Tuppy", "side": "heroes"}, skills="lurking +2")
    for round_now, ruling in enumerate(
        [
            lambda: club.gm.does("gm condition", who="Fred", name="hidden", turns=1),
            lambda: club.gm.does("gm condition", who="Bill", name="stunned"),
        ],
        1,
    ):
        await club.gm.slash("gm condition", who="Fred", name="hidden", remove=True)
        await choose(club, "Tuppy", "Other")
        await choose(club, "Bill", "Strike")
        shown = await roll(club, "4 5", club.ann.fill("Other", under="Fred", What="Lurk", Skill="Lurking"))
        assert "✅ Fred tries “Lurk”" in shown.public
        assert "Bill goes for Fred" in shown.public
        assert (club.state().round, asked(club)) == (round_now, [])
        await ruling()
        await roll(club, "", club.gm.click("Continue"))
        assert club.state().round == round_now + 1
    assert asked(club) == ["Fred", "Tuppy"]


async def test_no_one_strikes_the_hidden_and_a_side_all_hidden_slips_away(club):
    await cast(club, autopilot=True)
    await club.gm.does("gm condition", who="Bill", name="hidden")
    assert names(await club.gm.slash("fight status")) == ["Flee", "Yield", "Other"]
    await round_of(club, "5 5", Fred="Other")
    assert conditions(club, "Bill") == []
    await club.gm.does("gm condition", who="Fred", name="hidden")
    await round_of(club, "", Fred="Other")
    assert club.state().outcome.away == ["heroes"]
