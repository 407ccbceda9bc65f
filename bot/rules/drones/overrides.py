"""The GM's damage, healing and changes of figure, with what follows from them."""

from bot.engine import limits, typed
from bot.engine.refusal import Refusal
from bot.engine.state import Fighter, Piece
from bot.rules.drones import sheet
from bot.rules.drones.exchange import hurt
from bot.rules.drones.state import DronesPlay
from bot.rules.drones.tables import WORST
from bot.rules.drones.weapons import read_factor, read_weapon

KINDS = ("scuffle", "serious")


def damage(play: DronesPlay, piece: Piece, amount: int, kind: str) -> None:
    play.emit(hurt(play, play.state.fighters[piece.id], amount, serious=kind == "serious"))


def heal(play: DronesPlay, piece: Piece, amount: int | None) -> None:
    drone = play.state.fighters[piece.id]
    amount = amount or limits.AMOUNT
    now = drone.condition
    full = drone.sheet
    now.vim = min(now.vim + amount, full.vim)
    now.appearance = min(now.appearance + amount, full.appearance) if drone.points_down else full.appearance
    now.serious &= bool(drone.points_down)


def fields(piece: Piece) -> list[str]:
    in_a_fight = ["weapon", "factor", "left_fight"] if isinstance(piece, Fighter) and piece.from_round else []
    return ["vim", "appearance", "serious", "full_vim", "full_appearance", "skills", *in_a_fight]


def set_field(play: DronesPlay, piece: Piece, field: str, value: str) -> None:
    drone = play.state.fighters[piece.id]
    now = drone.condition
    if field == "vim":
        now.vim = typed.number(value, "vim (full_vim raises the top)", WORST, drone.sheet.vim)
        now.serious = bool(drone.points_down) and (now.serious or now.vim == WORST)
    elif field == "appearance":
        now.appearance = typed.number(
            value, "appearance (full_appearance raises the top)", WORST, drone.sheet.appearance
        )
    elif field == "serious":
        now.serious = typed.flag(value, field)
        if now.serious and not drone.points_down:
            raise Refusal(f"{drone.name} is in the pink, so there is no injury to call serious. /gm damage deals one.")
    elif field == "weapon":
        drone.weapon, drone.factor = read_weapon(value)
    elif field == "factor":
        drone.factor = read_factor(value)
    elif field == "left_fight":
        drone.gone = (drone.gone or "yielded") if typed.flag(value, field) else ""
    else:
        sheet.edit(drone, {field.removeprefix("full_"): value})
