"""Whom autopilot attacks, and with what."""

from enum import IntEnum
from functools import partial
from typing import NamedTuple

from bot.engine.state import Answer
from bot.rules.radio import attacks, on_foot, tables
from bot.rules.radio.attacks import Foe
from bot.rules.radio.pieces import Vehicle
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio


class Priority(IntEnum):
    DRIVER = 0  # of the attacker's own vehicle, once boarded
    ABOARD = 1
    ON_FOOT = 2
    VEHICLE = 3
    VEHICLE_WITH_ALLY = 4


class Rank(NamedTuple):
    """The lowest is attacked first."""

    priority: Priority
    left: int  # armour or wounds
    id: int


def rank(state: Radio, person: Person, foe: Foe) -> Rank:
    if isinstance(foe, Vehicle):
        priority = Priority.VEHICLE_WITH_ALLY if attacks.allies_aboard(state, person, foe) else Priority.VEHICLE
    elif foe.vehicle:
        priority = Priority.DRIVER if state.place_of(foe) == "driver" else Priority.ABOARD
    else:
        priority = Priority.ON_FOOT
    return Rank(priority, attacks.left_in(state, foe), foe.id)


def act(state: Radio, person: Person) -> Answer:
    """Attack the first-ranked foe in reach with the strongest weapon, and ram only for want of one."""
    if person.heads:
        return Answer("attack" if any(on_foot.shots(state, person)) else "pass")
    held = attacks.to_hand(state, person)
    last_resort = {}
    if (vehicle := state.vehicles.get(person.vehicle)) and vehicle.driver == person.id:
        if (ram := held.pop("ram", None)) and vehicle.medium in tables.SURFACE and vehicle.armour > 1:
            last_resort["ram"] = ram
        if vehicle.mounted and len(state.crew(vehicle)) > 1:  # the crew fire those
            held = {key: attack for key, attack in held.items() if attack.mount is None}
    for foe in sorted(attacks.foes(state, person), key=partial(rank, state, person)):
        if key := attacks.strongest(state, person, held, foe) or attacks.strongest(state, person, last_resort, foe):
            return Answer(key, foe.id)
    return Answer("pass")
