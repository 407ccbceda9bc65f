"""Taking steps back: the fight, the entered dice, and each character with its timers."""

import json
from dataclasses import replace

from bot.engine import limits, typed
from bot.engine.markup import capital, counted, listed, small
from bot.engine.refusal import Refusal
from bot.referee import controls
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.changes.decrees import decree
from bot.referee.controls import CANCEL, NUMBER, button
from bot.referee.messages import Control, Panel, Reply
from bot.referee.records import journal
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight
from bot.referee.views import posts
from bot.store import characters, fights, steps, tables
from bot.store.fights import FightRow
from bot.store.steps import StepRow


def journalled(call: Call, count: int) -> list[StepRow]:
    """This channel's steps, newest first. While no fight runs here, the table's overrides outside fights count too."""
    channel, fight = call.caller.channel, fights.in_channel(call.db, call.caller.channel)
    running = bool(fight and fight.running)
    rows = steps.latest(call.db, channel, count)
    if not running:
        rows += [row for row in steps.outside_fights(call.db, call.table.id, count) if row.channel_id != channel]
    found = []
    for row in sorted(rows, key=lambda row: -row.id):
        if row.table_id == call.table.id and (row.channel_id == channel or not running):
            found.append(row)
            running |= row.snapshot is not None
    return found[:count]


def reachable(call: Call, count: int) -> list[StepRow]:
    if not (found := journalled(call, typed.within(count, "steps", 1, limits.UNDO_STEPS))):
        raise Refusal("There is nothing here to take back. Undo reaches presses, overrides and advances of the clock.")
    if len(found) < count:
        raise Refusal(f"Only {counted(len(found), 'step')} can be taken back here. Ask for {len(found)} or fewer.")
    return found


def ask(call: Call, count: int, reason: str | None) -> Reply:
    rows = reachable(call, count)
    if count == 1:
        return take_back(call, rows, reason)
    rows[0].undo_reason = typed.prose(reason, "reason") if reason else ""  # too long for the button's id
    rows[0].put(call.db)
    confirm = Control(id=controls.make("undo", rows[0].id, count), label=f"Undo {count} steps", style="danger")
    return Reply(
        ["This takes back, newest first:", *(f"• {row.label}" for row in rows)], [Panel(buttons=[confirm, CANCEL])]
    )


@button("undo", f"{NUMBER}:{NUMBER}", Who.GM, shown_as="Undo")
def confirmed(call: Call, newest: str, count: str) -> Reply:
    top = next(iter(journalled(call, 1)), None)
    if not top or top.id != int(newest) or top.undo_reason is None:
        raise Refusal("Something has happened since you asked, so that list is out of date. Use /gm undo again.")
    return take_back(call, reachable(call, int(count)), top.undo_reason)


def take_back(call: Call, rows: list[StepRow], reason: str | None) -> Reply:
    db, fight = call.db, fights.in_channel(call.db, call.caller.channel)
    restored: dict[int, Character] = {}
    for row in rows:
        restored |= restore_characters(call, row)
        if not steps.put_back(db, row):
            raise Refusal(f"It is no longer safe to take back {row.label}: what it changed has been changed again.")
        if row.speed is not None:
            call.table.set_speed(row.speed, call.now)
        if row.dice is not None and steps.latest(db, row.channel_id, 1)[0].id == row.id:  # else they have moved on
            tables.enter_dice(db, row.guild_id, row.channel_id, json.loads(row.dice))
        if row.entry:
            fights.mark_undone(db, row.channel_id, row.entry)
        steps.delete(db, row.id)
    said = decree(f"takes back {listed(row.label for row in rows)}", reason).text
    if fight:
        journal.log(call, fight, journal.entry("undo", "/gm undo", [said]))
    if fight and (rewound := [row for row in rows if row.snapshot]):
        rewind(call, fight, rewound[-1], said)
        return Reply()
    if fight:
        fights.update(db, fight)
    shown = [line for each in [*restored.values()][:20] for line in (*each.condition(), small(capital(each.outlook())))]
    call.announce(said, *shown)
    return Reply()


def restore_characters(call: Call, step: StepRow) -> dict[int, Character]:
    restored = {}
    for key, before in json.loads(step.characters or "{}").items():
        row = characters.get(call.db, int(key))
        if not row or row.revision != before["revision"] + 1:
            since = (
                f"{row.name} has since joined another fight or been edited" if row else "a character has been deleted"
            )
            raise Refusal(f"It is no longer safe to take back {step.label}: {since}. Use /gm heal or /gm set instead.")
        if before.pop(journal.MADE, False):
            characters.delete(call.db, row.id)
        else:
            restored[row.id] = character = Character(call, replace(row, **before, due_at=None, untold=False))
            character.save()
    return restored


def rewind(call: Call, row: FightRow, step: StepRow, said: str) -> None:
    assert step.snapshot
    row.snapshot, row.prompts, row.active_at = step.snapshot, "{}", call.now  # new prompt ids kill the old buttons
    fight = Fight(call, row)
    if step.secret_round:
        fight.state.answers = {}
    call.post(posts.post(fight, [said], fight.save()))
