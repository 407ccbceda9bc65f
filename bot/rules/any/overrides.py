"""The GM's damage, healing and changes of figure."""

import re

from bot.engine import limits, typed
from bot.engine.state import Piece
from bot.rules.any import sheet
from bot.rules.any.events import Fell
from bot.rules.any.sheet import Sheet, Wounds
from bot.rules.any.state import AnyPlay


def damage(play: AnyPlay, piece: Piece, amount: int, kind: str) -> None:
    """The GM's figure is final: armour takes nothing off it."""
    character = play.state.fighters[piece.id]
    was_up = character.hp_left
    character.hurt(amount)
    if was_up and not character.hp_left:
        play.emit(Fell(character))


def heal(play: AnyPlay, piece: Piece, amount: int | None) -> None:
    character = play.state.fighters[piece.id]
    character.hurt(-(amount or character.harm))


def fields(piece: Piece) -> list[str]:
    return ["damage", *Sheet.model_fields, "rolls_with"]


def set_field(play: AnyPlay, piece: Piece, field: str, value: str) -> None:
    """In a fight, a number for `initiative` is a place in the order, and leaves the sheet alone."""
    character = play.state.fighters[piece.id]
    if field == "damage":
        character.condition = Wounds(damage=typed.number(value, field, 0, character.sheet.hp))
    elif field == "initiative" and character.from_round and re.fullmatch(typed.NUMBER, typed.signs(value)):
        character.initiative = typed.number(value, field, -limits.AMOUNT, limits.AMOUNT)
    elif field == "rolls_with":
        character.rolls_with = "" if typed.key(value) == "none" else typed.prose(value, field)
    else:
        sheet.edit(character, {field: value})
        if field == "initiative":
            character.initiative = None
