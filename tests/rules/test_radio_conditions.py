"""Conditions and reserves, where vehicles and squads make them differ from the other games'."""

from bot.engine import reserves
from tests.rules.radio_cast import (
    MANOEUVRES,
    PISTOL,
    cast,
    drive,
    heroes,
    hurt,
    passes,
    seat,
    squad,
)


def test_cover_hiding_and_stunning_on_the_road():
    fight = cast()
    fight.condition("Van", "cover")
    fight.condition("Rex", "stunned")
    fight.begin("1 6")
    assert (fight.asked(), fight.offers()) == (["Jake"], ["standard", "escape", "reckless"])
    fight.condition("Car", "hidden")
    fight.answer("Jake", "standard", f"6  {MANOEUVRES}")
    assert fight.percent(PISTOL) == 28  # +3 −1 −4 needs 14
    fight.answer("Jake", PISTOL, f"13  {MANOEUVRES}")
    assert fight.offers("Rex")[0] == PISTOL  # the shot showed Jake
    fight.answer("Rex", "pass")
    fight.answer("Jake", PISTOL, "14 1  6 1")
    assert [fight.conditions(name) for name in ("Van", "Car", "Rex")] == [[], [], []]


def test_a_driver_who_surrenders_stops():
    fight = cast("Ada")
    fight.command("npc", name="Mo", vehicle="Van")
    fight.begin("6 5 2 1")
    fight.condition("Rex", "surrendered")
    assert fight["Rex"].fate == "surrendered"
    assert (fight["Van"].status, hurt(fight, "Rex", "Mo")) == ("stopped", [(0, 0), (0, 0)])


def test_a_boarder_takes_the_wheel_from_a_driver_who_surrenders():
    fight = cast("Ada")
    fight.command("npc", name="Mo", vehicle="Van")
    fight.begin("6 5 2 1")
    seat(fight, "Ada", "Van")
    fight.condition("Rex", "surrendered")
    assert (fight["Van"].driver, fight.state.outcome) == (fight["Ada"].id, None)  # Mo fights on


def test_a_squad_changes_name_and_side_whole_and_slips_away_hidden():
    fight = heroes()
    squad(fight, count=2)
    fight.override(lambda play, bikers: play.state.rename(bikers, "Wasps"), "Bikers")
    fight.override(lambda play, bike: play.state.change_side(bike, "police"), "Wasps 2")
    assert {each.side for each in fight.state.pieces() if each.name.startswith("Wasps")} == {"police"}
    fight.begin("6 1")
    fight.condition("Wasps", "hidden")
    drive(fight)
    assert fight.offers("Jake") == ["other", "pass"]
    passes(fight, 3, MANOEUVRES)
    passes(fight, 3)
    assert fight.state.outcome.away == ["police"]


def test_a_squad_waits_in_reserve_with_its_dents():
    fight = cast()
    squad(fight, count=2, crew=2, weapons="club")
    fight.damage("Bikers 2", 3)
    fight.damage("Bikers", 2)
    fight.override(reserves.withdraw, "Bikers", round=1)
    assert not fight.state.squads
    fight.begin("6 3 2 1")
    assert (fight["Bikers"].pool, fight["Bikers 2"].armour) == (14, 2)
    assert [each.name for each in fight.state.aboard(fight["Bikers 2"])] == ["Bikers 2 driver", "Bikers 2 passenger"]
