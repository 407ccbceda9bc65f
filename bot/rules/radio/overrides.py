"""The GM's damage, healing and changes of figure, with what follows from them."""

from bot.engine import limits, typed
from bot.engine.lines import Line
from bot.engine.markup import small
from bot.engine.pieces import Piece
from bot.engine.refusal import Refusal
from bot.rules.radio import sheet
from bot.rules.radio.damage import crash, hit, wound
from bot.rules.radio.pieces import Squad, Vehicle
from bot.rules.radio.sheet import SKILLS, Condition, Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.tables import KINDS, MOST_SKILL


def bearer(state: Radio, piece: Piece) -> Person | Squad:
    return state.squads.get(piece.id) or state.bearer(state.fighters[piece.id])


def damage(play: RadioPlay, piece: Piece, amount: int, kind: str) -> None:
    if not isinstance(piece, Vehicle):
        wound(play, bearer(play.state, piece), amount, KINDS[kind], told=True)
    elif piece.status in ("crashed", "escaped"):
        raise Refusal(f"{piece.name} has already {piece.status}. Name someone aboard instead.")
    else:
        hit(play, piece, amount, KINDS[kind])


def heal(play: RadioPlay, piece: Piece, amount: int | None) -> None:
    state = play.state
    amount = amount or limits.AMOUNT
    if isinstance(piece, Vehicle):
        set_armour(play, piece, min(piece.armour + amount, piece.full_armour))
    elif isinstance(who := bearer(state, piece), Squad):
        who.pool = min(who.pool + amount, who.full_pool)
        if not state.begun:  # in the cast, a squad's vehicles have no names of their own
            for vehicle in state.fleet(who.id):
                heal(play, vehicle, amount)
    else:
        who.condition.dead = False
        who.set_wounds(max(who.condition.wounds_taken - amount, 0))


def set_armour(play: RadioPlay, vehicle: Vehicle, armour: int) -> None:
    """Set the armour, which crashes the vehicle at 0 and restarts a wreck above it."""
    state = play.state
    vehicle.armour = armour
    if not armour and vehicle.status in ("running", "stopped"):
        crash(play, vehicle)
    elif armour and vehicle.status == "crashed":
        vehicle.status = "running"
        crew = state.aboard(vehicle)
        for person in crew:
            person.falling = False
        if crew and not any(map(state.wounds_left, crew)):
            raise Refusal(
                f"No one aboard {vehicle.name} could drive it, so it would crash again. Heal one of them first."
            )


def set_pool(who: Person | Squad, pool: int) -> None:
    if isinstance(who, Squad):
        who.pool = pool
        who.full_pool = max(pool, who.full_pool)
    else:
        who.refit(who.sheet.model_copy(update={"wounds": max(pool, who.sheet.wounds)}))
        who.set_wounds(who.sheet.wounds - pool)


def fields(piece: Piece) -> list[str]:
    if isinstance(piece, Vehicle):
        return ["armour", "full_armour", "position"]
    if not isinstance(piece, Person) or piece.squad:
        return ["pool", "skill"]
    if piece.heads:
        return ["pool", "skill", "weapons"]
    return [*Condition.model_fields, "dots", "full_wounds", *SKILLS, "weapons", "stunts", "skills", "skill"]


def set_field(play: RadioPlay, piece: Piece, field: str, value: str) -> None:
    if isinstance(piece, Vehicle):
        set_vehicle(play, piece, field, value)
        return
    who = bearer(play.state, piece)
    if field == "skill":
        skill = typed.number(value, field, -MOST_SKILL, MOST_SKILL)
        for person in play.state.members(who):
            weapons = tuple(weapon.model_copy(update={"skill": skill}) for weapon in person.sheet.weapons)
            person.refit(person.sheet.model_copy(update={"weapons": weapons, **dict.fromkeys(SKILLS, skill)}))
    elif isinstance(who, Squad) or field == "pool":
        set_pool(who, typed.number(value, field, 0, limits.AMOUNT))
    elif field == "dead":
        who.condition.dead = typed.flag(value, field)
    elif field == "wounds_taken":
        who.set_wounds(typed.number(value, field, 0, who.sheet.wounds))
    elif field in ("piercing_dots", "dots"):
        who.condition.piercing_dots = typed.number(value, field)
        sheet.check(who)
    elif field in ("full_wounds", "wounds"):
        was = who.sheet.wounds
        sheet.edit(who, {"wounds": value})
        said = f"That changes the sheet: full wounds from {was} to {who.sheet.wounds}. For harm done, set wounds_taken."
        play.emit(Line(small(said), (who,)))
    else:
        sheet.edit(who, {field: value}, who.unlisted_skill)


def set_vehicle(play: RadioPlay, vehicle: Vehicle, field: str, value: str) -> None:
    if field == "armour":
        set_armour(play, vehicle, typed.number(value, field, 0, vehicle.full_armour))
    elif field == "position":
        vehicle.position = typed.number(value, field, 0, 23)  # 2d10, reckless and a stunt
    else:
        lost = vehicle.full_armour - vehicle.armour
        vehicle.full_armour = typed.number(value, field, 1, 99)
        if vehicle.armour:
            vehicle.armour = max(vehicle.full_armour - lost, 1)
