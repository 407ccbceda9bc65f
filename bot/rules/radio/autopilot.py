"""Whom autopilot attacks, and with what."""

from functools import partial

from bot.engine.state import Answer
from bot.rules.radio import attacks, on_foot, tables
from bot.rules.radio.attacks import Foe
from bot.rules.radio.pieces import Vehicle
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio


def preference(state: Radio, foe: Foe) -> tuple[int, int, int]:
    """The driver of a boarded vehicle, anyone else aboard, those on foot, then vehicles. Of each kind, the weakest."""
    if isinstance(foe, Vehicle):
        return 3, foe.armour, foe.id
    if not foe.vehicle:
        return 2, foe.wounds_left, foe.id
    return 0 if state.place_of(foe) == "driver" else 1, state.wounds_left(foe), foe.id


def act(state: Radio, person: Person) -> Answer:
    if person.heads:
        return Answer("attack" if any(on_foot.shots(state, person)) else "pass")
    held, last_resort = attacks.to_hand(state, person), {}
    if (vehicle := state.vehicles.get(person.vehicle)) and vehicle.driver == person.id:
        if (ram := held.pop("ram", None)) and vehicle.medium in tables.SURFACE and vehicle.armour > 1:
            last_resort["ram"] = ram
        if vehicle.mounted and len(state.crew(vehicle)) > 1:
            held = {key: attack for key, attack in held.items() if attack.mount is None}
    for foe in sorted(attacks.foes(state, person), key=partial(preference, state)):
        if key := attacks.strongest(state, person, held, foe) or attacks.strongest(state, person, last_resort, foe):
            return Answer(key, foe.id)
    return Answer("pass")
