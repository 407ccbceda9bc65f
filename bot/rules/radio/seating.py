"""Where people go when they come into a fight: a seat, or their own two feet."""

from bot.engine import typed
from bot.engine.markup import bold
from bot.engine.pieces import HEROES
from bot.engine.refusal import Refusal
from bot.engine.ruleset import Seat
from bot.engine.story import the
from bot.rules.radio.pieces import Vehicle
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.tables import Place

ON_FOOT = "on foot"


def usable(state: Radio) -> list[Vehicle]:
    return [vehicle for vehicle in state.vehicles.values() if vehicle.status == "running"]


def find_ride(state: Radio, name: str) -> Vehicle | None:
    """Find a running vehicle by name. None means on foot."""
    named = {vehicle.name: vehicle for vehicle in state.vehicles.values()}
    if typed.loose(name) in ("onfoot", "foot") and not typed.same(name, named):
        return None
    vehicle = typed.pick(name, named, "vehicle in this fight", f"/radio vehicle adds one, or choose “{ON_FOOT}”.")
    if vehicle.status != "running":
        raise Refusal(f"{vehicle.name} has {vehicle.status}. Choose a vehicle that is still running.")
    return vehicle


def roomiest(vehicles: list[Vehicle]) -> list[Vehicle]:
    return sorted(vehicles, key=lambda vehicle: (bool(vehicle.driver), len(vehicle.passengers)))


def open_to_players(state: Radio) -> list[Vehicle]:
    """The heroes' vehicles, or failing those any that a player drives."""
    ours = [vehicle for vehicle in usable(state) if vehicle.side == HEROES]
    return roomiest(ours or [vehicle for vehicle in state.running() if not state.is_npc(vehicle)])


def seats(state: Radio) -> list[Seat]:
    """The seats that Join offers. The first is the default, so another side's come after going on foot."""
    ours = open_to_players(state)
    spare = [] if ours else [vehicle for vehicle in usable(state) if not vehicle.driver]
    on_foot = Seat("foot", f"On foot ({HEROES})", {"vehicle": ON_FOOT})
    return [*seats_in(ours), on_foot, *seats_in(spare)]


def seats_in(vehicles: list[Vehicle]) -> list[Seat]:
    places = [(v, "driver") for v in vehicles if not v.driver] + [(v, "passenger") for v in vehicles]
    return [
        Seat(f"{v.id}{place[0]}", f"{v.name}: {place} ({v.side})", {"vehicle": v.name, "seat": place})
        for v, place in places
    ]


def join(
    play: RadioPlay, person: Person, vehicle: str | None = None, seat: Place | None = None, side: str | None = None
) -> None:
    state = play.state
    if vehicle:
        ride = find_ride(state, vehicle)
    else:
        rides = open_to_players(state)
        ride = next((each for each in rides if not side or each.side == state.side(side, HEROES) == HEROES), None)
    person.side = side_for(state, ride, side, HEROES)
    person.masked = person.side != HEROES and play.authority.is_gm() and play.authority.owns(person)
    enter(play, person, ride, seat)


def side_for(state: Radio, ride: Vehicle | None, side: str | None, default: str) -> str:
    chosen = state.side(side, ride.side if ride else default)
    if ride and chosen != ride.side:
        raise Refusal(f"Whoever boards {ride.name} joins {ride.side}. Leave side out, or go “{ON_FOOT}”.")
    return chosen


def enter(play: RadioPlay, person: Person, ride: Vehicle | None, seat: Place | None = None) -> None:
    state = play.state
    if not ride:
        refuse_seat(seat)
        state.set_down(state.enter(person))
        play.emit(f"Enter {bold(person.name)}, on foot, for {the(person.side)}.")
        return
    if seat == "driver" and ride.driver:
        driver = state.fighters[ride.driver].name
        raise Refusal(f"{driver} already drives {ride.name}. Join as a passenger; the GM can swap with /radio seat.")
    place = seat or ("passenger" if ride.driver else "driver")
    state.seat(state.enter(person), ride, place)
    play.emit(f"{bold(person.name)} boards {ride.name} as {place}.")


def refuse_seat(seat: Place | None) -> None:
    if seat:
        raise Refusal(f"Someone on foot cannot be a {seat}. Name a vehicle, or leave seat out.")


def reseat(play: RadioPlay, person: Person, ride: Vehicle, seat: Place | None) -> None:
    state = play.state
    place = seat or ("passenger" if ride.driver else "driver")
    if person.vehicle == ride.id and state.place_of(person) == place:
        raise Refusal(f"{person.name} is already {place} of {ride.name}. Name another vehicle or seat.")
    if place == "driver" and not state.wounds_left(person):
        raise Refusal(f"{person.name} is in no state to drive. Seat them as a passenger, or use /gm heal.")
    if person.vehicle == ride.id and place == "passenger" and state.begun and len(state.crew(ride)) < 2:
        raise Refusal(f"No one else could drive {ride.name}. Seat the new driver instead.")
    taken = f", and takes it for {the(person.side)}" if place == "driver" and ride.side != person.side else ""
    state.seat(person, ride, place)
    play.emit(f"{bold(person.name)} is now {place} of {ride.name}{taken}.")
