"""Taking steps back: the fight, the entered dice, the clock, each character with its timers, and any other row."""

import json
from contextlib import suppress
from typing import Any

from bot.engine import limits, plans
from bot.engine.markup import capital, listed, small
from bot.engine.refusal import Refusal
from bot.engine.state import Answer, State
from bot.referee.call import Call
from bot.referee.play.posting import show
from bot.referee.records import entries, journal
from bot.referee.records.character import Character, readable
from bot.referee.records.fight import DamagedFight, Fight
from bot.referee.views.decrees import decree
from bot.store import characters, fights, steps, tables
from bot.store.characters import CharacterRow
from bot.store.fights import FightRow
from bot.store.steps import StepRow

MOST_SHOWN = 20


def take_back(call: Call, rows: list[StepRow], reason: str | None) -> None:
    """The table hears only of the steps that it heard of before."""
    restored: dict[int, CharacterRow] = {}
    for row in rows:
        restore(call, row)
        restore_characters(call, row, restored)
    party = restart_timers(call, [*restored.values()])
    fight = fights.in_channel(call.db, call.caller.channel)
    known = [label for row in rows if (label := as_told(row, fight))]
    said = decree(f"takes back {listed(known)}", reason).text
    story = [said] if known else []
    if story:
        journal.note(call, entries.entry("undo", "/gm undo", [said]))
        fight = fights.in_channel(call.db, call.caller.channel)  # with its new count of entries
    if any(row.speed is not None for row in rows):
        story.append(f"🕰️ {call.table.describe_clock()}")
    rewound = [row for row in rows if row.snapshot]
    if not rewound:
        story += [line for each in party[:MOST_SHOWN] for line in (*each.condition(), small(capital(each.outlook())))]
    on_board = fight and not fight.draft and (rewound or (fight.running and any(row.dice for row in rows)))
    if known and not on_board:
        call.announce(*story)
    if fight and rewound:
        rewind(call, fight, rewound, story if on_board else [])
    elif fight and on_board:  # which counts the entered dice
        with suppress(DamagedFight):  # going further back may yet mend it
            show(Fight(call, fight), story, [])


def as_told(step: StepRow, fight: FightRow | None) -> str:
    if step.snapshot and fight and fight.draft:
        return ""
    return step.label if step.told is None else step.told


def restore(call: Call, step: StepRow) -> None:
    """All but the fight and the characters."""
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


def restore_characters(call: Call, step: StepRow, restored: dict[int, CharacterRow]) -> None:
    """They gather in `restored`, so that each is written once however many steps are taken back."""
    for key, before in json.loads(step.characters or "{}").items():
        row = restored.get(int(key)) or characters.get(call.db, int(key))
        if not row or row.revision != before["revision"] + 1:
            since = (
                f"{row.name} has since joined another fight or been edited" if row else "a character has been deleted"
            )
            raise Refusal(f"It is no longer safe to take back {step.label}: {since}. Use /gm heal or /gm set instead.")
        if before.pop(journal.MADE, False):
            characters.delete(call.db, row.id)
            restored.pop(row.id, None)
        else:
            vars(row).update(before)
            restored[row.id] = row


def restart_timers(call: Call, rows: list[CharacterRow]) -> list[Character]:
    """Loading one who is due works their healing out afresh. Past a fight's worth, that is left to the timer."""
    for row in rows:
        row.due, row.due_at, row.untold = row.hurt, call.now, False
        row.put(call.db)
    return [*readable(call, rows[: limits.PEOPLE])]


def rewind(call: Call, row: FightRow, undone: list[StepRow], story: list[str]) -> None:
    step, left = undone[-1], None
    assert step.snapshot
    with suppress(DamagedFight):
        left = Fight(call, row).state
    row.snapshot, row.active_at = step.snapshot, call.now
    if story or not left:
        row.prompts = "{}"  # new prompt ids kill the old buttons
    fight = Fight(call, row)
    state = fight.state
    if step.secret_round:
        state.answers = {slot: answer for slot, answer in state.answers.items() if answer.planned}
    if left:
        keep_plans(fight, left, undone)
    if (fresh := fight.save()) or story or fight.draft:
        show(fight, story, fresh, anew=not left or left.begun or bool(left.outcome))


def keep_plans(fight: Fight, left: State[Any], undone: list[StepRow]) -> None:
    """Planning is no step, so plans stay as the players left them, and those that were played come back."""
    state = fight.state
    if not state.begun or state.outcome:
        return
    kept = dict(left.plans)
    for step in undone:
        kept |= {slot: Answer(*plan) for slot, plan in json.loads(step.plans or "{}").items()}
    here = {plans.key(question, each) for question in fight.ruleset.questions for each in fight.party.values()}
    asked_again = {plans.key(state.agenda[0].name, each.fighter) for each in fight.play.prompts() if each.fighter}
    valid = (here - asked_again) | state.plans.keys()  # a plan for a later turn must not answer this one
    state.plans = {slot: plan for slot, plan in kept.items() if slot in valid}
