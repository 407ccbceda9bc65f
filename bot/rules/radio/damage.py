"""Armour, then passengers, then the driver; and what a crash does."""

from collections import Counter

from bot.engine.state import Step
from bot.rules.radio import events
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay, Squad, Vehicle
from bot.rules.radio.tables import CRASH_DAMAGE, SURFACE, Kind


def hit(play: RadioPlay, vehicle: Vehicle, amount: int, kind: Kind, *, by_own_ram: bool = False) -> None:
    stopped = min(amount, vehicle.armour)
    vehicle.armour -= stopped
    play.emit(events.Dented(vehicle, stopped, vehicle.armour, by_own_ram))
    if not vehicle.armour:
        wound_all(play, overflow(play.state, vehicle, amount - stopped), kind)
        crash(play, vehicle, bail_at_once=True)


def overflow(state: Radio, vehicle: Vehicle, amount: int) -> Counter[int]:
    """A point at a time round the conscious passengers, and what they cannot take to the driver."""
    shares: Counter[int] = Counter()
    for people in (vehicle.passengers, (vehicle.driver,) if vehicle.driver else ()):
        before = None
        while amount != before:
            before = amount
            for person in map(state.fighters.__getitem__, people):
                bearer = person.squad or person.id
                if amount and shares[bearer] < state.wounds_left(person):
                    shares[bearer] += 1
                    amount -= 1
    return shares


def wound_all(play: RadioPlay, shares: Counter[int], kind: Kind) -> None:
    for bearer, amount in shares.items():
        wound(play, play.state.squads.get(bearer) or play.state.fighters[bearer], amount, kind)


def wound(play: RadioPlay, who: Person | Squad, amount: int, kind: Kind) -> None:
    if isinstance(who, Squad):
        if lost := min(amount, who.pool):
            who.pool -= lost
            play.emit(events.Wounded(who, lost, who.pool, dot=False))
    elif not who.dead and (lost := min(amount, who.wounds_left)):
        who.condition.wounds_taken += lost
        who.condition.piercing_dots += kind == "piercing"
        who.wounded = True
        play.emit(events.Wounded(who, lost, who.wounds_left, dot=kind == "piercing"))


def kill(person: Person) -> None:
    person.condition.dead, person.falling = True, False


def crash(play: RadioPlay, vehicle: Vehicle, *, bail_at_once: bool) -> None:
    state = play.state
    vehicle.status = "crashed"
    play.emit(events.Crashed(vehicle))
    shares: Counter[int] = Counter()
    for person in state.aboard(vehicle):
        if vehicle.medium in SURFACE or person.squad:
            shares[person.squad or person.id] += CRASH_DAMAGE
        else:
            person.falling = not person.dead
    wound_all(play, shares, "area")
    if bail_at_once and (falling := [person for person in state.aboard(vehicle) if person.falling]):
        order = {person.id: place for place, person in enumerate(state.in_order())}
        falling.sort(key=lambda person: order.get(person.id, len(order)))
        play.next(*[Step("bail", person.id) for person in falling])
    settle(play)


def settle(play: RadioPlay) -> None:
    """Deals with those who can no longer jump or steer."""
    state = play.state
    if not state.begun:
        return
    for person in state.fighters.values():
        if person.falling and not state.wounds_left(person):
            kill(person)
            play.emit(events.TriedToBail(person, None))
    for vehicle in state.vehicles.values():
        driver = state.fighters.get(vehicle.driver)
        if vehicle.status != "running" or (driver and state.wounds_left(driver)):
            continue
        if driver and driver.squad:
            vehicle.status = "stopped"
            play.emit(events.Stopped(vehicle))
        elif driver or vehicle.passengers:
            take_wheel(play, vehicle)


def take_wheel(play: RadioPlay, vehicle: Vehicle) -> None:
    """The first conscious passenger does; a boarder only when none of the crew can."""
    state = play.state
    able = [state.fighters[each] for each in vehicle.passengers if state.wounds_left(state.fighters[each])]
    if not able:
        crash(play, vehicle, bail_at_once=True)
        return
    heir = min(able, key=lambda person: person.side != vehicle.side)
    state.seat(heir, vehicle, "driver")
    play.emit(events.TookWheel(heir, vehicle))
