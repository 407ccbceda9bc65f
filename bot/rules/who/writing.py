"""Each character and the range, written as the commands that make them."""

from bot.engine import defaults
from bot.engine.pieces import Piece
from bot.engine.typed import Entry
from bot.rules.who import reading
from bot.rules.who.sheet import Character
from bot.rules.who.state import Skirmish
from bot.rules.who.tables import RANGES


def write_scene(state: Skirmish) -> list[Entry]:
    """The range and then each NPC. Places on the line are given only if someone has been moved."""
    people = list(state.fighters.values())
    entries = [write(state, each) for each in people]
    opening = {"command": "range", "range": RANGES[state.opening]}
    were_moved = any(each.position != state.start_of(each.side) for each in people)
    if were_moved:
        for entry, each in zip(entries, people, strict=True):
            entry["set"] = entry.get("set", {}) | {"position": each.position}
    if not people or people[0].side == state.first_side:
        return [opening, *entries]
    # Players, who are not written, joined before the first of these and took place 0.
    if were_moved:
        return [opening, *entries, {"command": "range", "first": state.first_side}]
    return [*entries, opening | {"first": state.first_side}]


def write(state: Skirmish, piece: Piece) -> Entry:
    character = state.fighters[piece.id]
    figures = {option: defaults.as_number(text) for option, text in reading.as_typed(character).items()}
    suit = figures.pop("suit")  # which /who npc does not take
    fields = ({"suit": suit} if character.sheet.suit > 1 else {}) | harm_of(character)
    entry: Entry = {"command": "npc", "name": character.name, **figures, "side": character.side}
    return entry | {"set": fields} if fields else entry


def harm_of(character: Character) -> Entry:
    now = character.condition
    fields: Entry = {}
    if now.max_op_end != character.full:
        fields["max_op_end"] = now.max_op_end
    if now.curr_op_end != now.max_op_end:
        fields["curr_op_end"] = now.curr_op_end
    if fields or now.unconscious:  # setting either of those may knock them out
        fields["unconscious"] = now.unconscious
    if now.dead:
        fields["dead"] = True
    if character.spent:
        fields["ap"] = character.ap
    if character.fled:
        fields["fled"] = True
    return fields
