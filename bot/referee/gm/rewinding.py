"""Taking steps back: the fight, the entered dice, the clock, each character with its timers, and any other row."""

import json
from dataclasses import replace

from bot.engine.markup import capital, listed, small
from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.changes.decrees import decree
from bot.referee.records import journal
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight
from bot.referee.views import posts
from bot.store import characters, fights, steps, tables
from bot.store.fights import FightRow
from bot.store.steps import StepRow

MOST_SHOWN = 20


def take_back(call: Call, rows: list[StepRow], reason: str | None) -> None:
    """The table hears only of the steps that it heard of before."""
    restored: dict[int, Character] = {}
    for row in rows:
        restored |= restore(call, row)
    known = [label for row in rows if (label := row.label if row.told is None else row.told)]
    said = decree(f"takes back {listed(known)}", reason).text
    story = [said] if known else []
    fight = fights.in_channel(call.db, call.caller.channel)
    if fight and story:
        journal.log(call, fight, journal.entry("undo", "/gm undo", [said]))
        fights.update(call.db, fight)
    if any(row.speed is not None for row in rows):
        story.append(f"🕰️ {call.table.describe_clock()}")
    if fight and (rewound := [row for row in rows if row.snapshot]):
        rewind(call, fight, rewound[-1], story)
    elif story:
        for each in [*restored.values()][:MOST_SHOWN]:
            story += [*each.condition(), small(capital(each.outlook()))]
        call.announce(*story)


def restore(call: Call, step: StepRow) -> dict[int, Character]:
    """All but the fight."""
    db = call.db
    if not steps.put_back(db, step):
        raise Refusal(
            f"It is no longer safe to take back {step.label}: what it changed has been changed again since, "
            "from another channel. Undo that first."
        )
    if step.speed is not None:
        call.table.set_speed(step.speed, call.now)
    if step.dice is not None and steps.latest(db, step.channel_id, 1)[0].id == step.id:  # else they have moved on
        tables.enter_dice(db, step.guild_id, step.channel_id, json.loads(step.dice))
    if step.entry:
        fights.mark_undone(db, step.channel_id, step.entry)
    steps.delete(db, step.id)
    return restore_characters(call, step)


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


def rewind(call: Call, row: FightRow, step: StepRow, story: list[str]) -> None:
    assert step.snapshot
    row.snapshot, row.active_at = step.snapshot, call.now
    if story:
        row.prompts = "{}"  # new prompt ids kill the old buttons
    fight = Fight(call, row)
    if step.secret_round:
        fight.state.answers = {}
    if (fresh := fight.save()) or story:
        call.post(posts.post(fight, story, fresh))
