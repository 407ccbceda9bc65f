import pytest

from bot.rules.radio import RADIO, events
from tests.rules.harness import Fight
from tests.rules.radio_cast import (
    MANOEUVRES,
    PISTOL,
    afoot,
    cast,
    drive,
    hurt,
    order,
    passes,
    places,
    vehicle,
)


def test_the_car_chase():
    fight = Fight(RADIO)
    vehicle(fight, "Roadster")
    fight.join("Mina", {"drive": 3})
    vehicle(fight, "Saloon", side="villains")
    fight.command("npc", name="Crake", vehicle="Saloon", weapons="pistol")
    fight.command("chase", quarry="heroes")

    fight.begin("4 2")
    assert (fight.percent("standard"), fight.percent("reckless")) == (72, 55)
    assert fight.offers("Mina") == ["standard", "reckless"]
    fight.answer("Mina", "reckless")
    away = fight.answer("Crake", "standard", "5  11 10  8 13")
    assert (places(fight, "Roadster", "Saloon"), fight.offers("Mina")) == ([3 + 2, 1], ["other", "pass"])
    assert away.one(events.GapMeasured).gap == 4
    fight.answer("Mina", "pass", "14 2  7 3 15  9")
    assert (places(fight, "Roadster", "Saloon"), fight["Roadster"].armour) == ([5, 2], 6)
    fight.answer("Mina", "pass", "12  3 6")

    fight.answer("Mina", "reckless")
    fight.answer("Crake", "standard", "1  6 4 16  10  13")
    assert places(fight, "Roadster", "Saloon") == [7, 2]
    fight.answer("Mina", "pass", "12 13")
    assert (fight.state.outcome.winner, fight.state.outcome.away) == ("heroes", ["heroes"])
    assert (fight["Roadster"].armour, hurt(fight, "Mina")) == (6, [(0, 0)])


def test_a_runner_who_falls_is_caught_and_one_action_phase_ends_the_round():
    fight = afoot(Vera={"weapons": "knife +3", "skills": "run +4"})
    fight.command("npc", name="Rex", weapons="pistol")
    fight.command("chase", quarry="heroes", lead=2)
    fight.begin("6 1")
    fight.answer("Vera", "standard")
    fight.answer("Rex", "reckless", "6  7 6  12")
    assert (places(fight, "Vera", "Rex"), hurt(fight, "Vera")) == ([-1, 2], [(1, 0)])
    assert fight.offers("Vera") == ["other", "pass"]  # the knife does not reach; a runner has no cover, flight or aid
    fight.answer("Vera", "pass")
    fight.answer("Rex", PISTOL, "15 1  6 1")  # +2, −3 reckless and −2 for three places
    assert (hurt(fight, "Vera"), fight.state.chase, fight.state.round) == ([(1 + 3, 1)], None, 2)
    assert fight.offers("Vera")[:3] == ["c:knife", "cover", "flee"]


def test_a_chase_called_in_a_round_starts_with_the_next_and_leaves_those_on_foot_behind():
    fight = cast(rules={"chase_escape": 4})
    fight.command("npc", name="Mo")
    fight.begin("6 2 1")
    fight.command("chase", quarry="villains")
    drive(fight)
    passes(fight, 3, MANOEUVRES)
    passes(fight, 3, "6 1")
    assert (order(fight), places(fight, "Car", "Van")) == (["Jake", "Rex"], [0, 3])
    drive(fight, "6  2 1  15")
    assert fight.state.outcome.winner == "villains"


def test_a_boarder_counts_at_the_vehicles_place_and_so_catches_it():
    fight = cast("Ada")
    fight.command("chase", quarry="villains", lead=1)
    fight.begin("5 6 1")
    drive(fight)
    fight.answer("Ada", "leap", "12")
    passes(fight, 2, "2 1  15  10")
    assert places(fight, "Car", "Van") == [1, 3]
    passes(fight, 3, "5 6 1")
    assert fight.state.chase is None


@pytest.mark.parametrize(
    ("lead", "paces"),
    [(1, "standard standard reckless"), (2, "reckless standard reckless"), (5, "reckless standard standard")],
)
def test_autopilot_is_reckless_unless_it_can_shoot_or_one_place_would_settle_it(lead, paces):
    fight = afoot(Vera={})
    fight.command("npc", name="Rex", weapons="club")
    fight.command("npc", name="Mo", weapons="rifle")
    fight.command("npc", name="Pal", weapons="sword", side="heroes")
    fight.autopilot("Rex", "Mo", "Pal")
    fight.command("chase", quarry="heroes", lead=lead)
    fight.begin("6 3 2 1")
    fight.answer("Vera", "standard", "6  2 1  2 1  2 1  2 1")
    assert [fight.state.chase.paces[fight[name].id] for name in ("Rex", "Mo", "Pal")] == paces.split()
