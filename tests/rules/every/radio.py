from typing import get_args

from bot.rules.radio import setup, tables
from bot.rules.radio.state import HouseRules

WEAPONS = ("none", "fist", "pistol +3, grenade", "club -2, ray gun 6 area +4")
MOUNTED = (None, "machine gun", "cannon", "gun 1 piercing, gun 1 piercing, gun 2 area")


def house_rules(source):
    return HouseRules(obstacles=source.choice(["random", "gm"]), obstacle_lasts_round=source.random() < 0.3)


def vehicle(source):
    kinds = {"size": [*tables.ARMOUR], "medium": get_args(tables.Medium), "mounted": MOUNTED}
    return {option: source.choice(values) for option, values in kinds.items()}


def add_npcs(play, source, name, side):
    if source.random() < 0.5:
        crew = {"count": source.randint(1, 3), "crew": source.randint(1, 3), "weapons": source.choice(WEAPONS)}
        setup.add_squad(play, name, side=side, **crew, **vehicle(source))
    else:
        setup.add_vehicle(play, f"{name} car", side=side, **vehicle(source))
        setup.add_npc(play, name, f"{name} car", skill=source.choice([-2, 2, 5]), weapons=source.choice(WEAPONS))


def add_player(play, source, fighter):
    sheet = {"wounds": source.randint(1, 12), "drive": source.randint(-2, 5), "weapons": source.choice(WEAPONS)}
    play.ruleset.edit(fighter, sheet | {"stunts": source.choice(["none", "wheelie +3"])})
    if source.random() < 0.5 or not any(each.side == "heroes" for each in play.state.running()):
        setup.add_vehicle(play, f"{fighter.name} car", **vehicle(source))
    setup.join(play, fighter)


def meddle(play, source):
    """The ruleset's own commands."""
    state = play.state
    if source.random() < 0.2:
        setup.add_obstacle(play, "A ditch", source.randint(-4, 2), now=source.random() < 0.5)
    else:
        person, ride = source.choice([*state.fighters.values()]), source.choice([*state.vehicles.values()])
        setup.move(play, person.name, ride.name, source.choice([None, "driver", "passenger"]))


def sides_left(state):
    return {each.side for each in state.vehicles.values() if each.status == "running" and each.driver}


def check(state):
    for vehicle in state.vehicles.values():
        assert 0 <= vehicle.armour <= vehicle.full_armour
        assert vehicle.armour or vehicle.status in ("crashed", "escaped")
        if vehicle.status == "running" and state.aboard(vehicle):
            driver = state.fighters[vehicle.driver]
            assert state.wounds_left(driver)
            assert driver.side == vehicle.side
    seated = [(person.id, vehicle.id) for vehicle in state.vehicles.values() for person in state.aboard(vehicle)]
    assert sorted(seated) == [(person.id, person.vehicle) for person in state.fighters.values() if person.vehicle]
    assert all(0 <= squad.pool <= squad.full_pool for squad in state.squads.values())
    falling = [person for person in state.fighters.values() if person.falling]
    for person in falling:
        assert state.vehicles[person.vehicle].status == "crashed"
        assert state.wounds_left(person)
        assert not state.outcome
    assert state.outcome or falling or len(sides_left(state)) > 1


def may_be_asked(state, person):
    acting = person.from_round <= state.round and state.vehicles[person.vehicle].status == "running"
    return state.wounds_left(person) and (acting or person.falling)


async def largest(club, name, players):
    """Twenty vehicles, each a hit from crashing, and forty people."""
    carried = ", ".join(f"{name(n)} 1 piercing +{20 * (n % 2)}" for n in range(20))
    mounted = ", ".join(f"{name(n)} 1 area" for n in range(19))
    for number in range(20):
        ride, side = name(100 + number), name(200 + number % 2)
        await club.gm.slash("radio vehicle", name=ride, mounted=mounted, side=side, **{"class": "huge"})
        for seat in (2 * number, 2 * number + 1):
            if seat < len(players):
                await players[seat].slash("radio character", name=name(seat), weapons=carried)
                await players[seat].slash("radio join", character=name(seat), vehicle=ride)
            else:
                await club.gm.slash("radio npc", name=name(seat), vehicle=ride, weapons=carried)


async def npcs_alone(club):
    for side in ("heroes", "villains"):
        squad = {"class": "huge", "count": 10, "crew": 2, "skill": 5, "weapons": "fist"}
        await club.gm.does("radio squad", name=side.title(), side=side, **squad)
