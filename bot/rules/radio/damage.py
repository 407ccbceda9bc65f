"""Armour, then passengers, then the driver; what a crash does; and who has the wheel afterwards."""

from collections import Counter

from bot.engine.pieces import SLIPPED_AWAY, SURRENDERED, Status
from bot.engine.state import Step
from bot.rules.radio import events, track
from bot.rules.radio.pieces import Squad, Vehicle
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.tables import CRASH_DAMAGE, SURFACE, Kind


def hit(play: RadioPlay, vehicle: Vehicle, amount: int, kind: Kind) -> None:
    """Take damage off a vehicle's armour, and crash it if none is left."""
    stopped = min(amount, vehicle.armour)
    vehicle.armour -= stopped
    if not vehicle.armour:
        crash(play, vehicle, overflow(play.state, vehicle, amount - stopped), kind)


def overflow(state: Radio, vehicle: Vehicle, amount: int) -> Counter[int]:
    """Share out damage that got past the armour, by the id of whoever bears it.

    It goes a point at a time round the conscious passengers, and what they cannot take goes to the driver.
    """
    exposed = [person for person in state.aboard(vehicle) if state.able(person)]
    if state.squad_of(vehicle):
        exposed = [person for person in exposed if person.side == vehicle.side]
    shares: Counter[int] = Counter()
    for place in ("passenger", "driver"):
        people = [person for person in exposed if state.place_of(person) == place]
        before = None
        while amount != before:  # until a pass round them places nothing
            before = amount
            for person in people:
                bearer = person.squad or person.id
                if amount and shares[bearer] < state.wounds_left(person):
                    shares[bearer] += 1
                    amount -= 1
    return shares


def wound_all(play: RadioPlay, shares: Counter[int], kind: Kind) -> None:
    for bearer, amount in shares.items():
        wound(play, play.state.squads.get(bearer) or play.state.fighters[bearer], amount, kind)


def wound(play: RadioPlay, who: Person | Squad, amount: int, kind: Kind, *, told: bool = False) -> None:
    """Take wounds off a person or a pool. `told` means that the story has already given the amount."""
    if isinstance(who, Squad):
        if lost := min(amount, who.pool):
            who.pool -= lost
            play.emit(events.Wounded(who, lost, who.pool, dot=False, told=told))
    elif not who.dead and (lost := min(amount, who.wounds_left)):
        dot = kind == "piercing" and not who.heads
        who.condition.wounds_taken += lost
        who.condition.piercing_dots += dot
        play.emit(events.Wounded(who, lost, who.wounds_left, dot, told))


def kill(state: Radio, person: Person) -> None:
    person.condition.dead = True
    person.falling = False
    if state.vehicles[person.vehicle].status != "crashed":  # they fell from it
        state.unseat(person)


def crash(
    play: RadioPlay, vehicle: Vehicle, excess: Counter[int] | None = None, kind: Kind = "area", *, at_once: bool = True
) -> None:
    """Wreck a vehicle, and hurt those aboard: first with any `excess` damage, and then with the crash itself.

    Those who must bail out try `at_once`, or else on their turn.
    """
    state = play.state
    vehicle.status = "crashed"
    play.emit(events.Crashed(vehicle))
    wound_all(play, excess or Counter(), kind)
    shares: Counter[int] = Counter()
    for person in state.aboard(vehicle):
        if person.has(SURRENDERED):
            continue
        if vehicle.medium in SURFACE or person.squad:
            shares[person.squad or person.id] += CRASH_DAMAGE
        else:
            person.falling = not person.dead
    wound_all(play, shares, "area")
    if at_once and (falling := [person for person in state.aboard(vehicle) if person.falling]):
        order = {person.id: place for place, person in enumerate(state.in_order())}
        falling.sort(key=lambda person: order.get(person.id, len(order)))
        play.next(*[Step("bail", person.id) for person in falling])
    settle(play)


def settle(play: RadioPlay) -> None:
    """Deal with those who can no longer jump, flee or steer."""
    state = play.state
    if not state.begun:
        return
    for person in state.fighters.values():
        if person.falling and not state.wounds_left(person):
            kill(state, person)
            play.emit(events.TriedToBail(person, None))
        elif person.footing == "fleeing" and not state.able(person):
            person.footing = "standing"
        elif person.has(SLIPPED_AWAY):
            state.unseat(person)
            person.footing = "away"
    for vehicle in state.vehicles.values():
        if vehicle.has(SLIPPED_AWAY):
            vehicle.status = "escaped"
        elif vehicle.status in ("running", "stopped") and (vehicle.driver or vehicle.passengers):
            mind_the_wheel(play, vehicle)
    if state.chase:
        state.chase.places = track.line_up(state, state.chase)


def mind_the_wheel(play: RadioPlay, vehicle: Vehicle) -> None:
    """Find the vehicle a driver, among the crew and then the boarders.

    With none it crashes, unless its squad is beaten or its driver has given up: then it only stops.
    """
    state = play.state
    driver = state.fighters.get(vehicle.driver)
    boarders = state.boarders(vehicle)
    given_up = vehicle.has(SURRENDERED) or bool(driver and driver.has(SURRENDERED))
    if driver and state.able(driver) and not given_up:
        vehicle.status = "running"
    elif (given_up or (driver and driver.squad)) and not boarders:
        if vehicle.status == "running":
            vehicle.status = "stopped"
            play.emit(events.Stopped(vehicle))
    elif heirs := boarders if given_up else [*state.crew(vehicle), *boarders]:
        take_wheel(play, vehicle, heirs[0])
    else:
        crash(play, vehicle)


def take_wheel(play: RadioPlay, vehicle: Vehicle, heir: Person) -> None:
    if vehicle.has(SURRENDERED):
        vehicle.lose(SURRENDERED)
        for person in play.state.crew(vehicle):
            play.give(person, Status(name=SURRENDERED))
    play.emit(events.TookWheel(heir, vehicle, captured=heir.side != vehicle.side))
    play.state.seat(heir, vehicle, "driver")
    vehicle.status = "running"
