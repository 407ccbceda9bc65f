"""/check, with the dice entered so that each verdict is the rules' own."""

from tests.campaign.helpers import claim, scuffle


async def verdicts(club, person, dice, **options):
    await club.dice(dice)
    result = await person.slash("check", **options)
    assert club.dice_left() == [], result.private
    return [line[0] == "✅" for line in result.public.splitlines() if line[0] in "✅❌"]


async def test_radio_needs_twelve_and_the_higher_total_wins(club):
    await claim(club.gm)
    await club.ann.does("radio character", name="Vera", drive=3, skills="lockpicking +4")
    await club.bob.does("radio character", name="Doc", skills="spot +2")
    assert {"drive", "lockpicking"} <= set(await club.ann.suggestions("check", "skill"))
    for dice, options, passed in (
        ("8", {"skill": "lockpicking"}, True),
        ("7", {"skill": "Lock"}, False),
        ("9", {"skill": "drive"}, True),
        ("11", {"skill": "juggling"}, True),  # untrained is +1
        ("10", {"skill": "juggling"}, False),
        ("9", {"skill": "lockpicking", "modifier": -2}, False),
        ("8 11  8 10", {"skill": "lockpicking", "against": "Doc"}, True),  # 12 all, then 12 against 11
        ("8 11", {"skill": "lockpicking", "against": "Doc", "their-skill": "spot"}, False),
    ):
        assert await verdicts(club, club.ann, dice, **options) == [passed], options
    assert await verdicts(club, club.gm, "10 10", skill="spot", who="Vera, Doc") == [False, True]
    for person, options, cause in (
        (club.ann, {"skill": "lokpicking"}, "lockpicking"),
        (club.ann, {"skill": "spot", "who": "Doc"}, "GM"),
        (club.ann, {"skill": "spot", "against": "Vera"}, "both sides"),
        (club.ann, {"skill": "spot", "their-skill": "spot"}, "against"),
        (club.ann, {"skill": "spot", "modifier": 21}, "modifier"),
        (club.gm, {"skill": "spot"}, "who"),
    ):
        assert cause in await person.refused("check", **options)


async def test_who_is_a_test_against_four_or_against_their_level(club):
    await claim(club.gm)
    await club.ann.does("who character", name="Nyssa", skills="medicine VI")
    await club.bob.does("who character", name="Adric", skills="medicine II")
    for dice, options, passed in (
        ("9", {"skill": "medicine"}, True),
        ("10", {"skill": "medicine"}, False),
        ("4", {"skill": "juggling"}, True),  # unlisted is I
        ("5", {"skill": "juggling"}, False),
        ("11", {"skill": "medicine", "against": "Adric"}, True),
    ):
        assert await verdicts(club, club.ann, dice, **options) == [passed], options


async def test_in_a_fight_it_takes_no_turn_and_conditions_count(club):
    await club.ann.does("drones character", name="Pongo", skills="darts +2")
    await scuffle(club, club.ann, "Pongo", hidden=True)
    before = club.state()
    assert await verdicts(club, club.ann, "3 5  4 5", skill="darts") == [True]  # a tie with the GM's bare die
    assert club.state() == before
    await club.gm.does("gm condition", who="Pongo", name="squiffy", own=-2)
    assert await verdicts(club, club.gm, "4 5", skill="darts", who="party") == [False]
    await club.gm.does("gm undo")
    assert club.dice_left() == [4, 5]

    await club.dice(9, 7)
    opposed = await club.ann.slash("check", skill="darts", against="Oates")
    assert "9" in opposed.public and "7" not in opposed.public
    assert b"darts" in b"".join(club.files(await club.ann.slash("fight log")).values())


async def test_a_bystanders_or_a_private_check_takes_no_entered_dice_and_is_no_step(club):
    await scuffle(club, club.ann, "Pongo")
    await club.bob.does("drones character", name="Watcher")
    await club.dice(5, 4)
    steps = club.sql("SELECT id FROM steps")
    assert (await club.bob.slash("check", skill="darts")).posts
    assert not (await club.ann.slash("check", skill="darts", private=True)).posts
    assert (club.dice_left(), club.sql("SELECT id FROM steps")) == ([5, 4], steps)


async def test_a_roll_is_private_if_it_names_one_in_a_draft_or_in_reserve(club):
    async def old_log():
        return b"".join(club.files(await club.ann.slash("fight log")).values())

    gm = club.gm
    await scuffle(club, club.ann, "Pongo")
    await gm.does("fight end")
    before = await old_log()
    await gm.does("drones start", draft=True)
    await club.dice(1, 2)
    await gm.does("gm undo")
    await gm.does("drones npc", name="Spode")
    await gm.does("drones npc", name="Glossop")
    await gm.refused("check", skill="darts", who="Pongo", against="Spode")
    assert await old_log() == before
    assert (await gm.does("check", skill="skittles", who="party")).posts
    assert (await club.ann.does("check", skill="croquet")).posts
    assert b"skittles" in await old_log() and b"croquet" in await old_log()

    await gm.does("gm reserve", who="Spode")
    await gm.does("fight reveal")
    assert "Spode" in await gm.refused("check", skill="darts", who="Spode")
    assert "Spode" in await gm.refused("drones contest", ours="Pongo", theirs="Spode")
    assert "in reserve" in await gm.refused("gm damage", target="Spode", amount=1)
    assert "in reserve" in await gm.refused("gm condition", who="Spode", name="hidden")
    assert (await gm.does("check", skill="darts", who="Glossop")).posts
