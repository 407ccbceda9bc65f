from typing import get_args

from bot.rules.radio import seating, setup, tables
from bot.rules.radio.pieces import HouseRules

WEAPONS = ("none", "fist", "pistol +3, grenade", "club -2, ray gun 6 area +4")
MOUNTED = (None, "machine gun", "cannon", "gun 1 piercing, gun 1 piercing, gun 2 area")


def house_rules(source):
    return HouseRules(obstacles=source.choice(["random", "gm"]), obstacle_lasts_round=source.random() < 0.3)


def vehicle(source):
    kinds = {"size": [*tables.ARMOUR], "medium": get_args(tables.Medium), "mounted": MOUNTED}
    return {option: source.choice(values) for option, values in kinds.items()}


def add_npcs(play, source, name, side):
    kind, arms = source.choice(["squad", "squad", "car", "car", "gang", "walker"]), source.choice(WEAPONS)
    if kind == "squad":
        crew = {"count": source.randint(1, 3), "crew": source.randint(1, 3)}
        setup.add_squad(play, name, side=side, weapons=arms, **crew, **vehicle(source))
    elif kind == "gang":
        setup.add_gang(play, name, source.randint(1, 4), weapons=arms, side=side)
    elif kind == "walker":
        setup.add_npc(play, name, weapons=arms, side=side)
    else:
        setup.add_vehicle(play, f"{name} car", side=side, **vehicle(source))
        setup.add_npc(play, name, f"{name} car", skill=source.choice([-2, 2, 5]), weapons=arms)
    if not play.state.begun and source.random() < 0.15:
        setup.call_chase(play, source.choice(["heroes", side]), source.randint(1, 5))


def add_player(play, source, fighter):
    sheet = {"wounds": source.randint(1, 12), "drive": source.randint(-2, 5), "weapons": source.choice(WEAPONS)}
    play.ruleset.edit(fighter, sheet | {"stunts": source.choice(["none", "wheelie +3"]), "skills": "leap +3"})
    if source.random() < 0.4:
        setup.add_vehicle(play, f"{fighter.name} car", **vehicle(source))
    seating.join(play, fighter)


def meddle(play, source):
    """The ruleset's own commands."""
    state, choice = play.state, source.random()
    if choice < 0.2:
        setup.add_obstacle(play, "A ditch", source.randint(-4, 2), now=source.random() < 0.5)
    elif choice < 0.3:
        setup.call_chase(play, source.choice([*state.pieces()]).side, source.randint(1, 5))
    else:
        person = source.choice([*state.fighters.values()])
        ride = source.choice(["on foot", *(each.name for each in state.vehicles.values())])
        setup.move(play, person.name, ride, source.choice([None, "driver", "passenger"]))


def is_about(state, person):
    here = state.vehicles[person.vehicle].status == "running" if person.vehicle else person.on_foot
    return here and state.wounds_left(person) and not person.fate and not person.falling


def may_be_healed(_, fighter):
    return fighter.aided


def sides_left(state):
    if state.chase and state.chase.won:
        return {state.chase.quarry}
    return {person.side for person in state.fighters.values() if is_about(state, person)}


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
    assert not any(person.vehicle and person.footing for person in state.fighters.values())
    assert all(0 <= squad.pool <= squad.full_pool for squad in state.squads.values())
    falling = [person for person in state.fighters.values() if person.falling]
    for person in falling:
        assert state.vehicles[person.vehicle].medium not in tables.SURFACE
        assert state.wounds_left(person)
        assert not state.outcome
    assert state.outcome or falling or len(sides_left(state)) > 1


def may_be_asked(state, person):
    return person.falling or is_about(state, person)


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
