"""The fight from the Players' Guide, with its own dice."""

from bot.rules.radio import RADIO
from tests.rules.harness import Fight
from tests.rules.radio_cast import PISTOL, drive, hurt, order, squad, vehicle


def test_it_ends_with_the_books_wounds():
    fight = Fight(RADIO)
    vehicle(fight, "Motorcycle", "light")
    fight.join("Jake", {"wounds": 7, "drive": 2, "weapons": "pistol +3"})
    fight.join("Dr Herbivore", {"wounds": 6, "weapons": "pistol +2"})
    squad(fight, count=3, crew=2, skill=2, pool=12, mounted="machine gun")

    fight.begin("2 3 3 1")
    assert order(fight) == ["Dr Herbivore", "Bikers drivers", "Jake", "Bikers passengers"]
    drive(fight, "6  19 18  8 16", foe="reckless")
    shot = fight.answer("Dr Herbivore", PISTOL, "11 1  7 11")
    assert shot.sums("attack")[0] == (11, {"pistol": 2, "passenger": -1}, 12)
    assert fight["Bikers"].pool == 2
    fight.answer("Jake", "ram", "6  8 5  17 13  10 14")
    fight.answer("Dr Herbivore", PISTOL, "4  12 9")
    fight.answer("Jake", PISTOL, "8  11 8  4 1 4 2")

    assert order(fight) == ["Jake", "Bikers drivers", "Bikers passengers", "Dr Herbivore"]
    drive(fight, "2  17 12  7 12", jake="reckless")
    fight.answer("Jake", PISTOL, "4  9 6 4  15 6")
    assert fight.state.outcome.winner == "villains"
    assert hurt(fight, "Jake", "Dr Herbivore") == [(4, 0), (6, 1)]
