"""Recording a step: in the fight's log for readers, and in the journal for undo."""

import json

from bot.engine import limits
from bot.engine.lines import OPEN, Line
from bot.engine.state import Answer
from bot.referee.call import Call
from bot.referee.records.entries import Entry, Label
from bot.store import episodes, fights, formats, steps, tables
from bot.store.fights import FightRow, LogRow
from bot.store.rows import Row
from bot.store.steps import Image, PartyRow, StepRow

KEPT_WHEN_OVER = 7 * 24 * 3_600_000
MOST_AFTER_THE_END = 200  # entries that an ended fight's log takes, of checks and overrides
MADE = "made"  # stored format: marks the before-image of a character that the step itself made


def secret(label: str) -> Line:
    """The name of a step that the table hears nothing of, even when it is undone."""
    return Line(label, instead="")


def next_number(fight: FightRow) -> int:
    """Take the next number in a fight's log. The caller saves the fight's row."""
    fight.last_entry += 1
    return fight.last_entry


def write(call: Call, guild: int, fight: int, number: int, made: Entry) -> None:
    LogRow(
        fight_id=fight,
        number=number,
        guild_id=guild,
        user_id=call.caller.user or None,
        made_at=call.now,
        entry=formats.pack(made),
    ).put(call.db)


def watch(call: Call, kind: type[Row], **key: object) -> None:
    """Note a row before it is changed, added or deleted, so that undoing this call's step puts it back."""
    if all((each.table, each.key) != (kind.TABLE, key) for each in call.images):
        call.images.append(Image(table=kind.TABLE, key=key, before=steps.image_of(call.db, kind.TABLE, key)))


def watch_new(call: Call, kind: type[Row], **key: object) -> None:
    """Note a row that has just been added, whose key was not known before."""
    call.images.append(Image(table=kind.TABLE, key=key))


def step(
    call: Call,
    label: Label,
    number: int | None = None,
    snapshot: bytes | None = None,
    secret_round: int = 0,
    *,
    ends: bool = False,
    speed: int | None = None,
    plans: dict[str, Answer] | None = None,
) -> None:
    """Record this call as a step that can be undone.

    `number` is its entry in the log, `snapshot` and `speed` are the earlier values, and `plans` are those it used up.
    """
    caller = call.caller
    if ends:
        call.dice.entered = []  # leftover ones do not outlast the fight
        note_the_party(call)
    row = StepRow(
        guild_id=caller.guild,
        channel_id=caller.channel,
        table_id=call.table.id,
        label=OPEN.say(label),
        told=label.instead if isinstance(label, Line) else None,
        secret_round=secret_round or None,
        entry=number,
        characters=json.dumps(call.before) if call.before else None,
        images=steps.pack_changes(call.db, call.images),
        snapshot=snapshot,
        speed=speed,
        plans=json.dumps(plans) if plans else None,
        expires_at=call.now + KEPT_WHEN_OVER if ends else None,
    )
    if secret_round:
        merge_secret_choices(call, row)
    save_entered_dice(call, row)
    row.put(call.db)
    steps.trim(call.db, caller.channel, limits.UNDO_STEPS)


def merge_secret_choices(call: Call, row: StepRow) -> None:
    """Make a round's secret choices one step, until they are revealed."""
    last = steps.last_in_fight(call.db, row.channel_id)
    if last and last.secret_round == row.secret_round and not last.entry:
        row.snapshot = last.snapshot
        steps.delete(call.db, last.id)  # the new id also outdates an undo that waits to be confirmed


def save_entered_dice(call: Call, row: StepRow) -> None:
    """Store the entered dice that are left, and note in the step what they were."""
    if call.dice.entered != call.entered:
        row.dice = json.dumps(call.entered)
        tables.enter_dice(call.db, row.guild_id, row.channel_id, call.dice.entered)


def note_the_party(call: Call) -> None:
    """Make the characters whom a fight has just released the table's party."""
    if call.before:
        party = json.dumps(sorted(call.before))
        PartyRow(table_id=call.table.id, guild_id=call.caller.guild, characters=party).put(call.db)


def note(call: Call, made: Entry) -> int | None:
    """Log what the channel was told with its running or last fight. Returns its number, if undo can mark it there."""
    if not (fight := fights.in_channel(call.db, call.caller.channel)):
        return None
    if fight.draft:  # which is passed over, or a gap would show it
        earlier = episodes.in_channel(call.db, fight.channel_id)
        if earlier and has_room(call, earlier[0].id):
            write(call, fight.guild_id, earlier[0].id, episodes.last_entry(call.db, earlier[0].id) + 1, made)
        return None
    if not (fight.running or has_room(call, fight.id)):
        return None
    number = next_number(fight)
    write(call, fight.guild_id, fight.id, number, made)
    fights.update(call.db, fight)
    return number


def has_room(call: Call, ended: int) -> bool:
    """Whether an ended fight's log takes any more."""
    episode = episodes.get(call.db, ended)
    since = episode.ended_at if episode else 0
    return episodes.entries_since(call.db, ended, since, MOST_AFTER_THE_END) < MOST_AFTER_THE_END


def outside_play(call: Call, made: Entry, label: Label = "", *, speed: int | None = None) -> None:
    """Log something that is announced and changes no fight. It is a step too, unless it is a mere roll."""
    number = note(call, made)
    if made.kind == "override" or call.before or call.images or call.dice.entered != call.entered:
        step(call, label or made.label, number, speed=speed)


def expire(call: Call) -> bool:
    """Drop the steps of some fights that ended over a week ago. Says if there were any."""
    ends = steps.expired(call.db, call.now, 10)
    for end in ends:
        steps.expire(call.db, end)
    return bool(ends)
