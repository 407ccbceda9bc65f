"""Taking steps back: the fight, the entered dice, the clock, each character with its timers, and any other row."""

import json
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter

from bot.engine import limits, plans
from bot.engine.markup import few, listed
from bot.engine.refusal import Refusal
from bot.engine.state import Answer, State
from bot.referee.call import Call
from bot.referee.play.posting import show
from bot.referee.records import entries, journal
from bot.referee.records.character import AFTERMATH_LEFT, Character, readable, record
from bot.referee.records.fight import DamagedFight, Fight
from bot.referee.views.decrees import decree
from bot.store import characters, fights, steps, tables
from bot.store.cast import ClockRow
from bot.store.characters import CharacterRow
from bot.store.fights import FightRow
from bot.store.steps import StepRow

MOST_SHOWN = 20
PLANS = TypeAdapter(dict[str, Answer])


def take_back(call: Call, undone: list[StepRow], reason: str | None) -> None:
    """Take back these steps, newest first. The table hears only of those that it heard of before."""
    restored: dict[int, CharacterRow] = {}
    for step in undone:
        restore_rows(call, step)
        restore_characters(call, step, restored)
    party = restart_timers(call, [*restored.values()])
    story = tell_and_log(call, undone, reason)

    fight = fights.in_channel(call.db, call.caller.channel)
    of_the_fight = [step for step in undone if step.snapshot]
    if story and not of_the_fight:
        story += [line for each in party[:MOST_SHOWN] for line in each.report()]
    changes_dice = bool(fight and fight.running) and any(step.dice for step in undone)  # which the board counts
    changes_board = bool(fight and not fight.draft and (of_the_fight or changes_dice))
    if story and not changes_board:
        call.announce(*story)
    if fight and of_the_fight:
        restore_fight(call, fight, of_the_fight, story if changes_board else [])
    elif fight and changes_board:
        with suppress(DamagedFight):  # going further back may yet mend it
            show(Fight(call, fight), story, [])


def tell_and_log(call: Call, undone: list[StepRow], reason: str | None) -> list[str]:
    """Log the undo, and return what the table is told of it. That is nothing if it knew of none of the steps."""
    fight = fights.in_channel(call.db, call.caller.channel)
    known = [label for step in undone if (label := as_told(step, fight))]
    said = decree(f"takes back {listed(known)}", reason).text
    if not known:
        return []
    journal.note(call, entries.entry("undo", "/gm undo", [said]))
    if any(step.speed is not None for step in undone):
        return [said, f"🕰️ {call.table.describe_clock()}"]
    return [said]


def as_told(step: StepRow, fight: FightRow | None) -> str:
    """What the table heard of a step."""
    if step.snapshot and fight and fight.draft:
        return ""
    return step.label if step.told is None else step.told


def restore_rows(call: Call, step: StepRow) -> None:
    """Put back all that a step changed but the fight and the characters, and strike the step off."""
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
    """Put back a step's characters. They gather in `restored`, so that each is written once however many steps go."""
    passed_time = steps.changed(step, ClockRow.TABLE)
    left = []
    for key, before in json.loads(step.characters or "{}").items():
        row = restored.get(int(key)) or characters.get(call.db, int(key))
        changed_only_wounds = passed_time or (AFTERMATH_LEFT in before and not step.snapshot)
        if row and row.revision == before["revision"] + 1:
            put_back(call, row, before, restored)
        elif changed_only_wounds and row and put_back_wounds(call, row, before):
            restored[row.id] = row
        elif passed_time or (changed_only_wounds and not row):
            left.append(row.name if row else "a deleted character")
        else:
            since = (
                f"{row.name} has since joined another fight or been edited" if row else "a character has been deleted"
            )
            raise Refusal(f"It is no longer safe to take back {step.label}: {since}. Use /gm heal or /gm set instead.")
    if left:
        call.tell(f"Left as they are, since they have changed or gone since {step.label}: {few(left)}.")


def put_back(call: Call, row: CharacterRow, before: dict[str, Any], restored: dict[int, CharacterRow]) -> None:
    before.pop(AFTERMATH_LEFT, None)
    if before.pop(journal.MADE, False):
        characters.delete(call.db, row.id)
        restored.pop(row.id, None)
    else:
        vars(row).update({"aftermath": None} | before)  # an earlier release's steps have none
        restored[row.id] = row


def put_back_wounds(call: Call, row: CharacterRow, before: dict[str, Any]) -> bool:
    """Put back the wounds alone, of one who has a new name or sheet since. False if their wounds have changed too."""
    if row.fight_id or "aftermath" not in before:
        return False
    if row.aftermath != before.get(AFTERMATH_LEFT, before["aftermath"]):
        return False
    character = next(readable(call, [row]), None)
    if not character or not character.restore_wounds(before["record"]):
        return False
    row.record = record(character.fighter)
    row.aftermath = before["aftermath"]
    row.hurt = before["hurt"]
    row.last_point = before["last_point"]
    return True


def restart_timers(call: Call, rows: list[CharacterRow]) -> list[Character]:
    """Make each due now, so that its healing is worked out afresh. Past a fight's worth, that is left to the timer."""
    for row in rows:
        row.due = row.hurt
        row.due_at = call.now
        row.untold = False
        row.put(call.db)
    return [*readable(call, rows[: limits.PEOPLE])]


def restore_fight(call: Call, row: FightRow, undone: list[StepRow], story: list[str]) -> None:
    """Put the fight back as the oldest of those steps found it, and post it."""
    oldest = undone[-1]
    assert oldest.snapshot
    left = None
    with suppress(DamagedFight):
        left = Fight(call, row).state
    row.snapshot = oldest.snapshot
    row.active_at = call.now
    if story or not left:
        row.prompts = "{}"  # new prompt ids kill the old buttons
    fight = Fight(call, row)
    state = fight.state
    if oldest.secret_round:
        state.answers = {slot: answer for slot, answer in state.answers.items() if answer.planned}
    if left:
        keep_plans(fight, left, undone)
    fresh = fight.save()
    if fresh or story or fight.draft:
        show(fight, story, fresh, anew=not left or left.begun or bool(left.outcome))


def keep_plans(fight: Fight, left: State[Any], undone: list[StepRow]) -> None:
    """Keep plans as the players left them, since planning is no step, and give back those that were played."""
    state = fight.state
    if not state.begun or state.outcome:
        return
    kept = dict(left.plans)
    for step in undone:
        kept |= PLANS.validate_json(step.plans or "{}")
    here = {plans.key(question, each) for question in fight.ruleset.questions for each in fight.party.values()}
    asked_again = {plans.key(state.agenda[0].name, each.fighter) for each in fight.play.prompts() if each.fighter}
    valid = (here - asked_again) | state.plans.keys()  # a plan for a later turn must not answer this one
    state.plans = {slot: plan for slot, plan in kept.items() if slot in valid}
