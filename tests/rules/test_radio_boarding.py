import pytest

from bot.engine.refusal import Refusal
from bot.rules.radio import RADIO
from tests.rules.harness import Fight
from tests.rules.radio_cast import (
    MANOEUVRES,
    PISTOL,
    cast,
    condition,
    drive,
    heroes,
    hurt,
    seat,
    squad,
    vehicle,
)


def test_the_fight_for_the_wheel():
    fight = Fight(RADIO)
    vehicle(fight, "Van")
    fight.join("Otto Fenn", {"drive": 2})
    fight.join("Sable", {"weapons": "club +3", "skills": "leap +4"})
    vehicle(fight, "Lorry", "lorry", side="villains")
    fight.command("npc", name="Grist", vehicle="Lorry", wounds=4, weapons="knife")
    fight.begin("2 6 4")
    fight.answer("Otto Fenn", "standard")
    fight.answer("Grist", "standard", "4  12 14  15 9")
    assert fight.percent("leap") == 72  # +4 −1 needs 9
    fight.answer("Sable", "leap", "9  11 4")
    assert hurt(fight, "Sable") == [(3, 1)]
    fight.answer("Otto Fenn", "pass", "10 11  7 12")
    assert fight.offers("Sable")[0] == "c:club"
    fight.answer("Sable", "c:club", "10 6")
    lorry = fight["Lorry"]
    assert (lorry.side, lorry.armour, lorry.driver) == ("heroes", 15, fight["Sable"].id)
    assert fight.state.outcome.winner == "heroes"
    assert condition(fight, "Sable") == {"wounds_taken": 3, "piercing_dots": 1, "dead": False}


def test_a_failed_leap_is_a_scramble_or_on_a_six_that_mediums_crash_alone():
    fight = cast("Ada", "Ben")
    fight.begin("1 6 5 2")
    drive(fight)
    fight.answer("Ada", "leap", "11 5")
    fight.answer("Ben", "leap", "11 6")
    assert [fight[name].vehicle for name in ("Ada", "Ben")] == [fight["Car"].id, 0]
    assert hurt(fight, "Jake", "Ada", "Ben") == [(0, 0), (0, 0), (4, 0)]


def test_a_fall_in_the_air_is_a_bail_out_and_no_one_leaps_to_another_medium():
    fight = cast("Ada", car={"medium": "air"})
    vehicle(fight, "Tug", "tug", side="villains")
    fight.command("npc", name="Mo", vehicle="Tug")
    fight.damage("Tug", 9)
    fight.begin("1 6 3 2")
    fight.answer("Mo", "standard")
    drive(fight, "6  15 15 15  10 10 10")
    assert "leap" not in fight.offers("Ada", at="Tug")
    fight.answer("Ada", "leap", "2 6", at="Van")
    assert fight.offers("Ada") == ["bail"]
    fight.answer("Ada", "bail", "2")
    assert (fight["Ada"].dead, fight["Car"].passengers, fight.state.outcome) == (True, (), None)


def test_a_boarder_stops_a_squads_escape_keeps_the_side_in_and_takes_over_when_the_pool_is_empty():
    fight = heroes("Ada")
    squad(fight, count=2, pool=3)
    seat(fight, "Ada", "Bikers 1")
    fight.begin("1 6 3")
    drive(fight, foe="escape")
    fight.damage("Car", 10)
    fight.answer("Ada", "pass", "15 10")
    fight.answer("Ada", "pass", "6 1")  # no escape die, and so the next round's initiative
    fight.answer("Bikers", "reckless", "6  15 10")
    fight.answer("Ada", PISTOL, "12 1")  # −2 for the reckless seat, and no +1 damage
    bikes = [fight["Bikers 1"], fight["Bikers 2"]]
    assert [(each.side, each.status, each.armour) for each in bikes] == [
        ("heroes", "running", 5),
        ("villains", "stopped", 5),
    ]


def test_a_boarder_shares_a_squads_crash_but_not_its_overflow():
    fight = heroes()
    fight.join("Ada", {"wounds": 9})
    squad(fight, count=2, pool=20)
    seat(fight, "Ada", "Bikers 1")
    fight.begin("1 6 3")
    fight.damage("Bikers 1", 5 + 3)
    assert (hurt(fight, "Ada"), fight["Bikers"].pool) == ([(4, 0)], 20 - 3 - 4)


def test_a_boarder_keeps_their_side_until_seated_as_driver():
    fight = cast("Ada")
    fight.begin("5 6 1")
    drive(fight)
    seat(fight, "Ada", "Van")
    assert fight.offers("Ada") == [PISTOL, "other", "pass"]
    assert (fight["Ada"].side, fight["Van"].side) == ("heroes", "villains")
    with pytest.raises(Refusal, match="Seat the new driver"):
        seat(fight, "Rex", "Van", "passenger")
    seat(fight, "Ada", "Van", "driver")
    assert (fight["Van"].side, fight.state.outcome) == ("heroes", None)  # Rex is the boarder now


def test_a_lone_driver_who_leaves_parks_the_vehicle_for_someone_else():
    fight = cast()
    fight.begin("6 1")
    seat(fight, "Jake", "on foot")
    assert (fight["Car"].status, fight["Car"].armour, hurt(fight, "Jake")) == ("running", 10, [(0, 0)])
    fight.join("Ada")
    assert fight["Car"].driver == fight["Ada"].id


def test_swapping_seats_swaps_who_may_ram():
    fight = cast("Ada")
    fight.begin("6 5 1")
    drive(fight)
    seat(fight, "Ada", "Car", "driver")
    assert "ram" not in fight.offers("Jake")
    fight.answer("Jake", "pass")
    assert "ram" in fight.offers("Ada")


def test_the_crew_take_the_wheel_before_a_boarder():
    fight = cast("Ada")
    seat(fight, "Ada", "Van")
    fight.command("npc", name="Mo", vehicle="Van")
    fight.begin("6 5 2 1")
    fight.remove("Rex")
    assert fight["Van"].driver == fight["Mo"].id


def test_on_autopilot_the_crew_turn_on_a_boarder_and_she_on_the_driver():
    fight = cast("Ada", van={"mounted": "cannon"}, rex={}, autopilot=True)
    fight.command("npc", name="Mo", vehicle="Van", wounds=1)
    seat(fight, "Ada", "Van")
    fight.autopilot("Ada")
    fight.begin("1 6 5 4")
    drive(fight, f"6  {MANOEUVRES}  15 1  15 1  15 6")
    assert hurt(fight, "Rex", "Mo", "Ada") == [(3, 1), (0, 0), (1 + 2, 0)]
    assert fight["Car"].armour == 10


def test_a_player_who_joins_a_vehicle_takes_its_side():
    fight = cast()
    vehicle(fight, "Patrol", side="police")
    fight.join("Ada", vehicle="pat")
    fight.begin("6 5 1")
    fight.damage("Van", 10)
    assert fight["Ada"].side == "police"
    assert not fight.state.outcome
