from tests.rules.who_cast import cast, endurance, hit


def test_the_dice_go_to_hit_dodge_shield_table_a_damage_armour_shield_save():
    fight = cast({"end": "10", "armour": "leather", "shield": "wood"}, weapons="laser IV")
    fight.answer("Leela", "w:laser", "9  4  7  1  17  3  4  7")
    assert endurance(fight) == (10, 10)
    assert not fight["Guard"].condition.unconscious


def test_a_dodge_costs_three_ap_and_is_tried_only_while_they_last():
    fight = cast({"dex": "3"}, dex="30", weapons="light sword IV")
    fight.answer("Leela", "w:light sword", "8")
    assert fight["Guard"].ap == 5
    fight.answer("Leela", "w:light sword", "7 4")
    assert (fight["Guard"].ap, endurance(fight)) == (2, (60, 60))
    fight.answer("Leela", "w:light sword", "7 6")
    assert endurance(fight) == (50, 50)
    fight.answer("Leela", "end")
    assert (fight.asked(), fight["Guard"].ap) == (["Guard"], 5)


def test_a_natural_two_cannot_be_dodged_and_doubles_the_dice_before_adds():
    fight = cast(weapons="dagger V")
    fight.answer("Leela", "w:dagger", "2 10")
    assert endurance(fight) == (60 - 25,) * 2
    assert fight["Guard"].ap == 7
    hit(fight, "dagger", "5", critical=True)
    assert endurance(fight) == (35 - 15,) * 2
    assert fight["Leela"].ap == 4


def test_a_shield_counts_only_after_its_save_and_is_rolled_even_when_armour_stopped_it_all():
    fight = cast({"dex": "V", "armour": "chain", "shield": "metal"}, weapons="dagger II")
    hit(fight, "dagger", "8  10  9")  # DEX V less three levels is II, which needs 7
    assert endurance(fight) == (57, 57)
    hit(fight, "dagger", "7  10  18 3")
    assert endurance(fight) == (57, 57)


def test_the_unconscious_make_no_saves():
    fight = cast({"end": "10", "shield": "wood"}, {"name": "Other"})
    fight.set("Guard", "unconscious", "true")
    hit(fight, "dagger", "8")
    assert endurance(fight) == (11, 11)
