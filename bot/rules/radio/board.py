"""The board and the character sheet."""

from bot.engine.lines import Board, Gauge, Line, Row, modifier_notes
from bot.engine.markup import counted, signed
from bot.rules.radio.sheet import SKILLS, Person
from bot.rules.radio.state import HouseRules, Radio, Vehicle
from bot.rules.radio.wording import PHASES

ICONS = {"land": "🚗", "water": "🚤", "air": "🛩️", "undersea": "⚓", "space": "🚀"}


def row(person: Person, rules: HouseRules) -> Row:
    fallen, dots = person.fallen(rules), person.condition.piercing_dots
    found = Row(person, [Gauge("", person.wounds_left, person.sheet.wounds)], [fallen], down=bool(fallen))
    if dots:
        found.notes.append(Line(counted(dots, "piercing dot"), (person,)))
    return found


def vehicle_rows(state: Radio, vehicle: Vehicle) -> list[Row]:
    crew, running = state.aboard(vehicle), vehicle.status == "running"
    head = Row(vehicle, [Gauge("", vehicle.armour, vehicle.full_armour)], icon=ICONS[vehicle.medium], down=not running)
    if not running:
        head.notes = [vehicle.status]
    elif not crew:
        head.notes = ["empty"]
    elif not state.begun:
        head.notes = [weapon.name for weapon in vehicle.mounted]
    elif state.phase:
        head.notes = [
            f"pos\N{NO-BREAK SPACE}{vehicle.position}",
            vehicle.driving * (vehicle.driving != "standard"),
            "blocked" * vehicle.blocked,
        ]
    rows = [head]
    for person in crew:
        if not person.squad or person.side != vehicle.side:
            rows.append(seated := row(person, state.rules))
            seated.icon, seated.gauges = "╰", [] if person.squad else seated.gauges
            place = "boarder" if person.side != vehicle.side else "driver" * (person.id == vehicle.driver)
            seated.notes.insert(0, "falling" if person.falling else place)
    return rows


def board(state: Radio) -> Board:
    sides: dict[str, list[Row]] = {}
    for _, piece in sorted((state.vehicles | state.squads).items()):
        if isinstance(piece, Vehicle):
            rows = vehicle_rows(state, piece)
        else:
            notes = modifier_notes(state.members(piece)[0])
            rows = [Row(piece, [Gauge("pool", piece.pool, piece.full_pool)], notes, "👥", down=not piece.pool)]
        sides.setdefault(piece.side, []).extend(rows)
    for person in state.fighters.values():
        if not person.vehicle:
            sides.setdefault(person.side, []).append(adrift := row(person, state.rules))
            adrift.icon = "🪂"
    order = " → ".join(slot.name for slot in state.initiative if any(each in state.fighters for each in slot.members))
    obstacle = f"🚧 {state.obstacle.description}" if state.obstacle else ""
    return Board(PHASES[state.phase], [] if state.outcome else [order, obstacle], sides)


def describe(person: Person, _: HouseRules) -> list[str]:
    sheet = person.sheet
    weapons = [f"{weapon.name} {signed(weapon.skill)} ({weapon.damage} {weapon.kind})" for weapon in sheet.weapons]
    return [
        " · ".join([f"Wounds {sheet.wounds}", *(f"{skill} {signed(getattr(sheet, skill))}" for skill in SKILLS)]),
        f"Weapons: {', '.join(weapons) or 'none'}",
        f"Stunts: {', '.join(f'{stunt} {signed(bonus)}' for stunt, bonus in sheet.stunts.items()) or 'none'}",
    ]
