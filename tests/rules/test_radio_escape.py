from tests.rules.radio_cast import MANOEUVRES, PISTOL, cast, drive, heroes, hurt, order, passes, squad, vehicle


def test_an_escaping_driver_is_not_asked_a_passenger_is_and_five_gets_away():
    fight = cast("Ada")
    fight.begin("6 5 1")
    drive(fight, jake="escape")
    assert fight.asked() == ["Ada"]
    assert fight.answer("Ada", PISTOL, "2").sums("attack") == [(2, {"pistol": 2, "passenger": -1}, 3)]
    passes(fight, 1, MANOEUVRES)
    passes(fight, 2, "5")
    assert fight.state.outcome.away == ["heroes"]
    assert fight["Car"].status == "escaped"


def test_a_six_makes_it_a_chase_which_the_gm_can_take_up_again():
    fight = cast()
    fight.damage("Car", 3)
    fight.damage("Jake", 2)
    fight.begin("6 1")
    drive(fight, jake="escape")
    fight.answer("Rex", "pass", MANOEUVRES)
    fight.answer("Rex", "pass", "6")
    assert (fight.state.pursued, list(fight.state.outcome.sequels)) == ([fight["Car"].id], ["chase"])
    fight.take_up(dice="1 6")
    assert fight.state.round == 2
    assert order(fight) == ["Rex", "Jake"]
    assert (fight["Car"].armour, hurt(fight, "Jake")) == (7, [(2, 0)])


def test_the_pursued_stay_while_a_friend_fights_on():
    manoeuvres = "15 15 15  10 10 10"
    fight = heroes()
    squad(fight, count=2)
    vehicle(fight, "Van", side="villains")
    fight.command("npc", name="Rex", vehicle="Van")
    fight.begin("6 3 1")
    fight.answer("Bikers", "escape")
    drive(fight, f"6  {manoeuvres}")
    passes(fight, 2, manoeuvres)
    passes(fight, 2, "6   6 3 1")  # one escape roll for the whole squad
    assert order(fight) == ["Jake", "Bikers drivers", "Rex"]

    fight.answer("Bikers", "escape")
    drive(fight, f"6  {manoeuvres}", foe="escape")
    fight.answer("Jake", "pass", manoeuvres)
    fight.answer("Jake", "pass", "6 1")
    fight.take_up("chase", "6 1")
    assert fight.state.chase.quarry == "villains"


def test_a_latecomer_who_takes_the_wheel_does_not_manoeuvre_but_the_escape_is_still_rolled():
    fight = cast()
    fight.begin("6 1")
    drive(fight, jake="escape")
    fight.join("Ada")
    fight.remove("Jake")
    fight.answer("Rex", "pass", "15  10")
    assert fight["Car"].position == 0
    fight.answer("Rex", "pass", "1")
    assert fight["Car"].status == "escaped"
