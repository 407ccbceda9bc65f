"""Characters coming into a fight, and going from it."""

import inspect
from collections.abc import Container
from itertools import count

from bot.engine import limits, typed
from bot.engine.markup import bold, small
from bot.engine.refusal import Refusal
from bot.engine.ruleset import Seat
from bot.engine.state import Fighter, ReadyMade
from bot.referee.messages import Reply
from bot.referee.play.advance import play_on
from bot.referee.records import journal
from bot.referee.records.character import Character, readable
from bot.referee.records.fight import Fight
from bot.referee.records.lookup import require_free, require_ruleset
from bot.rules import scenarios
from bot.store import characters


def require_open(fight: Fight) -> None:
    if fight.draft:
        raise Refusal("No one can join a draft. List a player's character with /cast bring, or use /fight reveal.")
    if fight.state.setup.locked:
        raise Refusal("The GM has locked this fight. Ask them to open it with /fight lock.")


def require_options(fight: Fight, options: typed.Options) -> None:
    """Refuse any option that this game's `join` does not take."""
    taken = inspect.signature(fight.ruleset.join).parameters
    if any(each.kind is each.VAR_KEYWORD for each in taken.values()):
        return
    for name in options.keys() - taken.keys():
        raise Refusal(f"A {fight.ruleset.name} character joins with no {name}. Leave {name} out.")


def enter(fight: Fight, character: Character, options: typed.Options, part: Fighter | None = None) -> Reply:
    """The caller's own character joins. With `part`, it takes over from an understudy."""
    require_open(fight)
    admit(fight, character, options, part)
    sheet = fight.ruleset.describe(fight.players()[character.row.id], fight.state.rules)
    play_on(fight, f"{character.name} joining")
    return Reply([f"You are playing {bold(character.name)}.", *map(small, sheet)])


def admit(fight: Fight, character: Character, options: typed.Options, part: Fighter | None = None) -> None:
    """Puts anyone's character in. The caller plays on."""
    call, row = fight.call, character.row
    require_ruleset(row, fight.ruleset)
    require_free(call, row)
    fight.rights.owners[row.id] = row.owner_id  # before joining, when the rules may ask whose it is
    if not part and (namesake := understudy_for(fight, character)):
        if namesake.harm or character.fighter.harm:  # neither may take the other's wounds, or wipe them out
            step_aside(fight, namesake)
        else:
            part = namesake
    if part:
        fight.play.emit(f"{bold(part.name)} has a player now.")
        part.refit(character.fighter.sheet)
        part.name, part.character, part.understudy, part.autopilot = row.name, row.id, False, None
    else:
        fight.ruleset.join(fight.play, character.fighter.model_copy(deep=True), **options)
        if fight.state.begun:
            fight.play.emit(small(f"{row.name} acts from the next round."))
    if character.fighter.harm and row.table_id != call.table.id:
        fight.play.emit(f"{row.name} comes wounded from another table, and heals on this one's clock from now on.")
    character.enlist(fight.id)


def hand_over(fight: Fight, fighter: Fighter) -> Character:
    """The character is made by this press, so undoing the press unmakes it."""
    character = Character.create(fight.call, fight.ruleset, fighter)
    character.touch()
    fight.call.before[character.row.id][journal.MADE] = True
    return character


def fit_to_join(fight: Fight) -> list[Character]:
    call, taken = fight.call, names_in(fight)
    rows = characters.owned(call.db, call.caller.guild, call.caller.user)
    rows = [row for row in rows if row.ruleset == fight.ruleset.name and not row.fight_id]
    fit = [each for each in readable(call, rows) if not each.fighter.fallen(fight.state.rules)]
    return [each for each in fit if typed.key(each.name) not in taken or understudy_for(fight, each)]


def understudy_for(fight: Fight, character: Character) -> Fighter | None:
    """A ready-made character kept from another day may find autopilot playing the same part."""
    parts = (each for each in fight.state.fighters.values() if each.understudy)
    return next((part for part in parts if typed.key(part.name) == typed.key(character.name)), None)


def step_aside(fight: Fight, part: Fighter) -> None:
    name = unused(part.name, names_in(fight))
    fight.play.emit(small(f"Autopilot's {part.name} plays on as {name}."))
    part.name = name


def names_in(fight: Fight) -> set[str]:
    return {typed.key(piece.name) for piece in fight.state.pieces()}


def unused(name: str, keys: Container[str]) -> str:
    names = (name if number == 1 else f"{name[: limits.NAME - 4]} {number}" for number in count(1))
    return next(each for each in names if typed.key(each) not in keys)


def ready_made(fight: Fight) -> dict[str, ReadyMade]:
    """The scenario's free parts; failing those, a few from the ruleset's other scenarios."""
    state, stock = fight.state, [part for each in scenarios(fight.ruleset.name).values() for part in each.cast]
    return {part.name: part for part in state.free_parts(state.setup.cast) or state.free_parts(stock)[:2]}


def seat_of(fight: Fight, key: str) -> Seat | None:
    """With no key, the likeliest seat as things now stand: two who join together cannot both have the first."""
    seats = fight.ruleset.seats(fight.state)
    if key and not (seats := [seat for seat in seats if seat.key == key]):
        raise Refusal("That seat has been taken, or is gone. Press Join again.")
    return seats[0] if seats else None


def join_options(fight: Fight, seat_key: str, name: str) -> dict[str, str]:
    seat, part = seat_of(fight, seat_key), ready_made(fight).get(name)
    return (part.join if part else {}) | (seat.options if seat else {})


def depart(fight: Fight, fighter: Fighter) -> None:
    setup = fight.state.setup
    setup.leaving = [each for each in setup.leaving if each != fighter.id]
    fight.play.emit(f"{bold(fighter.name)} leaves the fight.")
    fight.ruleset.remove(fight.play, fighter)
