from tests.rules.script import piece, roll
from tests.rules.skirmish import cast, endurance, hit


async def test_the_dice_go_to_hit_dodge_shield_table_a_damage_armour_shield_save(club):
    await cast(club, {"end": "10", "armour": "leather", "shield": "wood"}, weapons="laser IV")
    await roll(club, "9  4  7  1  17  3  4  7", club.ann.click("Laser"))
    assert endurance(club) == (10, 10)
    assert not piece(club, "Guard").condition.unconscious


async def test_a_dodge_costs_three_ap_and_is_tried_only_while_they_last(club):
    await cast(club, {"dex": "3"}, dex="30", weapons="light sword IV")
    await roll(club, "8", club.ann.click("Light sword"))
    assert piece(club, "Guard").ap == 5
    await roll(club, "7 4", club.ann.click("Light sword"))
    assert (piece(club, "Guard").ap, endurance(club)) == (2, (60, 60))
    await roll(club, "7 6", club.ann.click("Light sword"))
    assert endurance(club) == (50, 50)
    assert "5 AP to spend" in (await club.ann.click("End turn")).public


async def test_a_natural_two_cannot_be_dodged_and_doubles_the_dice_before_adds(club):
    await cast(club, weapons="dagger V")
    await roll(club, "2 10", club.ann.click("Dagger"))
    assert endurance(club) == (60 - 25,) * 2
    assert piece(club, "Guard").ap == 7
    await roll(club, "5", hit(club, "dagger", critical=True))
    assert endurance(club) == (35 - 15,) * 2
    assert piece(club, "Leela").ap == 4


async def test_a_shield_counts_only_after_its_save_and_is_rolled_even_when_armour_stopped_it_all(club):
    await cast(club, {"dex": "V", "armour": "chain", "shield": "metal"}, weapons="dagger II")
    await roll(club, "8  10  9", hit(club, "dagger"))  # DEX V less three levels is II, which needs 7
    assert endurance(club) == (57, 57)
    await roll(club, "7  10  18 3", hit(club, "dagger"))
    assert endurance(club) == (57, 57)


async def test_the_unconscious_make_no_saves(club):
    await cast(club, {"end": "10", "shield": "wood"}, {"name": "Other"})
    await club.gm.does("gm set", target="Guard", field="unconscious", value="true")
    await roll(club, "8", hit(club, "dagger"))
    assert endurance(club) == (11, 11)


async def test_a_hit_needs_no_fight(club):
    await club.gm.does("table gm", user=club.gm.member)
    await club.ann.does("who character", name="Leela", weapons="dagger V")
    await club.bob.does("who character", name="Guard", end="V")
    await roll(club, "12", hit(club, "dagger"))
    assert (await club.bob.condition("Guard"))["max_op_end"] == 13
