"""A Drone, written as the command that makes them."""

from bot.engine import defaults
from bot.engine.pieces import Piece
from bot.engine.typed import Entry
from bot.rules.drones.state import Scuffle
from bot.rules.drones.tables import WEAPONS


def write(state: Scuffle, piece: Piece) -> Entry:
    drone = state.fighters[piece.id]
    full = drone.sheet
    now = drone.condition
    is_listed = WEAPONS.get(drone.weapon) == drone.factor
    entry: Entry = {
        "command": "npc",
        "name": drone.name,
        "vim": full.vim,
        "appearance": full.appearance,
        "skills": defaults.written(full.skills),
        "weapon": drone.weapon if is_listed else f"{drone.weapon} {drone.factor}",
        "side": drone.side,
    }
    fields: Entry = {}
    if now.vim != full.vim:
        fields["vim"] = now.vim
    if now.appearance != full.appearance:
        fields["appearance"] = now.appearance
    if now.serious and drone.points_down:
        fields["serious"] = True
    if drone.gone:
        fields["left_fight"] = True
    return entry | {"set": fields} if fields else entry
