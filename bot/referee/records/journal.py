"""Recording a step: in the fight's log for readers, and in the journal for undo."""

import json
from typing import Any, Literal

from pydantic import BaseModel

from bot.engine import limits
from bot.engine.lines import OPEN, Line, Veil
from bot.engine.play import Play
from bot.referee.call import Call
from bot.store import fights, formats, steps, tables
from bot.store.fights import FightRow, LogRow
from bot.store.steps import StepRow

Kind = Literal["command", "press", "override", "deadline", "undo"]
MADE = "made"  # stored format: marks the before-image of a character that the step itself made


class Entry(BaseModel):
    """Stored format. It holds words rather than events, so that changing a rule never rewrites a story."""

    kind: Kind
    label: str
    lines: list[str]
    veiled: list[str] | None = None  # what players of a hidden fight were shown, where that differs
    rolls: list[tuple[str, str, int, int, int, list[int]]] = []  # who, why, count, sides, total, faces
    choices: list[tuple[str, str, str, str]] = []  # who, option, target, answered by

    @property
    def public(self) -> list[str]:
        return self.lines if self.veiled is None else self.veiled


def entry(kind: Kind, label: str, lines: list[str | Line], veil: Veil = OPEN, play: Play[Any] | None = None) -> Entry:
    made = Entry(kind=kind, label=label, lines=OPEN.story(lines))
    if veil.over and (veiled := veil.story(lines)) != made.lines:
        made.veiled = veiled
    if play:
        names = {piece.id: piece.name for piece in play.state.pieces()}
        made.rolls = [(names.get(r.by, ""), r.why, r.count, r.sides, r.total, r.faces) for r in play.dice.rolls]
        made.choices = [(who.name, said.option, names.get(said.target, ""), said.by) for who, said in play.choices]
    return made


def log(call: Call, fight: FightRow, made: Entry) -> int:
    """The caller saves the fight's row."""
    fight.last_entry += 1
    LogRow(
        fight_id=fight.id,
        number=fight.last_entry,
        guild_id=fight.guild_id,
        user_id=call.caller.user or None,
        made_at=call.now,
        entry=formats.pack(made),
    ).put(call.db)
    return fight.last_entry


def step(call: Call, label: str, number: int | None, snapshot: bytes | None = None, secret_round: int = 0) -> None:
    caller = call.caller
    row = StepRow(
        guild_id=caller.guild,
        channel_id=caller.channel,
        table_id=call.table.id,
        label=label,
        secret_round=secret_round or None,
        entry=number,
        characters=json.dumps(call.before) if call.before else None,
        snapshot=snapshot,
    )
    last = steps.last_in_fight(call.db, caller.channel) if secret_round else None
    if last and last.secret_round == secret_round and not last.entry:  # secret choices are one step, until revealed
        row.snapshot = last.snapshot
        steps.delete(call.db, last.id)  # the new id also outdates an undo that waits to be confirmed
    if call.dice.entered != call.entered:
        row.dice = json.dumps(call.entered)
        tables.enter_dice(call.db, caller.guild, caller.channel, call.dice.entered)
    row.put(call.db)
    steps.trim(call.db, caller.channel, limits.UNDO_STEPS)


def aside(call: Call, made: Entry) -> None:
    """A step that changes no fight. It is still logged with the channel's running or last one."""
    number = None
    if fight := fights.in_channel(call.db, call.caller.channel):
        number = log(call, fight, made)
        fights.update(call.db, fight)
    step(call, made.label, number)
