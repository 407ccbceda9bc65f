"""The commands that put vehicles, NPCs and obstacles into a fight, move people, and call a chase."""

from bot.engine import limits, typed
from bot.engine.markup import bold, capital, counted, listed
from bot.engine.pieces import HEROES, VILLAINS
from bot.engine.refusal import Refusal
from bot.engine.story import the
from bot.rules.radio import seating, sheet, tables
from bot.rules.radio.pieces import Chase, Obstacle, Squad, Vehicle
from bot.rules.radio.seating import ON_FOOT
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.tables import Medium, Place
from bot.rules.radio.weapons import read_weapons


def read_class(text: str) -> tuple[str, Medium | None]:
    """Read a class, or a kind of vehicle. A kind, such as biplane, also gives the medium that it travels in."""
    if typed.matching(text, tables.ARMOUR) or not typed.matching(text, tables.VEHICLES):
        fix = "A kind of vehicle will also do, such as car, lorry or biplane."
        return typed.word(text, tables.ARMOUR, "class", fix), None
    return tables.VEHICLES[typed.word(text, tables.VEHICLES, "class")]


def park(state: Radio, vehicle: Vehicle) -> Vehicle:
    """Put a vehicle on the board, empty."""
    if len(state.vehicles) >= tables.MOST_VEHICLES:
        raise Refusal(f"A fight holds at most {tables.MOST_VEHICLES} vehicles. Add fewer, or use /gm remove.")
    state.vehicles[state.place(vehicle).id] = vehicle
    return vehicle


def build(state: Radio, name: str, size: str, medium: Medium | None, mounted: str | None, side: str) -> Vehicle:
    """Make and park a vehicle. Each mounted weapon costs its damage in armour."""
    size, its_medium = read_class(size)
    weapons = read_weapons(mounted or "", None)
    load = sum(weapon.damage for weapon in weapons)
    if (armour := tables.ARMOUR[size] - load) < 1:
        raise Refusal(
            f"Those weapons take {load} armour and a {size} vehicle has {tables.ARMOUR[size]}. "
            "At least 1 must be left: mount fewer, or choose a heavier class."
        )
    medium = medium or its_medium or next((other.medium for other in state.vehicles.values()), "land")
    return park(state, Vehicle(name=name, side=side, medium=medium, mounted=weapons, full_armour=armour, armour=armour))


def add_vehicle(
    play: RadioPlay,
    name: str,
    size: str,
    medium: Medium | None = None,
    mounted: str | None = None,
    side: str | None = None,
) -> None:
    side = play.state.side(side, HEROES)
    name = typed.name(name)
    if play.state.begun:
        play.authority.require_gm("add a vehicle once the fight has begun")
    if side != HEROES:
        play.authority.require_gm(f"add a vehicle for a side other than {HEROES}")
    if typed.loose(name) == typed.loose(ON_FOOT):
        raise Refusal(f"People need no vehicle to be {ON_FOOT}: give “{ON_FOOT}” as their vehicle when they join.")
    vehicle = build(play.state, name, size, medium, mounted, side)
    arms = f", mounting {listed(weapon.name for weapon in vehicle.mounted)}" if vehicle.mounted else ""
    play.emit(f"{bold(vehicle.name)} is ready for {the(side)}{arms}.")


def vehicle_names(play: RadioPlay) -> list[str]:
    return [*(vehicle.name for vehicle in seating.usable(play.state)), ON_FOOT]


def add_npc(
    play: RadioPlay,
    name: str,
    vehicle: str | None = None,
    seat: Place | None = None,
    skill: int = tables.SKILLED,
    wounds: int | None = None,
    weapons: str | None = None,
    side: str | None = None,
    skills: str | None = None,
) -> None:
    npc = sheet.create_npc(typed.name(name), skill, wounds=wounds, weapons=weapons, skills=skills)
    ride = seating.find_ride(play.state, vehicle) if vehicle else None
    npc.side = seating.side_for(play.state, ride, side, VILLAINS)
    seating.enter(play, npc, ride, seat)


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
    state = play.state
    side = state.side(side, VILLAINS)
    heads = typed.within(count, "count", 1, tables.MOST_VEHICLES) * typed.within(crew, "crew", 1, limits.PEOPLE)
    pool = heads * tables.POOL_A_HEAD if pool is None else typed.within(pool, "pool", 1, limits.AMOUNT)
    squad = state.place(Squad(name=typed.name(name), side=side, full_pool=pool, pool=pool))
    state.squads[squad.id] = squad
    for number in range(1, count + 1):
        vehicle = build(state, f"{squad.name} {number}", size, medium, mounted, side)
        for seat in range(crew):
            role = "driver" if not seat else "passenger" if crew == 2 else f"passenger {seat}"
            henchman = sheet.create_npc(f"{vehicle.name} {role}", skill, weapons=weapons)
            henchman.side = side
            henchman.squad = squad.id
            state.seat(state.enter(henchman), vehicle, "passenger" if seat else "driver")
    play.emit(f"Enter {bold(squad.name)} for {the(side)}: {counted(count, 'vehicle')}, {crew} aboard each.")


def add_gang(
    play: RadioPlay,
    name: str,
    count: int = tables.GANG,
    skill: int = tables.SKILLED,
    pool: int | None = None,
    weapons: str | None = None,
    side: str | None = None,
) -> None:
    typed.within(count, "count", 1, tables.MOST_HEADS)
    pool = count * tables.GANG_POOL_A_HEAD if pool is None else pool
    gang = sheet.create_npc(typed.name(name), skill, count, wounds=pool, weapons=weapons)
    gang.side = play.state.side(side, VILLAINS)
    muster(play, gang)


def muster(play: RadioPlay, gang: Person) -> None:
    """Put a gang on the board, on foot."""
    state = play.state
    if gang.heads + sum(person.heads for person in state.fighters.values()) > tables.MOST_HEADS:
        raise Refusal(f"A fight's gangs hold at most {tables.MOST_HEADS} in all. Add fewer, or use /gm remove.")
    state.set_down(state.enter(gang))
    play.emit(f"Enter {bold(gang.name)} for {the(gang.side)}: a gang of {gang.heads}, on foot.")


def add_obstacle(play: RadioPlay, description: str, modifier: int = 0, now: bool = False) -> None:
    if len(play.state.prepared) >= limits.LIST:
        raise Refusal(f"{limits.LIST} obstacles are waiting, which is the limit. Add more once some have come up.")
    typed.within(modifier, "modifier", -limits.MODIFIER, limits.MODIFIER)
    play.state.prepared.append(
        Obstacle(description=typed.prose(description, "description"), modifier=modifier, now=now)
    )
    play.emit(f"🚧 The GM {'places an obstacle just ahead' if now else 'prepares an obstacle'}.")


def call_chase(play: RadioPlay, quarry: str, lead: int = tables.LEAD) -> None:
    state = play.state
    if state.begun:
        sides = [piece.side for piece in state.in_fight()]
    else:
        sides = [HEROES, VILLAINS, *(piece.side for piece in state.pieces())]
    side = typed.word(quarry, sides, "side in this fight")
    state.called = Chase(quarry=side, lead=typed.within(lead, "lead", 1, tables.MOST_LEAD))
    when = "next" if state.begun else "first"
    play.emit(f"🚨 {capital(the(side))} will be the quarry of a chase from the {when} round, with a lead of {lead}.")


def move(play: RadioPlay, who: str, vehicle: str, seat: Place | None = None) -> None:
    """Move someone to a seat, or set them down. In a chase, they keep their place."""
    state = play.state
    person = typed.pick(who, {person.name: person for person in state.fighters.values()}, "person in this fight")
    ride = seating.find_ride(state, vehicle)
    came_from = state.carrier(person) or person
    if person.heads or (person.squad and not ride):
        raise Refusal("Henchmen stay with their squad or gang. Add others with /radio squad or /radio gang.")
    if ride:
        seating.reseat(play, person, ride, seat)
    elif person.on_foot:
        raise Refusal(f"{person.name} is already {ON_FOOT}. Name a vehicle.")
    else:
        seating.refuse_seat(seat)
        state.set_down(person)
        play.emit(f"{bold(person.name)} is now {ON_FOOT}.")
    if (chase := state.chase) and came_from.id in chase.places and not (ride and ride.id in chase.places):
        chase.places[(ride or person).id] = chase.places[came_from.id]
