"""/gm undo: which steps are within reach, and what the GM is asked and told."""

from itertools import accumulate

from bot.engine import limits, typed
from bot.engine.markup import counted, listed
from bot.engine.refusal import Refusal
from bot.referee import controls
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.controls import CANCEL, NUMBER, button
from bot.referee.gm.restoring import take_back
from bot.referee.messages import Control, Panel, Reply
from bot.store import fights, steps
from bot.store.steps import StepRow

MOST_RESTORED = 300_000  # bytes of characters in one undo, so that other servers are not kept waiting


def latest_steps(call: Call, count: int) -> list[StepRow]:
    """This channel's steps, newest first. While no fight runs here, the table's overrides outside fights count too."""
    channel = call.caller.channel
    fight = fights.in_channel(call.db, call.caller.channel)
    running = bool(fight and fight.running)
    rows = steps.latest(call.db, channel, count)
    if not running:
        rows += steps.outside_fights(call.db, call.table.id, channel, count)
    found = []
    for row in sorted(rows, key=lambda row: -row.id):
        if row.table_id == call.table.id and (row.channel_id == channel or not running):
            found.append(row)
            running |= row.snapshot is not None
    return found[:count]


def next_in_line(call: Call) -> StepRow | None:
    return next(iter(latest_steps(call, 1)), None)


def reachable(call: Call, count: int) -> list[StepRow]:
    if not (found := latest_steps(call, typed.within(count, "steps", 1, limits.UNDO_STEPS))):
        raise Refusal("There is nothing here to take back. Undo reaches presses, overrides and changes to the clock.")
    if len(found) < count:
        raise Refusal(f"Only {counted(len(found), 'step')} can be taken back here. Ask for {len(found)} or fewer.")
    sizes = accumulate(len(row.characters or "") for row in found)
    if (most := max(sum(size <= MOST_RESTORED for size in sizes), 1)) < count:
        raise Refusal(f"Those steps changed too many characters to take back at once. Ask for {most} at a time.")
    return found


def control(step: StepRow, label: str) -> Control:
    """Make an Undo button. It names its step, so that it can never take back one that the GM has not seen."""
    return Control(id=controls.make("undo", step.id, 1), label=label)


def ask(call: Call, count: int, reason: str | None) -> Reply:
    rows = reachable(call, count)
    if count == 1:
        return undo(call, rows, reason)
    rows[0].undo_reason = typed.prose(reason, "reason") if reason else ""  # too long for the button's id
    rows[0].put(call.db)
    confirm = Control(id=controls.make("undo", rows[0].id, count), label=f"Undo {count} steps", style="danger")
    return Reply(
        ["This takes back, newest first:", *(f"• {row.label}" for row in rows)], [Panel(buttons=[confirm, CANCEL])]
    )


@button("undo", f"{NUMBER}:{NUMBER}", Who.GM, shown_as="Undo")
def confirmed(call: Call, newest: str, count: str) -> Reply:
    top = next_in_line(call)
    several = int(count) > 1
    if not top or top.id != int(newest) or (several and top.undo_reason is None):
        now = f"The newest step is now {top.label}: /gm undo takes that back." if top else "There is nothing to undo."
        raise Refusal(f"Something has happened since, so that button is out of date. {now}")
    return undo(call, reachable(call, int(count)), top.undo_reason if several else None)


def undo(call: Call, rows: list[StepRow], reason: str | None) -> Reply:
    take_back(call, rows, reason)
    done = f"Took back {listed(row.label for row in rows)}."
    if not (following := next_in_line(call)):
        return Reply([f"{done} There is nothing before it to take back."])
    return Reply([done, f"Next in line: {following.label}."], [Panel(buttons=[control(following, "Undo that too")])])
