import pytest

from bot.rules.who import events
from bot.rules.who.levels import needs
from tests.rules.who_cast import cast, endurance, hit


def blow(fight, weapon, dice):
    """The damage of a hit: its dice, what is added, and the total. The Guard is then healed."""
    landed = hit(fight, weapon, dice)
    fight.heal("Guard")
    roll = landed.roll("damage")
    ((_, added, total),) = landed.sums("damage")
    return f"{roll.count}d{roll.sides}", added, total


def test_armour_lowers_the_skill_that_is_added_but_not_a_strength_weapons():
    fight = cast(dex="VI", armour="chain", weapons="dagger V, medium sword V, kick II")
    assert blow(fight, "dagger", "7") == ("2d6", {"skill": 3}, 10)
    assert blow(fight, "kick", "7") == ("2d6", {"STR": 4, "skill": 1}, 12)
    assert blow(fight, "medium", "7") == ("4d6", {"STR": 4}, 11)
    assert fight.answer("Leela", "w:medium sword", "12").roll("to hit").terms == [("skill", 5), ("difficulty", -4)]


@pytest.mark.parametrize(("face", "laser", "blaster"), [(2, 3, 5), (3, 5, 7), (5, 5, 7), (6, 7, 9)])
def test_a_laser_rolls_on_table_a_as_a_projectile_and_a_blaster_as_energy(face, laser, blaster):
    fight = cast(weapons="laser V")
    assert blow(fight, "laser", f"{face} 10") == (f"{laser}d6", {}, 10)
    assert blow(fight, "blaster", f"{face} 10") == (f"{blaster}d6", {}, 10)


def test_the_two_options_for_ranged_weapons():
    fight = cast(opening="short", weapons="bow V", rules={"ranged_die": False, "ranged_adds": True})
    assert blow(fight, "bow", "10") == ("3d6", {"skill": 5}, 15)
    fight.set("Guard", "position", "2")
    assert blow(fight, "bow", "10") == ("3d6", {}, 10)


def test_a_tables_own_numbers_gain_no_die_and_skip_table_a():
    weapons = "gun V 8d6 ddf -3, laser III 5d6, cutlass IV 2d8+1 strength"
    fight = cast({"armour": "5d6 penalty 1"}, weapons=weapons)
    assert blow(fight, "gun", "30 5") == ("8d6", {}, 30)
    assert blow(fight, "laser", "30 5") == ("5d6", {}, 30)
    assert blow(fight, "cutlass", "16 5") == ("2d8", {"cutlass": 1, "STR": 4}, 21)
    assert hit(fight, "cutlass", "16 5").one(events.Attacked).blow.wound.real == 21 - 5
    fight.heal("Guard")
    shot = fight.answer("Leela", "w:gun", "7 12  40 30")
    assert needs(shot.roll("dodge").terms) == 7 + 3 - 3 - 5  # DEX, DDF and her skill
    assert endurance(fight) == (50, 50)
