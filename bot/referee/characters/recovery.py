"""The table's game clock, and who is healing by it."""

from itertools import islice

from bot.engine import limits
from bot.engine.markup import capital, counted, small
from bot.engine.refusal import Refusal
from bot.engine.ruleset import Point
from bot.referee import durations
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.changes.decrees import decree
from bot.referee.characters import reminders
from bot.referee.controls import button
from bot.referee.messages import Reply
from bot.referee.records import journal, lookup
from bot.referee.records.character import readable
from bot.store import characters
from bot.store.characters import CharacterRow
from bot.store.tables import REAL_TIME

MOST_LISTED = 25


def healing(call: Call) -> list[CharacterRow]:
    return [row for row in characters.at_table(call.db, call.table.id) if row.due is not None]


def status(call: Call, name: str | None) -> Reply:
    if name:
        shown, more = [lookup.current(call, lookup.anyones(call, name))], False
    else:
        rows = {row.id: row for row in [*lookup.mine(call).values(), *healing(call)] if not row.fight_id}
        hurt = (each for each in readable(call, rows.values()) if each.fighter.harm)
        shown, more = [*islice(hurt, MOST_LISTED)], next(hurt, None) is not None
    lines = [line for each in shown for line in (*each.condition(), small(capital(each.outlook(next_point=True))))]
    lines += ["Others are healing too. Name one to see them."] * more
    clock = shown[0].table if name else call.table
    return Reply([*(lines or ["No one here is healing."]), small(clock.describe_clock())])


def advance(call: Call, time: str, reason: str | None) -> Reply:
    """Moves the timers back rather than the clock on, so that undo has only characters to restore."""
    seconds = durations.read(time)
    said = decree(f"moves the clock on {durations.span(seconds)}", reason)
    for character in readable(call, healing(call)):
        character.touch()
        character.row.hurt -= seconds * 1000
        character.save()
    journal.aside(call, journal.entry("override", f"the advance of {durations.span(seconds)}", [said]))
    reminders.tell(call, call.caller.channel, said.text)
    return Reply()


def reset(call: Call, reason: str | None) -> Reply:
    party = [*readable(call, healing(call))]
    if not party:
        raise Refusal("No one is healing at this table. The dead need /gm heal, and those in a fight must finish it.")
    for character in party:
        character.touch()
        character.fighter.condition = [Point(0, character.fighter.condition), *character.points()][-1].condition
        character.row.untold = False
        character.save()
    said = decree(f"closes the adventure, making {counted(len(party), 'character')} whole", reason)
    journal.aside(call, journal.entry("override", "/recovery reset", [said]))
    call.announce(said.text)
    return Reply()


def set_clock(call: Call, speed: float) -> Reply:
    if not (speed == 0 or 1 / REAL_TIME <= speed <= limits.CLOCK_SPEED):
        raise Refusal(f"speed must be 0 to stop the clock, or from 0.001 to {limits.CLOCK_SPEED}. Real time is 1.")
    call.table.set_speed(round(speed * REAL_TIME), call.now)
    call.announce(f"🕰️ {call.table.describe_clock()}{' /recovery clock starts it again.' * (not speed)}")
    return Reply()


@button("stop", "clock", Who.GM, shown_as="Stop clock")
def stop_clock(call: Call) -> Reply:
    if not call.table.row.speed:
        raise Refusal("The clock is already stopped. /recovery clock speed:1 starts it again.")
    return set_clock(call, 0)
