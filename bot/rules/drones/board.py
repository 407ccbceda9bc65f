"""The board and the character sheet."""

from bot.engine import defaults
from bot.engine.lines import Board, Gauge, Line, Row, by_side
from bot.engine.markup import figure
from bot.engine.pieces import Piece
from bot.rules.drones.sheet import Drone, HouseRules
from bot.rules.drones.state import Scuffle


def row(drone: Drone, rules: HouseRules) -> Row:
    """Their line away from the board: the same bar, with both scores beside it."""
    shown = brief_row(drone, rules)
    now = drone.condition
    scores = [score("Vim", now.vim, drone.sheet.vim), score("Appearance", now.appearance, drone.sheet.appearance)]
    shown.notes += [Line(each, (drone,)) for each in scores]
    return shown


def score(name: str, now: int, usual: int) -> str:
    return f"{name} {figure(now)}" if now == usual else f"{name} {figure(now)} (usually {figure(usual)})"


def brief_row(drone: Drone, rules: HouseRules) -> Row:
    out = drone.fallen(rules) or drone.gone or drone.left_by
    serious = Line("serious" if drone.condition.serious else "", (drone,))
    return Row(drone, [points_from_out(drone, rules)], [out, serious], down=bool(out))


def points_from_out(drone: Drone, rules: HouseRules) -> Gauge:
    """How much more Vim they can lose before they are out. However feeble, they last until the first blow."""
    full = max(drone.sheet.vim - rules.out_at, 1)
    return Gauge("", 0 if drone.fallen(rules) else max(drone.condition.vim - rules.out_at, 1), full)


def board_row(state: Scuffle, drone: Drone) -> Row:
    """Their line on the board. Appearance falls with Vim and decides nothing, so it is left out."""
    shown = brief_row(drone, state.rules)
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
