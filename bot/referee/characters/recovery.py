"""The table's game clock, and who is healing by it."""

from itertools import islice

from bot.engine import limits
from bot.engine.lines import Line
from bot.engine.markup import capital, channel_link, small
from bot.engine.refusal import Refusal
from bot.engine.ruleset import DAY
from bot.referee import durations
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.characters import reminders
from bot.referee.controls import button
from bot.referee.messages import Reply
from bot.referee.people import directory
from bot.referee.records import cast_clock, entries, journal, lookup
from bot.referee.records.character import readable, remember
from bot.referee.views import charts
from bot.referee.views.decrees import decree
from bot.store import characters
from bot.store.characters import CharacterRow
from bot.store.tables import REAL_TIME

MOST_LISTED = 25
FOR_EVER = 100 * 365 * DAY


def healing(call: Call) -> list[CharacterRow]:
    return [row for row in characters.at_table(call.db, call.table.id) if row.due is not None]


def status(call: Call, name: str | None) -> Reply:
    if name:
        shown = [lookup.current(call, directory.character(call, name))]
    else:
        rows = {row.id: row for row in [*lookup.mine(call).values(), *characters.at_table(call.db, call.table.id)]}
        resting = readable(call, (row for row in rows.values() if not row.fight_id))
        shown = [*islice((each for each in resting if each.fighter.harm), MOST_LISTED + 1)]
    lines = []
    tables = {each.table.id: each.table for each in shown[:MOST_LISTED]} or {call.table.id: call.table}
    for table in tables.values():
        for each in shown[:MOST_LISTED]:
            if each.table is table:
                lines += [*each.board_lines(), small(capital(each.outlook(next_point=True)))]
        where = "" if table is call.table else f"At the table in {channel_link(table.id)}. "
        lines.append(small(where + table.describe_clock()))
    if not shown:
        lines.insert(0, "No one here is healing.")
    if len(shown) > MOST_LISTED:
        lines.append("Others are healing too. Name one to see them.")
    pictures, key = charts.recovery([(each.name, each.time_to_heal()) for each in shown[:MOST_LISTED]])
    return Reply([*lines, *key], pictures=pictures)


def pass_time(call: Call, seconds: int, said: Line, label: str) -> Reply:
    """Let time pass for the table's characters, by moving their timers back."""
    for row in healing(call):
        remember(call, row)
    characters.pass_time(call.db, call.table.row, seconds * 1000)
    for character in readable(call, healing(call)[:MOST_LISTED]):  # the timer sees to the rest
        character.save()
    journal.outside_play(call, entries.entry("override", label, [said]))
    reminders.tell(call, call.caller.channel, said.text)
    return Reply([said.text])


def advance(call: Call, time: str, reason: str | None) -> Reply:
    seconds = durations.read(time)
    said = decree(f"moves the clock on {durations.span(seconds)}", reason)
    cast_clock.advance(call, seconds)
    return pass_time(call, seconds, said, f"the advance of {durations.span(seconds)}")


def reset(call: Call, reason: str | None) -> Reply:
    if not (cast_clock.reset(call) or healing(call)):
        raise Refusal("No one is healing at this table. The dead need /gm heal, and those in a fight must finish it.")
    said = decree("closes the adventure, and wounds have all the time they need", reason)
    return pass_time(call, FOR_EVER, said, "/recovery reset")


def set_clock(call: Call, speed: float) -> Reply:
    if not (speed == 0 or 1 / REAL_TIME <= speed <= limits.CLOCK_SPEED):
        raise Refusal(f"speed must be 0 to stop the clock, or from 0.001 to {limits.CLOCK_SPEED}. Real time is 1.")
    was = call.table.row.speed
    call.table.set_speed(round(speed * REAL_TIME), call.now)
    said = f"🕰️ {call.table.describe_clock()}"
    label = f"the clock's change to speed {speed:g}" if speed else "the stopping of the clock"
    journal.outside_play(call, entries.entry("override", label, [said]), speed=was)
    call.announce(said if speed else f"{said} /recovery clock starts it again.")
    return Reply()


@button("stop", "clock", Who.GM, shown_as="Stop clock")
def stop_clock(call: Call) -> Reply:
    if not call.table.row.speed:
        raise Refusal("The clock is already stopped. /recovery clock speed:1 starts it again.")
    return set_clock(call, 0)
