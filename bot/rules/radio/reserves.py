"""Taking a piece out of a fight, for good or into reserve, and bringing it back on."""

from bot.engine import reserves
from bot.engine.markup import bold
from bot.engine.pieces import Piece
from bot.engine.refusal import Refusal
from bot.engine.story import the
from bot.rules.radio import seating, setup
from bot.rules.radio.pieces import Squad, Vehicle
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay


def remove(play: RadioPlay, piece: Piece) -> None:
    """Take a piece out: a squad with its vehicles, and a vehicle with its NPCs. Its players are out until seated."""
    state = play.state
    leaving = [person for person in state.members(piece) if person is piece or not person.character]
    scrapped = [piece] if isinstance(piece, Vehicle) else []
    if isinstance(piece, Squad):
        rides = [state.vehicles[person.vehicle] for person in leaving if person.vehicle]
        scrapped = [ride for ride in rides if all(person.squad == piece.id for person in state.aboard(ride))]
    for person in leaving:
        state.unseat(person)
        del state.fighters[person.id]
    for vehicle in scrapped:
        for person in state.aboard(vehicle):
            state.unseat(person)
        state.vehicles.pop(vehicle.id, None)
    state.squads = {key: squad for key, squad in state.squads.items() if state.members(squad)}


def lift(state: Radio, piece: Piece) -> Radio:
    """Copy a piece into a scene of its own."""
    if (squad := state.squad_of(piece)) and squad is not piece:
        raise Refusal(f"{piece.name} is part of a squad. Name the whole of it: {squad.name}.")
    scene = Radio(rules=state.rules)
    if isinstance(piece, Squad):
        copy_squad(state, piece, scene)
    elif isinstance(piece, Vehicle):
        copy_vehicle(piece, scene, piece.side)
    else:
        scene.fighters = reserves.lift_fighter(state, piece).fighters
        scene.last_id = 1
        scene.fighters[1].footing = "standing"
    return scene


def copy_vehicle(vehicle: Vehicle, into: Radio, side: str) -> Vehicle:
    """Copy a vehicle, with its dents and no one aboard. It stays a wreck only while it has no armour."""
    parts = vehicle.model_dump(include={"name", "kept", "medium", "mounted", "full_armour", "armour"})
    return setup.park(into, Vehicle(**parts, side=side, status="running" if vehicle.armour else "crashed"))


def copy_squad(state: Radio, squad: Squad, into: Radio) -> Squad:
    copy = into.place(Squad(**squad.model_dump(include={"name", "side", "kept", "full_pool", "pool"})))
    into.squads[copy.id] = copy
    for vehicle in state.fleet(squad.id):
        ride = copy_vehicle(vehicle, into, copy.side)
        for henchman in [person for person in state.aboard(vehicle) if person.squad == squad.id]:
            parts = henchman.model_dump(include={"name", "sheet", "condition", "autopilot"})
            person = into.enter(Person(**parts, side=copy.side, squad=copy.id))
            into.seat(person, ride, state.place_of(henchman))
    return copy


def ride_to_board(state: Radio, name: str) -> Vehicle | None:
    """The vehicle of that name. One who was to board a wreck that lies on land comes on foot, which is None."""
    wrecks = [each for each in state.vehicles.values() if each.status == "crashed" and each.medium == "land"]
    return None if any(each.name == name for each in wrecks) else seating.find_ride(state, name)


def bring(play: RadioPlay, scene: Radio, side: str, vehicle: str | None, seat: str | None = None) -> Piece:
    """Bring a scene's piece on, for that side and aboard that vehicle. They take an empty wheel unless a passenger."""
    state = play.state
    piece = reserves.main_piece(scene)
    piece.side = side
    ride = ride_to_board(state, vehicle) if vehicle else None
    if isinstance(piece, Person) and not piece.heads:
        seating.enter(play, piece, ride, "passenger" if ride and seat == "passenger" else None)
        return piece
    if ride:
        raise Refusal(f"{piece.name} cannot ride in {ride.name}. Leave vehicle out.")
    if isinstance(piece, Person):
        setup.muster(play, piece)
        return piece
    if not any(each.armour for each in scene.vehicles.values()):
        raise Refusal(f"{piece.name} is wrecked. Repair it with /gm heal first.")
    play.emit(f"Enter {bold(piece.name)} for {the(side)}.")
    if isinstance(piece, Vehicle):
        return copy_vehicle(piece, state, side)
    return copy_squad(scene, scene.squads[piece.id], state)
