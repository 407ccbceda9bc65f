from tests.rules.script import piece, refusals, roll
from tests.rules.skirmish import cast, endurance, hit, house_rule

TWO = {"end": "V"}, {"name": "Other"}  # the Guard has 30 OP END, and the fight outlasts him


async def damage(club, amount, dice="", **options):
    await roll(club, dice, club.gm.slash("gm damage", target="Guard", amount=amount, **options))
    return piece(club, "Guard").fallen(None)


async def test_the_three_thresholds(club):
    await cast(club, *TWO)
    assert await damage(club, 17) == ""
    assert await damage(club, 1, "8") == ""  # END V against IV needs 8
    assert await damage(club, 5, "9") == "unconscious"
    await club.gm.does("gm heal", target="Guard")
    assert await damage(club, 24) == "unconscious"
    assert await damage(club, 6) == "dying"
    assert "Victory to heroes" in (await club.gm.does("gm damage", target="Other", amount=99)).public
    assert endurance(club, "Other") == (-39, -39)


async def test_temporary_damage_stops_at_unc_thresh_after_the_real_part(club):
    await cast(club, *TWO)
    assert await damage(club, 40, kind="unarmed") == "unconscious"
    assert endurance(club) == (20, 6)
    await damage(club, 9, kind="unarmed")
    assert endurance(club) == (18, 4)
    await club.gm.does("gm heal", target="Guard")
    await roll(club, "36", hit(club, "stunner"))
    assert endurance(club) == (30, 6)


async def test_every_fourth_point_is_counted_after_armour(club):
    await cast(club, {"armour": "leather"})
    await damage(club, 8, "1", kind="unarmed")
    assert endurance(club) == (59, 53)


async def test_the_thresholds_are_house_rules_but_at_most_a_half_and_a_quarter(club):
    assert "INACT SAVE 7 · UNC THRESH 3" in (await club.bob.does("who character", name="Frail", end="7")).private
    await house_rule(club, "who.inact_save", "20")
    await house_rule(club, "who.unc_thresh", "10")
    await cast(club, {}, {"name": "Other"})
    assert await damage(club, 39) == ""
    assert await damage(club, 1, "2") == ""
    assert await damage(club, 10) == "unconscious"


async def test_the_gm_heals_and_sets_with_the_consequences(club):
    await cast(club, *TWO)
    await damage(club, 32)
    cases = [
        ({"field": "dead", "value": "false"}, "still be dying"),
        ({"field": "curr_op_end", "value": "5"}, "never above"),
        ({"field": "ap", "value": "8"}, "from 0 to 7"),
    ]
    await refusals(club.gm, "gm set", {"target": "Guard"}, cases)
    for command, options, figures, fallen in [
        ("gm heal", {"amount": 8}, (6, 6), "unconscious"),
        ("gm heal", {"amount": 1}, (7, 7), ""),
        ("gm set", {"field": "curr_op_end", "value": "6"}, (7, 6), "unconscious"),
        ("gm heal", {}, (30, 30), ""),
        ("gm set", {"field": "dead", "value": "true"}, (30, 30), "dead"),
    ]:
        await club.gm.does(command, target="Guard", **options)
        assert (endurance(club), piece(club, "Guard").fallen(None)) == (figures, fallen)
    assert await damage(club, 20) == "dead"  # and no save is rolled
