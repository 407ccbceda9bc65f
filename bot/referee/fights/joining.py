"""The Join button: a player's own characters, ready-made ones, a new one, and a seat."""

from bot.engine import typed
from bot.engine.lines import Veil
from bot.engine.markup import bold, small
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset, Seat
from bot.engine.state import Fighter, ReadyMade
from bot.referee import controls
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.controls import NUMBER, button
from bot.referee.messages import Control, Panel, Reply
from bot.referee.people.directory import own_character
from bot.referee.play import entering
from bot.referee.play.entering import create_for_caller, enter
from bot.referee.play.seats import join_options, own_seats, ready_made, seat_of
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight
from bot.store import characters


def understudies(fight: Fight) -> dict[str, Fighter]:
    state = fight.state
    return {each.name: each for each in state.fighters.values() if each.understudy and not each.fallen(state.rules)}


@button("join", f"{NUMBER}:([^:]*)", Who.ANYONE, shown_as="Join")
def offer(call: Call, fight_id: str, seat_key: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
    entering.require_open(fight)
    theirs = {} if seat_key else own_seats(fight)
    panel = seating(fight, seat_key, theirs)
    mine = entering.fit_to_join(fight)
    for character in mine:
        label = f"{character.name} · hurt" if character.fighter.harm else character.name
        control = controls.make("own", fight.id, seat_key, character.row.id)
        panel.buttons.append(Control(id=control, label=label, style="main"))
    lines = []
    names = {typed.key(character.name) for character in mine}
    stock = ready_made(fight)
    parts = understudies(fight) or {name: fight.play.ready_made(part) for name, part in stock.items()}
    for name, part in parts.items():
        if typed.key(name) not in names or part.harm:
            control = controls.make("ready", fight.id, seat_key, name)
            panel.buttons.append(Control(id=control, label=f"{name} · ready-made"))
            lines += introduction(fight, part, stock.get(name), theirs.get(name))
    panel.buttons.append(Control(id=controls.make("new", fight.id, seat_key), label="New character"))
    return Reply(lines, [panel])


def seating(fight: Fight, seat_key: str, theirs: dict[str, Seat]) -> Panel:
    """Start the panel, with a menu of seats if there are several."""
    seats = fight.ruleset.seats(fight.state)
    seat = seat_of(fight, seat_key)
    # While parts have seats of their own, none is shown as picked, so that picking any of them counts.
    is_open = any(each != seat for each in theirs.values())
    panel = Panel(heading=bold("Who will you play?"), hint="A ready-made character is yours to keep.")
    if len(seats) > 1:
        panel.menu_title = "Seat"
        panel.menu = [
            Control(id=controls.make("join", fight.id, each.key), label=each.label, chosen=each == seat and not is_open)
            for each in seats
        ]
    elif seat:
        panel.heading += f" · {seat.label}"
    return panel


def introduction(fight: Fight, part: Fighter, written: ReadyMade | None, seat: Seat | None) -> list[str]:
    """Describe a ready-made character: who they are, and then their figures, unless the fight hides those."""
    rules = fight.state.rules
    veil = Veil(fight.state)
    sheet = [*map(small, fight.ruleset.describe(part, rules))]
    if not part.understudy:
        about = f" · {written.about}" if written and written.about else ""
        return [bold(part.name) + about, *([small(seat.label)] if seat else []), *sheet]
    row = veil.row(fight.ruleset.row(part, rules))
    return row if veil.hides(part) else [*row, *sheet]


@button("own", f"{NUMBER}:([^:]*):{NUMBER}", Who.OWNER, shown_as="One's own character, under Join")
def join_own(call: Call, fight_id: str, seat_key: str, character: str) -> Reply:
    fight = Fight.of_button(call, fight_id)
    rows = characters.owned(call.db, call.caller.guild, call.caller.user)
    if not (row := next((row for row in rows if row.id == int(character)), None)):
        raise Refusal("That is not one of your characters any more. Press Join again.")
    return enter(fight, Character(call, row), join_options(fight, seat_key, row.name))


@button("ready", f"{NUMBER}:([^:]*):(.+)", Who.ANYONE, shown_as="A ready-made character, under Join")
def join_ready_made(call: Call, fight_id: str, seat_key: str, name: str) -> Reply:
    """Make the caller their own copy of a ready-made character, and join with it or take over from autopilot."""
    fight = Fight.of_button(call, fight_id)
    owned = {typed.key(row.name) for row in characters.owned(call.db, call.caller.guild, call.caller.user)}
    own_name = entering.unused(name, owned | (entering.names_in(fight) - {typed.key(name)}))
    if understudy := understudies(fight).get(name):
        return enter(fight, create_for_caller(fight, understudy.model_copy(update={"name": own_name})), {}, understudy)
    if not (part := ready_made(fight).get(name)):
        raise Refusal("That ready-made character has just been taken. Press Join again.")
    options = join_options(fight, seat_key, name)
    fighter = fight.play.ready_made(part)
    fighter.name = own_name
    return enter(fight, create_for_caller(fight, fighter), options)


def join(call: Call, /, ruleset: AnyRuleset, name: str, **options: str | None) -> Reply:
    fight = Fight.running(call, ruleset)
    entering.require_options(fight, options)
    return enter(fight, Character(call, own_character(call, name, ruleset)), options)
