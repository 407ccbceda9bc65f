"""Keeping a fight's set-up as a scenario for the server."""

from typing import Any

from bot.engine import limits, typed
from bot.engine.lines import Line
from bot.engine.markup import few
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.state import State
from bot.referee import controls
from bot.referee.access import is_gm_of
from bot.referee.call import Call
from bot.referee.messages import Control, Panel, Reply
from bot.referee.records import cast, journal
from bot.referee.records.fight import Fight, row_here
from bot.referee.records.rulesets import ruleset_named
from bot.rules import scenarios
from bot.store import fights, formats, steps
from bot.store.fights import ScenarioRow


def save(call: Call, name: str, *, delete: bool = False) -> Reply:
    name, saved = typed.name(name), fights.scenarios(call.db, call.caller.guild)
    alike = [row for row in saved if typed.key(row.name) == typed.key(name)]
    old = min(alike, key=lambda row: typed.spelling(row.name) != typed.spelling(name), default=None)
    if not old:
        if delete:
            raise Refusal(f"No saved scenario is called {typed.quoted(name)}. Type its whole name.")
        if len(saved) >= limits.SCENARIOS:
            raise Refusal(
                f"This server has {limits.SCENARIOS} saved scenarios, the limit. Drop one with /fight save delete."
            )
        return Reply([f"Saved {name}. {store(call, name)}"])
    if not is_gm_of(call, old.table_id):
        raise Refusal(f"Another table's GM saved {old.name}, and only they can replace or delete it. Use another name.")
    for each in (old.name, name):
        journal.watch(call, ScenarioRow, guild_id=old.guild_id, name=each)
    fights.delete_scenario(call.db, old)
    lines = [f"{'Deleted' if delete else 'Replaced'} the {old.ruleset} scenario {old.name}{contents(call, old)}."]
    if not delete:
        lines.append(store(call, name))
    journal.step(call, Line(f"{'deleting' if delete else 'replacing'} the scenario {old.name}"))
    (step,) = steps.latest(call.db, call.caller.channel, 1)
    return Reply(lines, [Panel(buttons=[Control(id=controls.make("undo", step.id, 1), label="Put it back")])])


def contents(call: Call, row: ScenarioRow) -> str:
    try:
        state = formats.unpack(ruleset_named(call.db, row.ruleset).state, row.snapshot)
    except (formats.Damaged, Refusal):  # one that cannot be read must still be easy to be rid of
        return ""
    return f", which held {few([piece.name for piece in state.pieces()]) or 'no one'}"


def store(call: Call, name: str) -> str:
    """Returns how to play it."""
    if not (row := row_here(call)):
        raise Refusal("There is no fight here to save. Start one and set its scene first.")
    fight = Fight(call, row)
    ruleset = fight.ruleset
    if any(typed.key(title) == typed.key(name) for title in scenarios(ruleset.name)):
        raise Refusal(f"{name} is the name of a scenario that comes with the bot. Use another name.")
    snapshot = formats.pack(set_up(fight))
    ScenarioRow(guild_id=row.guild_id, name=name, ruleset=ruleset.name, snapshot=snapshot, table_id=row.table_id).put(
        call.db
    )
    return f"Play it with /{ruleset.name} start scenario:{name}"


def set_up(fight: Fight) -> State[Any]:
    """As it was at Begin, without the players. Its NPCs are copies, with no tie to the table's cast."""
    ruleset, opening = fight.ruleset, fight.row.opening
    state: State[Any] = formats.unpack(ruleset.state, opening) if fight.state.begun and opening else fight.state
    play = Play(ruleset, state, fight.call.dice)
    for fighter in [fighter for fighter in state.fighters.values() if fighter.character]:
        ruleset.remove(play, fighter)
    state.setup.locked, state.outcome = False, None
    cast.untie(play)
    return state
