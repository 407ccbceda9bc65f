"""What a ruleset gets for each part that it leaves out. Most of it is read off its sheet's and condition's fields."""

import re
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ValidationError

from bot.engine import limits, typed
from bot.engine.lines import Board, Row, by_side
from bot.engine.markup import bold, capital, figure, listed, signed
from bot.engine.refusal import Refusal
from bot.engine.state import HEROES, VILLAINS, Fighter, Piece, State
from bot.engine.story import the

if TYPE_CHECKING:
    from bot.engine.play import Play
    from bot.engine.ruleset import AnyRuleset


class NoHouseRules(BaseModel):
    pass


def create(ruleset: "AnyRuleset") -> Fighter:
    fields = ruleset.fighter.model_fields
    fighter: Fighter = ruleset.fighter(**{part: fields[part].annotation() for part in ("sheet", "condition")})
    return fighter


def read(text: str, field: str, like: object) -> object:
    """Read a field's typed value as the same kind of thing as `like`."""
    if isinstance(like, bool):
        return typed.flag(text, field)
    if isinstance(like, int):
        return typed.number(text, field)
    if isinstance(like, dict):
        return typed.bonuses(text, field, "stealth +2")
    return "" if typed.key(text) == "none" else typed.prose(text, field)


def written(value: object) -> str:
    """A field's value as it would be typed."""
    if isinstance(value, dict):
        return ", ".join(f"{name} {signed(bonus)}" for name, bonus in value.items()) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return figure(value) if isinstance(value, int) else str(value) or "none"


def changed(model: BaseModel, options: typed.Options) -> Any:
    """A copy of a sheet or a condition with those options read into it."""
    if unknown := typed.given(options).keys() - type(model).model_fields.keys():
        raise Refusal(
            f"There is no field called {listed(sorted(unknown))}. Use {listed(type(model).model_fields, 'or')}."
        )
    changes = {field: read(text, field, getattr(model, field)) for field, text in typed.given(options).items()}
    try:
        return model.model_validate(model.model_dump() | changes)
    except ValidationError as error:
        problem = error.errors()[0]
        raise Refusal(f"That will not do for {'.'.join(map(str, problem['loc']))}. {problem['msg']}.") from None


def edit(ruleset: "AnyRuleset", fighter: Fighter, options: typed.Options) -> None:
    fighter.refit(changed(fighter.sheet, options))
    ruleset.check(fighter)


def check(fighter: Fighter) -> None:
    """Refuse a number or a list that is past the usual limits."""
    for field, value in [*fighter.sheet, *fighter.condition]:
        if isinstance(value, dict):
            typed.check_names(value, field)
            for name, bonus in value.items():
                typed.within(bonus, f"The bonus of {name}", -limits.MODIFIER, limits.MODIFIER)
        elif isinstance(value, int):
            typed.within(value, field, -limits.AMOUNT, limits.AMOUNT)


def as_typed(fighter: Fighter) -> dict[str, str]:
    return {field: written(value) for field, value in fighter.sheet if isinstance(value, int | str | dict)}


def describe(fighter: Fighter, _: Any) -> list[str]:
    return [" · ".join(f"{capital(field.replace('_', ' '))} {text}" for field, text in as_typed(fighter).items())]


def describe_piece(ruleset: "AnyRuleset", state: State[Any], piece: Piece) -> list[str]:
    return ruleset.describe(piece, state.rules) if isinstance(piece, Fighter) else []


def join(play: "Play[Any]", fighter: Fighter, side: str | None = None) -> None:
    fighter.side = play.state.side(side, HEROES)
    play.state.enter(fighter)
    play.emit(f"{bold(fighter.name)} joins {the(fighter.side)}.")


def add_npc(play: "Play[Any]", name: str, count: int = 1, side: str | None = None, **sheet: str | int | None) -> None:
    names = play.state.numbered(name, count)
    side = play.state.side(side, VILLAINS)
    fighter = play.ruleset.create()
    fighter.name = names[0]
    fighter.side = side
    play.ruleset.edit(fighter, sheet)
    for each in names:
        play.state.enter(fighter.model_copy(update={"name": each}, deep=True))
    play.emit(f"Enter {listed(map(bold, names))} for {the(side)}.")


def figures(ruleset: "AnyRuleset", fighter: Fighter) -> dict[str, str | int]:
    """A sheet as it would be typed, with its whole numbers as numbers."""
    return {option: as_number(text) for option, text in ruleset.as_typed(fighter).items()}


def as_number(text: str) -> str | int:
    """The number that the text is, or else the text."""
    plain = typed.signs(text)
    return int(plain) if re.fullmatch("0|-?[1-9][0-9]{0,8}", plain) else text


def write(ruleset: "AnyRuleset", state: State[Any], piece: Piece) -> typed.Entry:
    """The `npc` command that makes a fighter, with their wounds under `set`."""
    if not isinstance(piece, Fighter):
        raise Refusal(f"{piece.name} is not a person, and the ruleset has no `write` for anything else.")
    entry: typed.Entry = {"command": "npc", "name": piece.name, **figures(ruleset, piece), "side": piece.side}
    fresh = ruleset.create()
    fresh.refit(piece.sheet)
    settable = ruleset.fields(piece)
    wounds = {
        field: value
        for field, value in piece.condition
        if field in settable and isinstance(value, int | str) and value != getattr(fresh.condition, field)
    }
    return entry | {"set": wounds} if wounds else entry


def write_scene(ruleset: "AnyRuleset", state: State[Any]) -> list[typed.Entry]:
    return [ruleset.write(state, piece) for piece in state.pieces()]


def fields(piece: Piece) -> list[str]:
    """What /gm set can change."""
    assert isinstance(piece, Fighter)
    return [*type(piece.condition).model_fields, *as_typed(piece)]


def set_field(play: "Play[Any]", piece: Piece, field: str, value: str) -> None:
    fighter = play.state.fighters[piece.id]
    if field in type(fighter.condition).model_fields:
        fighter.condition = changed(fighter.condition, {field: value})
        play.ruleset.check(fighter)
    else:
        play.ruleset.edit(fighter, {field: value})


def row(ruleset: "AnyRuleset", fighter: Fighter, rules: Any) -> Row:
    assert ruleset.health
    fallen = fighter.fallen(rules)
    health = ruleset.health(fighter)
    return Row(fighter, health if isinstance(health, list) else [health], [fallen], down=bool(fallen or fighter.fate))


def board(ruleset: "AnyRuleset", state: State[Any]) -> Board:
    return Board("", [], by_side([ruleset.row(fighter, state.rules) for fighter in state.fighters.values()]))
