"""Characters coming into a fight and leaving it."""

from itertools import count

from bot.engine import typed
from bot.engine.markup import bold, small
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset, Seat
from bot.engine.state import Fighter, ReadyMade
from bot.referee import controls, journal
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.character import Character, readable
from bot.referee.commit import commit
from bot.referee.fight import Fight
from bot.referee.lookup import own, require_free, require_ruleset
from bot.referee.messages import Control, Panel, Reply
from bot.rules import scenarios
from bot.store import characters

QUIET_HOURS = 48


def join(call: Call, /, ruleset: AnyRuleset, name: str, **options: str | None) -> Reply:
    fight = Fight.running(call, ruleset)
    return enter(fight, Character(call, own(call, name, ruleset)), options)


def require_open(fight: Fight) -> None:
    if fight.state.setup.locked:
        raise Refusal("The GM has locked this fight. Ask them to open it with /fight lock.")


def enter(fight: Fight, character: Character, options: typed.Options, part: Fighter | None = None) -> Reply:
    """With `part`, the character takes over from an understudy."""
    call, row = fight.call, character.row
    require_open(fight)
    require_ruleset(row, fight.ruleset)
    require_free(call, row)
    if part := part or own_part(fight, character):
        part.refit(character.fighter.sheet)
        part.character, part.understudy, part.autopilot = row.id, False, None
        fight.play.emit(f"{bold(part.name)} has a player now.")
    else:
        fight.ruleset.join(fight.play, character.fighter.model_copy(deep=True), **options)
        if fight.state.begun:
            fight.play.emit(small(f"{row.name} acts from the next round."))
    if character.fighter.harm and row.table_id != call.table.id:
        fight.play.emit(f"{row.name} comes wounded from another table, and heals on this one's clock from now on.")
    character.enlist(fight.id)
    fight.rights.owners[row.id] = row.owner_id
    commit(fight, f"{row.name} joining")
    return Reply([f"✓ You are playing {row.name}."])


def fit_to_join(fight: Fight) -> list[Character]:
    call, taken = fight.call, {typed.key(piece.name) for piece in fight.state.pieces()}
    rows = characters.owned(call.db, call.caller.guild, call.caller.user)
    rows = [row for row in rows if row.ruleset == fight.ruleset.name and not row.fight_id]
    fit = [each for each in readable(call, rows) if not each.fighter.fallen(fight.state.rules)]
    return [each for each in fit if typed.key(each.name) not in taken or own_part(fight, each)]


def standing_in(fight: Fight) -> list[Fighter]:
    return [each for each in fight.state.fighters.values() if each.understudy and not each.fallen(fight.state.rules)]


def own_part(fight: Fight, character: Character) -> Fighter | None:
    """The understudy for a ready-made character kept from another day. Taking over must not wipe out wounds."""
    parts = (part for part in standing_in(fight) if part.name == character.name)
    return None if character.fighter.harm else next(parts, None)


def understudies(fight: Fight) -> dict[str, Fighter]:
    owned = names_owned(fight.call)
    return {part.name: part for part in standing_in(fight) if typed.key(part.name) not in owned}


def names_owned(call: Call) -> set[str]:
    return {typed.key(row.name) for row in characters.owned(call.db, call.caller.guild, call.caller.user)}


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


def offer(fight: Fight, seat_key: str) -> Reply:
    require_open(fight)
    seats, seat, mine = fight.ruleset.seats(fight.state), seat_of(fight, seat_key), fit_to_join(fight)
    panel = Panel(heading=bold("Who will you play?"), hint="A ready-made character is yours to keep.")
    if len(seats) > 1:
        panel.menu_title = "Seat"
        panel.menu = [
            Control(id=controls.make("join", fight.id, each.key), label=each.label, chosen=each == seat)
            for each in seats
        ]
    for character in mine:
        control = controls.make("own", fight.id, seat_key, character.row.id)
        panel.buttons.append(
            Control(id=control, label=character.name + " · hurt" * bool(character.fighter.harm), style="main")
        )
    lines, names = [], {typed.key(character.name) for character in mine}
    parts = understudies(fight) or {name: fight.play.ready_made(part) for name, part in ready_made(fight).items()}
    for name, fighter in parts.items():
        if typed.key(name) not in names:
            panel.buttons.append(
                Control(id=controls.make("ready", fight.id, seat_key, name), label=f"{name} · ready-made")
            )
            lines += [bold(name), *map(small, fight.ruleset.describe(fighter, fight.state.rules))]
    if not panel.buttons:
        raise Refusal(f"You have no character who can join. Make one with /{fight.ruleset.name} character.")
    return Reply(lines, [panel])


def join_options(fight: Fight, seat_key: str, name: str) -> dict[str, str]:
    seat, part = seat_of(fight, seat_key), ready_made(fight).get(name)
    return (part.join if part else {}) | (seat.options if seat else {})


def join_own(fight: Fight, seat_key: str, character: int) -> Reply:
    call = fight.call
    rows = characters.owned(call.db, call.caller.guild, call.caller.user)
    if not (row := next((row for row in rows if row.id == character), None)):
        raise Refusal("That is not one of your characters any more. Press Join again.")
    return enter(fight, Character(call, row), join_options(fight, seat_key, row.name))


def join_ready_made(fight: Fight, seat_key: str, name: str) -> Reply:
    if understudy := understudies(fight).get(name):
        return enter(fight, hand_over(fight, understudy), {}, understudy)
    if not (part := ready_made(fight).get(name)):
        raise Refusal("That ready-made character has just been taken. Press Join again.")
    options, fighter = join_options(fight, seat_key, name), fight.play.ready_made(part)
    used = names_owned(fight.call)
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    fighter.name = next(each for each in names if typed.key(each) not in used)
    return enter(fight, hand_over(fight, fighter), options)


def hand_over(fight: Fight, fighter: Fighter) -> Character:
    """The character is made by this press, so undoing the press unmakes it."""
    character = Character.create(fight.call, fight.ruleset, fighter)
    character.touch()
    fight.call.before[character.row.id][journal.MADE] = True
    return character


def leave(call: Call, name: str | None) -> Reply:
    fight = Fight.running(call)
    mine = [fighter for fighter in fight.party.values() if fight.rights.owns(fighter)]
    if not (name or mine or is_gm(call)):
        raise Refusal(
            "You have no character in this fight, so there is no one to take out. /fight status shows who is."
        )
    if not name and len(mine) != 1:
        raise Refusal(f"You have {len(mine) or 'no'} characters in this fight. Name the one who is leaving.")
    named = {fighter.name: fighter for fighter in fight.party.values()}
    fighter = typed.pick(name, named, "character in this fight") if name else mine[0]
    fight.rights.require_control(fighter)
    state, quiet_since = fight.state, fight.row.active_at
    if not state.begun or is_gm(call) or call.now - quiet_since >= QUIET_HOURS * 3_600_000:
        depart(fight, fighter)
        commit(fight, f"{fighter.name} leaving")
        return Reply()
    wait = f"If nothing happens here for {QUIET_HOURS} hours, /fight leave will need no yes."
    if fighter.id in state.setup.leaving:
        raise Refusal(f"The GM has been asked already. {wait}")
    state.setup.leaving.append(fighter.id)
    fight.play.emit(f"{bold(fighter.name)} asks to leave the fight.")
    commit(fight, f"{fighter.name} asking to leave")
    fight.row.active_at = quiet_since  # asking must not restart the wait
    fight.save_tickets()
    return Reply([f"✓ I have asked the GM. {wait}"])


def depart(fight: Fight, fighter: Fighter) -> None:
    setup = fight.state.setup
    setup.leaving = [each for each in setup.leaving if each != fighter.id]
    fight.play.emit(f"{bold(fighter.name)} leaves the fight.")
    fight.ruleset.remove(fight.play, fighter)
