"""The cast of most radio tests: Jake in a Car, and Rex, whom the GM plays by hand, in a Van."""

from bot.rules.radio import RADIO, setup
from tests.rules.harness import Fight

PISTOL = "c:pistol"
MANOEUVRES = "15 15  10 10"  # two drivers pass, and their positions are level


def vehicle(fight, name, size="medium", **options):
    fight.command("vehicle", name=name, size=size, **options)


def squad(fight, name="Bikers", size="light", **options):
    fight.command("squad", name=name, size=size, **options)


def seat(fight, who, vehicle, seat=None):
    return fight.do(setup.move, who, vehicle, seat)


def heroes(*passengers, autopilot=False, car=None, rules=None, **jake):
    """Jake, with drive +2 and pistol +3, and his passengers, with 4 wounds and pistol +2."""
    fight = Fight(RADIO, autopilot, **rules or {})
    vehicle(fight, "Car", **car or {})
    fight.join("Jake", {"drive": 2, "weapons": "pistol +3"} | jake)
    for name in passengers:
        fight.join(name, {"wounds": 4, "weapons": "pistol +2"}, vehicle="Car")
    return fight


def cast(*passengers, van=None, rex=None, **options):
    fight = heroes(*passengers, **options)
    vehicle(fight, "Van", side="villains", **van or {})
    fight.command("npc", name="Rex", vehicle="Van", **{"weapons": "pistol"} if rex is None else rex)
    return fight


def afoot(**sheets):
    fight = Fight(RADIO, autopilot=False)
    for name, sheet in sheets.items():
        fight.join(name, sheet)
    return fight


def drive(fight, dice=f"6  {MANOEUVRES}", jake="standard", foe="standard"):
    """Jake and the one foe still asked choose their driving. By default there is no obstacle, and both pass."""
    fight.answer("Jake", jake)
    (other,) = fight.asked()
    return fight.answer(other, foe, dice)


def passes(fight, times, dice=""):
    """So many pass in turn. The dice are those that follow the last of them."""
    for _ in range(times - 1):
        fight.answer(fight.asked()[0], "pass")
    return fight.answer(fight.asked()[0], "pass", dice)


def order(fight):
    return [slot.name for slot in fight.state.initiative]


def hurt(fight, *people):
    """Each one's wounds and piercing dots."""
    conditions = [fight[name].condition for name in people]
    return [(each.wounds_taken, each.piercing_dots) for each in conditions]


def condition(fight, name):
    return fight[name].condition.model_dump()


def places(fight, *movers):
    return [fight.state.chase.places[fight[name].id] for name in movers]
