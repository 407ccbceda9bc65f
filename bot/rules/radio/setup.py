"""Putting vehicles, people and obstacles into a fight."""

from bot.engine import limits, typed
from bot.engine.markup import bold, counted, listed
from bot.engine.refusal import Refusal
from bot.engine.ruleset import Seat
from bot.engine.state import HEROES, VILLAINS, Piece
from bot.rules.radio import sheet, tables
from bot.rules.radio.damage import take_wheel
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Obstacle, Radio, RadioPlay, Squad, Vehicle
from bot.rules.radio.tables import Medium, Place


def build(state: Radio, name: str, size: str, medium: Medium | None, mounted: str | None, side: str) -> Vehicle:
    if len(state.vehicles) >= tables.MOST_VEHICLES:
        raise Refusal(f"A fight holds at most {tables.MOST_VEHICLES} vehicles. Add fewer, or use /gm remove.")
    size, weapons = typed.word(size, tables.ARMOUR, "class"), sheet.read_weapons(mounted or "", None)
    load = sum(weapon.damage for weapon in weapons)
    if (armour := tables.ARMOUR[size] - load) < 1:
        raise Refusal(
            f"Those weapons take {load} armour and a {size} vehicle has {tables.ARMOUR[size]}. "
            "At least 1 must be left: mount fewer, or choose a heavier class."
        )
    medium = medium or next((other.medium for other in state.vehicles.values()), "land")
    vehicle = state.place(
        Vehicle(name=name, side=side, medium=medium, mounted=weapons, full_armour=armour, armour=armour)
    )
    state.vehicles[vehicle.id] = vehicle
    return vehicle


def add_vehicle(
    play: RadioPlay,
    name: str,
    size: str,
    medium: Medium | None = None,
    mounted: str | None = None,
    side: str | None = None,
) -> None:
    side = play.state.side(side, HEROES)
    if play.state.begun:
        play.authority.require_gm("add a vehicle once the fight has begun")
    if side != HEROES:
        play.authority.require_gm(f"add a vehicle for a side other than {HEROES}")
    vehicle = build(play.state, typed.name(name), size, medium, mounted, side)
    arms = f", mounting {listed(weapon.name for weapon in vehicle.mounted)}" if vehicle.mounted else ""
    play.emit(f"{bold(vehicle.name)} is ready for {side}{arms}.")


def usable(state: Radio) -> list[Vehicle]:
    return [vehicle for vehicle in state.vehicles.values() if vehicle.status == "running"]


def vehicle_names(play: RadioPlay) -> list[str]:
    return [vehicle.name for vehicle in usable(play.state)]


def find_vehicle(state: Radio, name: str) -> Vehicle:
    named = {vehicle.name: vehicle for vehicle in state.vehicles.values()}
    vehicle = typed.pick(name, named, "vehicle in this fight", "/radio vehicle adds one.")
    if vehicle.status != "running":
        raise Refusal(f"{vehicle.name} has {vehicle.status}. Choose a vehicle that is still running.")
    return vehicle


def open_to_players(state: Radio) -> list[Vehicle]:
    """The heroes' vehicles, or failing those any that no NPC drives: a free wheel first, then the emptiest."""
    ours = [vehicle for vehicle in usable(state) if vehicle.side == HEROES] or [
        vehicle for vehicle in usable(state) if not vehicle.driver or state.fighters[vehicle.driver].character
    ]
    if not ours:
        raise Refusal("There is no vehicle for players to board yet. Add one with /radio vehicle.")
    return sorted(ours, key=lambda vehicle: (bool(vehicle.driver), len(vehicle.passengers)))


def seats(state: Radio) -> list[Seat]:
    vehicles = open_to_players(state)
    places = [(v, "driver") for v in vehicles if not v.driver] + [(v, "passenger") for v in vehicles]
    return [Seat(f"{v.id}{place[0]}", f"{v.name}: {place}", {"vehicle": v.name, "seat": place}) for v, place in places]


def join(play: RadioPlay, person: Person, vehicle: str | None = None, seat: Place | None = None) -> None:
    state = play.state
    ride = find_vehicle(state, vehicle) if vehicle else open_to_players(state)[0]
    if seat == "driver" and ride.driver:
        driver = state.fighters[ride.driver].name
        raise Refusal(f"{driver} already drives {ride.name}. Join as a passenger; the GM can swap with /radio seat.")
    place = seat or ("passenger" if ride.driver else "driver")
    person.side = ride.side
    state.seat(state.enter(person), ride, place)
    play.emit(f"{bold(person.name)} boards {ride.name} as {place}.")


def add_npc(
    play: RadioPlay,
    name: str,
    vehicle: str,
    seat: Place | None = None,
    skill: int = tables.SKILLED,
    wounds: int | None = None,
    weapons: str | None = None,
) -> None:
    join(play, sheet.create_npc(typed.name(name), skill, wounds, weapons), vehicle, seat)


def add_squad(
    play: RadioPlay,
    name: str,
    size: str,
    count: int = 1,
    crew: int = 1,
    skill: int = tables.SKILLED,
    pool: int | None = None,
    mounted: str | None = None,
    weapons: str | None = None,
    medium: Medium | None = None,
    side: str | None = None,
) -> None:
    state, side = play.state, play.state.side(side, VILLAINS)
    heads = typed.within(count, "count", 1, tables.MOST_VEHICLES) * typed.within(crew, "crew", 1, limits.PEOPLE)
    pool = heads * tables.POOL_A_HEAD if pool is None else typed.within(pool, "pool", 1, limits.AMOUNT)
    squad = state.place(Squad(name=typed.name(name), side=side, full_pool=pool, pool=pool))
    state.squads[squad.id] = squad
    for number in range(1, count + 1):
        vehicle = build(state, f"{squad.name} {number}", size, medium, mounted, side)
        for seat in range(crew):
            role = "driver" if not seat else "passenger" if crew == 2 else f"passenger {seat}"
            henchman = sheet.create_npc(f"{vehicle.name} {role}", skill, None, weapons)
            henchman.side, henchman.squad = side, squad.id
            state.seat(state.enter(henchman), vehicle, "passenger" if seat else "driver")
    play.emit(f"Enter {bold(squad.name)} for {side}: {counted(count, 'vehicle')}, {crew} aboard each.")


def add_obstacle(play: RadioPlay, description: str, modifier: int = 0, now: bool = False) -> None:
    if len(play.state.prepared) >= limits.LIST:
        raise Refusal(f"{limits.LIST} obstacles are waiting, which is the limit. Add more once some have come up.")
    typed.within(modifier, "modifier", -limits.MODIFIER, limits.MODIFIER)
    play.state.prepared.append(
        Obstacle(description=typed.prose(description, "description"), modifier=modifier, now=now)
    )
    play.emit(f"🚧 The GM {'places an obstacle just ahead' if now else 'prepares an obstacle'}.")


def vacate(play: RadioPlay, vehicle: Vehicle | None) -> None:
    if vehicle and play.state.begun and vehicle.status == "running" and not vehicle.driver:
        take_wheel(play, vehicle)


def move(play: RadioPlay, who: str, vehicle: str, seat: Place | None = None) -> None:
    state = play.state
    person = typed.pick(who, {person.name: person for person in state.fighters.values()}, "person in this fight")
    ride, left = find_vehicle(state, vehicle), state.vehicles.get(person.vehicle)
    place = seat or ("passenger" if ride.driver else "driver")
    if left is ride and state.place_of(person) == place:
        raise Refusal(f"{person.name} is already {place} of {ride.name}. Name another vehicle or seat.")
    if place == "driver" and not state.wounds_left(person):
        raise Refusal(f"{person.name} is in no state to drive. Seat them as a passenger, or use /gm heal.")
    if left is ride and place == "passenger" and state.begun and len(state.crew(ride)) < 2:
        raise Refusal(f"No one else could drive {ride.name}. Seat the new driver instead.")
    taken = place == "driver" and ride.side != person.side
    state.seat(person, ride, place)
    play.emit(f"{bold(person.name)} is now {place} of {ride.name}{f', and takes it for {person.side}' * taken}.")
    vacate(play, left)


def remove(play: RadioPlay, piece: Piece) -> None:
    """A vehicle goes with its NPCs and leaves its players on foot. A squad goes with the vehicles that it drives."""
    state = play.state
    leaving = [person for person in state.members(piece) if person is piece or not person.character]
    rides = [state.vehicles[person.vehicle] for person in leaving if person.vehicle]
    scrapped = [piece] if isinstance(piece, Vehicle) else []
    if isinstance(piece, Squad):
        scrapped = [ride for ride in rides if all(person.squad == piece.id for person in state.aboard(ride))]
    for person in leaving:
        state.unseat(person)
        del state.fighters[person.id]
    for vehicle in scrapped:
        for person in state.aboard(vehicle):
            state.unseat(person)
        state.vehicles.pop(vehicle.id, None)
    state.squads = {key: squad for key, squad in state.squads.items() if state.members(squad)}
    for ride in rides:
        vacate(play, state.vehicles.get(ride.id))
