"""Each piece, written as the command that makes it."""

from bot.engine import defaults
from bot.engine.pieces import Piece
from bot.engine.typed import Entry
from bot.rules.radio import setup, sheet, tables
from bot.rules.radio.pieces import Squad, Vehicle
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio
from bot.rules.radio.weapons import Weapon


def write_scene(state: Radio) -> list[Entry]:
    """The pieces in the order that they came, then the moves that seat them, the obstacles and the chase."""
    wholes = [piece for piece in state.pieces() if (state.squad_of(piece) or piece) is piece]
    entries = {piece.id: write(state, piece) for piece in sorted(wholes, key=lambda piece: piece.id)}
    moves = []
    for vehicle in state.vehicles.values():
        riders = [person for person in state.aboard(vehicle) if not person.squad]
        board_at_once = boarded_in_order(state, vehicle, riders)
        for person in riders:
            place = {"vehicle": vehicle.name, "seat": state.place_of(person)}
            if board_at_once:
                entries[person.id] |= place
            else:
                moves.append({"command": "seat", "who": person.name, **place})
    obstacles = [{"command": "obstacle", **each.model_dump()} for each in state.prepared]
    chase = [{"command": "chase", "quarry": state.called.quarry, "lead": state.called.lead}] if state.called else []
    return [*entries.values(), *moves, *obstacles, *chase]


def boarded_in_order(state: Radio, vehicle: Vehicle, riders: list[Person]) -> bool:
    """Whether each rider's own command could seat them as they now are."""
    passengers = [person.id for person in riders if state.place_of(person) == "passenger"]
    came_after = all(person.id > vehicle.id and person.side == vehicle.side for person in riders)
    return came_after and passengers == sorted(passengers)


def write(state: Radio, piece: Piece) -> Entry:
    if isinstance(piece, Vehicle):
        return write_vehicle(piece)
    if isinstance(piece, Squad):
        return write_squad(state, piece)
    person = state.fighters[piece.id]
    return write_gang(person) if person.heads else write_npc(person)


def with_set(entry: Entry, fields: Entry) -> Entry:
    return entry | {"set": fields} if fields else entry


def mounted_as_typed(weapon: Weapon) -> str:
    is_listed = tables.WEAPONS.get(weapon.name) == (weapon.damage, weapon.kind) and not weapon.melee
    return weapon.name if is_listed else f"{weapon.name} {weapon.figures}"


def armour_by_class(vehicle: Vehicle) -> dict[str, int]:
    """What each class that can carry its weapons would leave it."""
    load = sum(weapon.damage for weapon in vehicle.mounted)
    return {size: armour - load for size, armour in tables.ARMOUR.items() if armour > load}


def chassis(vehicle: Vehicle) -> Entry:
    """A vehicle's options. Its class is not stored, so it is the one that gives the nearest armour."""
    armours = armour_by_class(vehicle)
    return {
        "class": min(armours, key=lambda size: abs(armours[size] - vehicle.full_armour)),
        "medium": vehicle.medium,
        "mounted": ", ".join(map(mounted_as_typed, vehicle.mounted)) or "none",
    }


def write_vehicle(vehicle: Vehicle) -> Entry:
    fields = {}
    if vehicle.full_armour not in armour_by_class(vehicle).values():
        fields["full_armour"] = vehicle.full_armour
    if vehicle.armour != vehicle.full_armour:
        fields["armour"] = vehicle.armour
    if vehicle.position:
        fields["position"] = vehicle.position
    return with_set({"command": "vehicle", "name": vehicle.name, **chassis(vehicle), "side": vehicle.side}, fields)


def write_squad(state: Radio, squad: Squad) -> Entry:
    henchmen = state.members(squad)
    fleet = {each.vehicle: state.vehicles[each.vehicle] for each in henchmen if each.vehicle}
    vehicle = next(iter(fleet.values()), None)
    entry = {
        "command": "squad",
        "name": squad.name,
        **(chassis(vehicle) if vehicle else {"class": "light"}),
        "count": max(len(fleet), 1),
        "crew": max(len(henchmen) // max(len(fleet), 1), 1),
        "skill": henchmen[0].sheet.drive,
        "pool": squad.full_pool,
        "weapons": sheet.as_typed(henchmen[0])["weapons"],
        "side": squad.side,
    }
    return with_set(entry, {"pool": squad.pool} if squad.pool != squad.full_pool else {})


def write_gang(gang: Person) -> Entry:
    entry = {
        "command": "gang",
        "name": gang.name,
        "count": gang.heads,
        "skill": gang.sheet.drive,
        "pool": gang.sheet.wounds,
        "weapons": sheet.as_typed(gang)["weapons"],
        "side": gang.side,
    }
    return with_set(entry, {"pool": gang.wounds_left} if gang.condition.wounds_taken else {})


def write_npc(npc: Person) -> Entry:
    figures = npc.sheet
    as_typed = sheet.as_typed(npc)
    entry = {
        "command": "npc",
        "name": npc.name,
        "skill": figures.drive,
        "wounds": figures.wounds,
        "weapons": as_typed["weapons"],
        "skills": as_typed["skills"],
        "side": npc.side,
    }
    fields: Entry = {skill: bonus for skill in sheet.SKILLS if (bonus := getattr(figures, skill)) != figures.drive}
    if figures.stunts:
        fields["stunts"] = defaults.written(figures.stunts)
    return with_set(entry, fields | {field: value for field, value in npc.condition if value})


def fill_in(state: Radio, entry: Entry) -> Entry:
    """Give a vehicle the medium of the first one here, which a reserve could not see from where it is made."""
    first = next(iter(state.vehicles.values()), None)
    size = entry.get("class")
    if not first or "medium" in entry or not isinstance(size, str):
        return entry
    _, its_own = setup.read_class(size[:100])
    return entry | {"medium": its_own or first.medium}
