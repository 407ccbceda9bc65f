"""Fights that an earlier release left between one thing and the next: a draft, and a recap with a follow-on fight."""

import json
from contextlib import suppress

from bot.engine import healing
from bot.engine.pieces import Fighter
from bot.engine.refusal import Refusal
from bot.referee.call import Call, Caller
from bot.referee.play.releasing import release_cast
from bot.referee.records.copies import Copy
from bot.referee.records.fight import Fight
from bot.referee.records.subject import Subject
from bot.store import cast, formats, steps
from bot.store.cast import ClockRow
from bot.store.characters import CharacterRow
from bot.store.rows import Db, savepoint
from bot.store.steps import StepRow

MOST_STEPS = 10  # that are read to see whether anything else has changed someone


def free_drafted_cast(db: Db, now: int) -> None:
    """Release the cast from the drafts that hold them. It counts as part of each one's last step, so undo works on."""
    for row in cast.drafts_holding_any(db):
        call = Call(db, Caller(), now).at(row)
        with suppress(Refusal, formats.Damaged), savepoint(db):  # a draft that cannot be read is its GM's to end
            release_cast(Fight(call, row), everyone=True)
            if step := steps.last_in_fight(db, row.channel_id):
                steps.add_changes(db, step, call.images)


def take_back_time(fight: Fight, copy: Copy) -> None:
    """Give one who has no aftermath the wounds that the fight left, where it is sure that only time has healed them."""
    placed, subject = copy
    left = placed.piece
    now = subject.piece
    if not (isinstance(left, Fighter) and isinstance(now, Fighter)) or left.condition == now.condition:
        return
    end = steps.last_in_fight(fight.call.db, fight.row.channel_id)
    if not end:
        return
    later = steps.since(fight.call.db, end, subject.row.table_id, MOST_STEPS)
    if len(later) == MOST_STEPS or any(bears_on(step, subject) for step in later):
        return
    if any(point.condition == now.condition for point in healing.points(fight.ruleset, left, 0, subject.rules)):
        subject.restore_wounds(formats.dump(left, {"sheet", "condition"}))
        subject.restart_wait()


def bears_on(step: StepRow, subject: Subject) -> bool:
    """Whether a step changed that subject, or moved the clock on."""
    row = subject.row
    if isinstance(row, CharacterRow) and str(row.id) in json.loads(step.characters or "{}"):
        return True
    images = steps.images_of(step)
    return any(each.table == ClockRow.TABLE or (each.table, each.key.get("id")) == subject.key for each in images)
