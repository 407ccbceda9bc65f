"""The Join button: a player's own characters, ready-made ones, and a seat."""

from itertools import count

from bot.engine import typed
from bot.engine.markup import bold, small
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset, Seat
from bot.engine.state import Fighter, ReadyMade
from bot.referee import controls
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.changes.entering import enter, fit_to_join, require_open, standing_in
from bot.referee.controls import NUMBER, button
from bot.referee.messages import Control, Panel, Reply
from bot.referee.records import journal
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight
from bot.referee.records.lookup import own
from bot.rules import scenarios
from bot.store import characters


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


@button("join", f"{NUMBER}:([^:]*)", Who.ANYONE, shown_as="Join")
def offer(call: Call, fight_id: str, seat_key: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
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


@button("own", f"{NUMBER}:([^:]*):{NUMBER}", Who.OWNER, shown_as="One's own character, under Join")
def join_own(call: Call, fight_id: str, seat_key: str, character: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
    rows = characters.owned(call.db, call.caller.guild, call.caller.user)
    if not (row := next((row for row in rows if row.id == int(character)), None)):
        raise Refusal("That is not one of your characters any more. Press Join again.")
    return enter(fight, Character(call, row), join_options(fight, seat_key, row.name))


@button("ready", f"{NUMBER}:([^:]*):(.+)", Who.ANYONE, shown_as="A ready-made character, under Join")
def join_ready_made(call: Call, fight_id: str, seat_key: str, name: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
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


def join(call: Call, /, ruleset: AnyRuleset, name: str, **options: str | None) -> Reply:
    fight = Fight.running(call, ruleset)
    return enter(fight, Character(call, own(call, name, ruleset)), options)
