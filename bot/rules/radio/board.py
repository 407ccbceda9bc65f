"""The board and the character sheet."""

from bot.engine import defaults
from bot.engine.lines import Board, Gauge, Line, Row
from bot.engine.markup import counted, signed
from bot.engine.pieces import Piece
from bot.engine.story import the
from bot.rules.radio import track
from bot.rules.radio.pieces import Chase, HouseRules, Squad, Vehicle
from bot.rules.radio.sheet import SKILLS, Person
from bot.rules.radio.state import Radio
from bot.rules.radio.weapons import Weapon

OUT = {"": "out", "fallen": "fell", "left behind": "left behind"}  # by footing, for one with no vehicle


def row(person: Person, rules: HouseRules) -> Row:
    fallen = person.fallen(rules)
    found = Row(
        person, [Gauge("", person.wounds_left, person.sheet.wounds)], down=bool(fallen), many=bool(person.heads)
    )
    if fallen:
        found.notes.append(fallen)
    elif person.heads:
        found.notes.append(Line(f"{person.standing(person.wounds_left)} up", (person,)))
    if dots := person.condition.piercing_dots:
        found.notes.append(Line(counted(dots, "dot"), (person,)))
    return found


def person_row(state: Radio, person: Person) -> Row:
    found = row(person, state.rules)
    vehicle = state.vehicles.get(person.vehicle)
    found.under = bool(vehicle)
    if person.squad:
        found.gauges = []
        found.down = not state.wounds_left(person)
    if not found.down and (note := whereabouts(state, person, vehicle)):
        found.notes.insert(0, note)
        found.down = not (state.is_in(person) or person.falling or (vehicle or person).fate == "away")
    return found


def whereabouts(state: Radio, person: Person, vehicle: Vehicle | None) -> str:
    """The word beside their name, such as "driver" or "fleeing", if any is needed."""
    if person.fate:
        return person.fate
    if person.falling:
        return "falling"
    if not vehicle:
        if person.id in state.pursued:
            return "pursued"
        return "fleeing" if person.footing == "fleeing" else OUT.get(person.footing, "")
    if vehicle.status in ("crashed", "stopped"):
        return "out"
    if person.side != vehicle.side:
        return "boarder"
    return "driver" if vehicle.driver == person.id and vehicle.passengers else ""


def vehicle_rows(state: Radio, vehicle: Vehicle) -> list[Row]:
    """The vehicle, and under it those aboard. Its own henchmen are left to their squad's row."""
    aboard = state.aboard(vehicle)
    head = Row(vehicle, [Gauge("", vehicle.armour, vehicle.full_armour)], down=vehicle.status in ("crashed", "stopped"))
    if vehicle.status != "running":
        head.notes = [vehicle.fate or vehicle.status]
    elif not aboard:
        head.notes = ["parked"]
    elif not state.begun:
        head.notes = [weapon.name for weapon in vehicle.mounted]
    shown = [person for person in aboard if not person.squad or person.side != vehicle.side]
    return [head, *(person_row(state, person) for person in shown if not person.squad or state.able(person))]


def rows(state: Radio, piece: Piece) -> list[Row]:
    if isinstance(piece, Vehicle):
        return vehicle_rows(state, piece)
    if isinstance(piece, Squad):
        beaten = not piece.pool or all(each.status in ("crashed", "stopped") for each in state.fleet(piece.id))
        pool = Gauge("", piece.pool, piece.full_pool)
        return [Row(piece, [pool], ["beaten" if beaten else "pool"], down=beaten, many=True)]
    person = state.fighters[piece.id]
    return [] if person.vehicle or person.squad else [person_row(state, person)]


def board(state: Radio) -> Board:
    drawn = Board("", [], {})
    for piece in sorted(state.pieces(), key=lambda piece: piece.id):
        if found := rows(state, piece):
            drawn.sides.setdefault(piece.side, []).extend(found)
    if state.outcome:
        return drawn
    if state.obstacle and any(vehicle.blocked for vehicle in state.running()):
        drawn.notes.append(f"🚧 {state.obstacle.description}")
    if state.called:
        drawn.notes.append(f"🚨 Next, a chase: {the(state.called.quarry)} lead by {state.called.lead}")
    if state.chase:
        draw_track(state, state.chase, drawn)
    return drawn


def draw_track(state: Radio, chase: Chase, drawn: Board) -> None:
    for mover in track.movers(state):
        drawn.places[(state.squad_of(mover) or mover).id] = track.place(state, chase, mover)
    quarry = track.places(state, chase, quarry=True)
    pursuers = track.places(state, chase, quarry=False)
    if quarry and pursuers:
        gap = min(quarry) - max(pursuers)
        drawn.gap = f"gap {gap} of {state.rules.chase_escape}" if gap > 0 else "caught"


def arms(weapons: tuple[Weapon, ...]) -> str:
    return ", ".join(f"{each.name} {signed(each.skill)} ({each.figures})" for each in weapons) or "none"


def mounts(vehicle: Vehicle) -> str:
    return ", ".join(f"{each.name} ({each.figures})" for each in vehicle.mounted) or "none"


def describe(person: Person, _: HouseRules) -> list[str]:
    sheet = person.sheet
    if person.heads:
        lines = [f"A gang of {person.heads} · pool {sheet.wounds} · skill {signed(sheet.drive)}"]
    else:
        lines = [" · ".join([f"Wounds {sheet.wounds}", *(f"{each} {signed(getattr(sheet, each))}" for each in SKILLS)])]
    lines.append(f"Weapons: {arms(sheet.weapons)}")
    if sheet.stunts:
        lines.append(f"Stunts: {defaults.written(sheet.stunts)}")
    if sheet.skills:
        lines.append(f"Skills: {defaults.written(sheet.skills)}")
    return lines


def describe_piece(state: Radio, piece: Piece) -> list[str]:
    if isinstance(piece, Vehicle):
        return [f"Armour {piece.armour}/{piece.full_armour} · {piece.medium}", f"Mounted: {mounts(piece)}"]
    if not (squad := state.squad_of(piece)):
        return describe(state.fighters[piece.id], state.rules)
    henchmen = state.members(squad)
    fleet = state.fleet(squad.id)
    lines = [f"A squad of {len(henchmen)} · pool {squad.pool}/{squad.full_pool}"]
    for henchman in henchmen[:1]:
        lines.append(f"Skill {signed(henchman.sheet.drive)} · weapons: {arms(henchman.sheet.weapons)}")
    for vehicle in fleet[:1]:
        armour = ", ".join(str(each.armour) for each in fleet)
        lines += [f"Armour {armour} of {vehicle.full_armour} · {vehicle.medium}", f"Mounted: {mounts(vehicle)}"]
    return lines
