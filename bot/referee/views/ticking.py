"""A form in which several pieces are ticked: the targets of an area attack, or those who surrender."""

from collections.abc import Collection, Mapping, Sequence

from bot.engine.pieces import Piece
from bot.engine.prompts import Option
from bot.referee.messages import Box, Control, Form
from bot.referee.records.fight import Fight

MENU = 25  # the most that one of Discord's menus holds


def form(title: str, label: str, pieces: Sequence[Piece], ticked: Collection[int]) -> Form:
    choices = [Control(id=str(each.id), label=each.name, note=each.side, chosen=each.id in ticked) for each in pieces]
    boxes = [
        Box(f"pieces{start}", "And" if start else label, choices=choices[start : start + MENU], several=True)
        for start in range(0, len(choices), MENU)
    ]
    return Form(title, boxes)


def ticked(filled: Mapping[str, str]) -> list[int]:
    """The ids of the pieces that a submitted form has ticked."""
    return [int(value) for answer in filled.values() for value in answer.splitlines() if value.isdecimal()]


def targets_form(fight: Fight, option: Option) -> Form | None:
    """The form that an option for several opens, with all in reach ticked. None if there is nothing to ask."""
    aims = option.aims or {}
    if not option.several or len(aims) < 2 or fight.call.caller.form is not None:
        return None
    in_reach = [piece for piece in fight.state.pieces() if piece.id in aims]
    return form(option.label, "Targets", in_reach, aims)


def targets_ticked(fight: Fight) -> list[int] | None:
    """Those whom the caller ticked in that form, or None if they were not asked."""
    filled = fight.call.caller.form
    return None if filled is None else ticked(filled)
