"""The board and the character sheet."""

from bot.engine import defaults
from bot.engine.lines import Board, Gauge, Line, Row, by_side
from bot.engine.markup import figure
from bot.engine.pieces import Piece
from bot.rules.drones.sheet import Drone, HouseRules
from bot.rules.drones.state import Scuffle


def row(drone: Drone, rules: HouseRules) -> Row:
    now = drone.condition
    out = drone.fallen(rules) or drone.gone or drone.left_by
    gauges = [
        Gauge("Vim", now.vim, drone.sheet.vim, rules.out_at),
        Gauge("Appearance", now.appearance, drone.sheet.appearance, rules.out_at),
    ]
    return Row(drone, gauges, [out, Line("serious" if now.serious else "", (drone,))], down=bool(out))


def points_from_out(drone: Drone, rules: HouseRules) -> Gauge:
    """How much more Vim they can lose before they are out. However feeble, they last until the first blow."""
    full = max(drone.sheet.vim - rules.out_at, 1)
    return Gauge("", 0 if drone.fallen(rules) else max(drone.condition.vim - rules.out_at, 1), full)


def board_row(state: Scuffle, drone: Drone) -> Row:
    """Their line on the board. Appearance falls with Vim and decides nothing, so it is left out."""
    shown = row(drone, state.rules)
    shown.gauges = [points_from_out(drone, state.rules)]
    if shown.down:
        del shown.notes[1:]
    elif not state.begun:
        shown.notes.append(Line(drone.armed, (drone,), drone.weapon))
    return shown


def board(state: Scuffle) -> Board:
    return Board("", [], by_side([board_row(state, drone) for drone in state.fighters.values()]))


def describe(drone: Drone, _: HouseRules) -> list[str]:
    sheet = drone.sheet
    return [
        f"Vim & Vigour {figure(sheet.vim)} · Appearance {figure(sheet.appearance)}",
        f"Skills: {defaults.written(sheet.skills)}",
    ]


def describe_piece(state: Scuffle, piece: Piece) -> list[str]:
    drone = state.fighters[piece.id]
    return [*describe(drone, state.rules), f"In hand: {drone.armed}"]
