import pytest

from bot.rules.radio import events
from tests.rules.radio_cast import (
    MANOEUVRES,
    PISTOL,
    cast,
    condition,
    drive,
    passes,
)


def test_twelve_hits_and_level_positions_add_nothing():
    fight = cast()
    fight.begin("6 1")
    drive(fight)
    assert fight.answer("Jake", PISTOL, "10 5").sums("attack") == [(10, {"pistol": 3, "driver": -1}, 12)]
    assert fight.answer("Rex", PISTOL, f"10  {MANOEUVRES}").sums("attack") == [(10, {"pistol": 2, "driver": -1}, 11)]
    assert (fight["Van"].armour, fight["Car"].armour) == (7, 10)


def test_a_six_doubles_the_weapon_before_reckless_and_position_are_added():
    fight = cast("Ada", van={"size": "huge"})
    fight.begin("6 5 1")
    drive(fight, "6  15 15  10 11", jake="reckless")
    assert fight.answer("Jake", PISTOL, "12 6").sums("attack") == [(12, {"pistol": 3, "reckless driver": -3}, 12)]
    assert fight["Van"].armour == 20 - (3 * 2 + 1 + 1)
    assert fight.answer("Ada", PISTOL, "12 1").sums("attack") == [(12, {"pistol": 2, "reckless passenger": -2}, 12)]
    assert fight["Van"].armour == 12 - (3 + 1 + 1)
    fight.answer("Rex", PISTOL, f"15 1  {MANOEUVRES}")
    assert fight["Car"].armour == 10 - 3  # the worse position costs nothing


def test_a_mounted_weapon_uses_gunnery_and_fires_once_a_phase_hit_or_miss():
    fight = cast("Ada", car={"mounted": "cannon"}, gunnery=4)
    fight.begin("6 5 1")
    drive(fight)
    assert fight.answer("Jake", "m4a:cannon", "2").sums("attack") == [(2, {"gunnery": 4, "driver": -1}, 5)]
    assert fight.offers("Ada") == [PISTOL, "leap", "other", "pass"]
    passes(fight, 2, MANOEUVRES)
    assert "m4a:cannon" in fight.offers("Jake")


def test_weapons_of_one_name_each_get_a_button_of_their_own():
    fight = cast(car={"mounted": "machine gun, machine gun 2 piercing"}, weapons="machine gun")
    fight.begin("6 1")
    drive(fight)
    assert fight.offers()[:3] == ["m3p:machine gun", "m2p:machine gun", "c:machine gun"]
    assert len({option.label for option in fight.prompts()["Jake"].options[:3]}) == 3
    fight.answer("Jake", "m2p:machine gun", "15 1")
    assert fight["Van"].armour == 8


def test_a_ram_uses_the_better_of_drive_and_stunt_and_costs_one_only_if_it_hits():
    fight = cast(stunts="sideswipe +4")
    fight.begin("6 1")
    drive(fight, "6  15 2 15  10 10")
    assert fight.answer("Jake", "ram", "9 6").sums("attack") == [(9, {"sideswipe": 4, "driver": -1}, 12)]
    fight.answer("Rex", "ram", "10  15 2 15  10 10")
    assert (fight["Car"].armour, fight["Van"].armour) == (9, 4)


def test_the_cost_of_a_ram_can_make_the_fight_a_draw():
    fight = cast(car={"size": "light", "mounted": "cannon"}, van={"size": "light", "mounted": "machine gun"})
    fight.begin("6 1")
    drive(fight)
    rammed = fight.answer("Jake", "ram", "15 1")
    assert fight.state.outcome.winner == ""
    assert [crash.vehicle.name for crash in rammed.all(events.Crashed)] == ["Van", "Car"]
    assert condition(fight, "Jake") == {"wounds_taken": 4, "piercing_dots": 0, "dead": False}


@pytest.mark.parametrize(
    ("skill", "bonus", "total"),
    [
        ("", {"untrained": 1}, 10),
        ("DRIVE", {"drive": 2}, 11),
        ("180 t", {"180 turn": 5}, 14),
        ("climbing +3", {"climbing": 3}, 12),
        ("climbing", {"untrained climbing": 1}, 10),
        ("-1", {"skill": -1}, 8),
    ],
)
def test_anything_else_is_a_skill_roll_with_the_seats_modifier(skill, bonus, total):
    fight = cast(stunts="180 turn +5", rex={"skill": 5})
    fight.begin("6 1")
    drive(fight, "6  15 2 15  10 10")
    tried = fight.answer("Jake", "other", "10", words="Onto the roof", skill=skill)
    assert tried.one(events.Improvised).words == "Onto the roof"
    assert tried.sums("other action") == [(10, bonus | {"driver": -1}, total)]
    ducked = fight.answer("Rex", "other", "10  15 2 15  10 10", skill="ducking")
    assert ducked.sums("other action") == [(10, {"ducking": 5, "driver": -1}, 14)]
