"""The GM's blows, healing and changes of figure, with what follows from them."""

from bot.engine import typed
from bot.engine.pieces import HIDDEN
from bot.engine.refusal import Refusal
from bot.engine.state import Fighter, Piece
from bot.engine.story import the
from bot.rules.who import reading, tables
from bot.rules.who.attack import blow, wound
from bot.rules.who.events import Attacked
from bot.rules.who.sheet import Character, Condition, Sheet, Weapon
from bot.rules.who.state import WhoPlay, distance
from bot.rules.who.tables import range_name

KINDS = ("real", "unarmed", "temporary")


def hit(play: WhoPlay, by: Piece, on: Piece, weapon: str, *, critical: bool) -> None:
    """Land a blow that the table rolled to hit by its own books. A weapon not on the sheet is used at level I."""
    attacker = play.state.fighters[by.id]
    target = play.state.fighters[on.id]
    if attacker is target:
        raise Refusal(f"{attacker.name} is both attacker and target. Name two people, or use /gm damage.")
    if not play.state.is_in(attacker):
        raise Refusal(f"{attacker.name} is out of the fight and cannot strike. /gm damage needs no attacker.")
    known = attacker.sheet.attacks
    if not typed.matching(weapon, known):
        known = {name: Weapon(name=name) for name in tables.WEAPONS} | known
    chosen = typed.pick(weapon, known, "weapon", "Put your own on the attacker's sheet first.")
    if (gap := distance(attacker, target)) > chosen.arm.reach:
        raise Refusal(
            f"{target.name} is at {range_name(gap)} range, out of reach of {the(chosen.name)}. "
            "Close in first, or move someone with /gm set position."
        )
    attacker.lapse(HIDDEN)
    landed = blow(play, attacker, chosen, target, critical=critical)
    play.emit(Attacked(attacker, chosen, target, blow=landed))


def weapons_of(character: Character) -> list[str]:
    return list(character.sheet.attacks)


def damage(play: WhoPlay, piece: Piece, amount: int, kind: str) -> None:
    play.emit(wound(play, play.state.fighters[piece.id], amount, kind))


def heal(play: WhoPlay, piece: Piece, amount: int | None) -> None:
    """Raise MAX and CURR. It also brings back the dead, and wakes whoever is then above their threshold."""
    character = play.state.fighters[piece.id]
    now = character.condition
    amount = amount or character.harm
    now.max_op_end = min(now.max_op_end + amount, character.full)
    now.curr_op_end = min(now.curr_op_end + amount, now.max_op_end)
    now.dead = False
    now.unconscious &= now.curr_op_end <= character.unc_thresh(play.state.rules)


def fields(piece: Piece) -> list[str]:
    in_a_fight = ["ap", "position", "fled"] if isinstance(piece, Fighter) and piece.from_round else []
    return [*Condition.model_fields, *in_a_fight, *Sheet.model_fields]


def set_field(play: WhoPlay, piece: Piece, field: str, value: str) -> None:
    character = play.state.fighters[piece.id]
    now = character.condition
    before = now.curr_op_end
    if field == "max_op_end":
        now.max_op_end = typed.number(value, field, reading.LOWEST_END, character.full)
        now.curr_op_end = min(now.curr_op_end, now.max_op_end)
    elif field == "curr_op_end":
        now.curr_op_end = typed.number(
            value, "curr_op_end (never above max_op_end)", reading.LOWEST_END, now.max_op_end
        )
    elif field == "unconscious":
        now.unconscious = typed.flag(value, field)
    elif field == "dead":
        now.dead = typed.flag(value, field)
        if not now.dead and character.dying:
            raise Refusal(f"{character.name} would still be dying, at MAX 0 or less. Use /gm heal, or set max_op_end.")
    elif field == "ap":
        character.spent = character.sheet.agility.ap - typed.number(value, field, 0, character.sheet.agility.ap)
    elif field == "position":
        character.move_to(typed.number(value, field, -99, 99))
    elif field == "fled":
        character.fled = typed.flag(value, field)
    else:
        reading.edit(character, {field: value})
    if now.curr_op_end != before:
        low = now.curr_op_end <= character.unc_thresh(play.state.rules)
        now.unconscious = low or (now.unconscious and now.curr_op_end < before)
