import pytest

from bot.rules.radio import RADIO
from tests.rules.harness import Fight
from tests.rules.radio_cast import (
    PISTOL,
    afoot,
    cast,
    condition,
    heroes,
    hurt,
    order,
    passes,
    squad,
)

GUNFIGHTER = {"weapons": "pistol +3"}


def test_the_gunfight():
    fight = afoot(Vera=GUNFIGHTER, Doc={"wounds": 6, "weapons": "pistol +1", "skills": "first aid +4"})
    fight.command("gang", name="Wharf Rats", count=3, weapons="pistol")
    fight.begin("5 2 4")
    assert fight.offers("Vera") == [PISTOL, "cover", "flee", "other", "pass"]
    fight.answer("Vera", "cover")
    fight.answer("Wharf Rats", "attack", "13  10 2")
    assert hurt(fight, "Vera", "Doc") == [(0, 0), (3, 1)]
    fight.answer("Doc", PISTOL, "11 3")
    rats = fight["Wharf Rats"]
    assert rats.standing(rats.wounds_left) == 2

    fight.answer("Vera", PISTOL, "9 1")
    fight.answer("Wharf Rats", "attack", "14 6")
    assert (hurt(fight, "Vera"), fight.conditions("Vera")) == ([(6, 1)], [])
    fight.answer("Doc", "aid@Vera", "8")

    fight.answer("Vera", PISTOL, "8")
    fight.answer("Wharf Rats", "flee")
    assert "aid@Vera" not in fight.offers("Doc")
    fight.answer("Doc", "aid@Doc", "9")

    fight.answer("Vera", PISTOL, "5  4")
    assert (fight.state.outcome.winner, fight.state.outcome.away) == ("heroes", ["villains"])
    assert condition(fight, "Vera") == {"wounds_taken": 2, "piercing_dots": 1, "dead": False}
    assert condition(fight, "Doc") == {"wounds_taken": 1, "piercing_dots": 1, "dead": False}


def test_the_pursued_act_as_usual_a_turn_later_and_a_knockout_cancels_a_flight():
    fight = afoot(Vera=GUNFIGHTER, Doc={})
    fight.command("npc", name="Rex")
    fight.begin("6 5 1")
    fight.answer("Vera", "flee")
    fight.answer("Doc", "flee")
    assert fight.offers("Rex")[0] == "fist"
    fight.damage("Doc", 8)
    fight.heal("Doc")
    fight.answer("Rex", "pass", "6")
    assert fight.asked() == ["Doc"]
    passes(fight, 2)
    assert fight.asked() == ["Vera"]
    assert (fight.state.pursued, fight.state.outcome) == ([], None)


def test_one_who_wakes_goes_last_and_the_dots_stay():
    fight = afoot(Vera=GUNFIGHTER, Doc={"wounds": 3})
    fight.command("npc", name="Rex")
    fight.damage("Vera", 1, "piercing")
    fight.damage("Doc", 3, "piercing")
    fight.begin("6 1")
    assert [key for key in fight.offers("Vera") if "aid" in key] == ["aid@Doc"]
    fight.answer("Vera", "aid@Doc", "10")  # a failure can be tried again
    fight.answer("Rex", "pass")
    fight.answer("Vera", "aid@Doc", "11")
    assert (hurt(fight, "Doc"), order(fight)) == ([(1, 1)], ["Vera", "Rex", "Doc"])
    fight.answer("Rex", "pass")
    assert fight.asked() == ["Doc"]


def test_vehicles_and_people_on_foot_attack_each_other():
    fight = heroes("Ada", weapons="none")
    fight.command("npc", name="Rex", wounds=20)
    fight.begin("6 5 1")
    fight.answer("Jake", "reckless", "6  15  18")
    assert fight.offers("Jake") == ["ram", "other", "pass"]  # no fist out of a vehicle, and no first aid from the wheel
    fight.answer("Jake", "ram", "13 1")
    fight.answer("Ada", PISTOL, "12 1")
    assert hurt(fight, "Rex") == [(2 * (3 + 1), 1)]  # reckless counts, and position does not
    fight.answer("Rex", "fist", "10 1  15 18")
    assert fight["Car"].armour == 10 - 1  # the ram cost nothing


def test_autopilot_picks_the_weakest_on_foot_before_any_vehicle_and_a_gang_one_enemy_a_head():
    fight = heroes(autopilot=True, car={"size": "light"})
    for name, wounds in [("Ada", 9), ("Ben", 7), ("Cy", 9)]:
        fight.join(name, {"wounds": wounds}, vehicle="on foot")
    fight.command("npc", name="Rex", weapons="club")
    fight.command("gang", name="Mob", count=4, pool=8, weapons="club, grenade")
    fight.damage("Mob", 3)  # 5 of 8 fills three heads
    fight.condition("Ada", "cover")
    fight.begin("4 3 2 1 6 5")
    fight.answer("Jake", "standard", "6  15 10   10 1   10 1  10 1  10 1")
    assert (fight["Car"].armour, hurt(fight, "Ada", "Ben", "Cy")) == (1, [(4, 0), (2 + 4, 0), (0, 0)])


def test_after_a_crash_on_land_a_squad_fights_on_as_a_gang():
    fight = heroes()
    squad(fight, count=2, crew=2, pool=24, weapons="knife")
    fight.begin("6 2 1")
    fight.damage("Bikers 1", 5)
    fight.damage("Bikers 2", 5)
    fight.take_up("foot", "1 6")
    gang = fight["Bikers"]
    assert (gang.heads, gang.wounds_left, gang.standing(8), gang.sheet.weapons[0].name) == (4, 8, 2, "knife")
    assert order(fight) == ["Bikers", "Jake"]


@pytest.mark.parametrize(("van", "rex"), [({"medium": "water"}, {}), ({}, {"wounds": 4})])
def test_there_is_no_fighting_on_after_a_crash_at_sea_or_with_no_one_awake(van, rex):
    fight = cast(van=van, rex=rex)
    fight.begin("6 1")
    fight.damage("Van", 10)
    assert "foot" not in fight.state.outcome.sequels


def test_a_crowd_on_autopilot_plays_its_round_in_two_halves():
    fight = Fight(RADIO)
    for number in range(40):
        fight.command("npc", name=f"Tough {number}", side=("heroes", "villains")[number % 2], wounds=99)
    initiative = "1 " * 40
    phase_of_misses = "2 " * 40
    fight.begin(initiative + 3 * phase_of_misses)  # the pause comes once 125 have been rolled
    assert fight.state.agenda
    fight.play_on(phase_of_misses)
    assert not fight.state.agenda
    assert (fight.state.round, fight.state.outcome) == (1, None)
