"""The scenarios that a server can play: those that come with the rulesets, and its own."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from bot.engine import limits, typed
from bot.engine.lines import Line
from bot.engine.markup import few
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.scenario import Scenario
from bot.engine.scenario.staging import LIGHT, TooHeavy
from bot.engine.state import State
from bot.referee import controls
from bot.referee.access import is_gm_of
from bot.referee.call import Call
from bot.referee.messages import Control, Panel, Reply
from bot.referee.records import journal
from bot.referee.records.rulesets import ruleset_named
from bot.referee.scenarios.saved import Saved
from bot.rules import scenarios
from bot.store import fights, formats, steps
from bot.store.fights import ScenarioRow

LONGEST_NAME = 80  # which leaves room for it in a button's id

Listed = Scenario | ScenarioRow


def available(call: Call, *rulesets: AnyRuleset) -> dict[str, Listed]:
    """The scenarios of those games, by name. The server's own hide any shipped one of the same name."""
    names = [ruleset.name for ruleset in rulesets]
    shipped = {title: scenario for name in names for title, scenario in scenarios(name).items()}
    own = {row.name: row for row in fights.scenarios(call.db, call.caller.guild) if row.ruleset in names}
    return {**shipped, **own}


def find(call: Call, name: str, rulesets: Iterable[AnyRuleset], what: str) -> Listed:
    """The scenario that a name means. A title's “The” may be left out."""
    titles = available(call, *rulesets)
    shortened = {title.removeprefix("The "): each for title, each in titles.items()}
    return typed.pick(name, titles | {title: each for title, each in shortened.items() if title not in titles}, what)


def staged(call: Call, ruleset: AnyRuleset, name: str | None) -> State[Any]:
    """The opening state of a fight under this table's house rules: empty, or as the scenario of that name sets it."""
    rules = call.table.house_rules(ruleset)
    state: State[Any] = ruleset.state(rules=rules)
    if not name:
        return state
    found = find(call, name, [ruleset], f"{ruleset.name} scenario")
    if isinstance(found, Scenario):
        found.stage(Play(ruleset, state, call.dice))
        return state
    saved = Saved.unpack(found.snapshot, found.name)
    if saved.script:
        with suppress(TooHeavy):
            saved.script.stage(Play(ruleset, state, call.dice), LIGHT)
            return state
    state = saved.state(ruleset)
    state.rules = rules
    return state


def own_called(call: Call, name: str) -> ScenarioRow | None:
    """The server's scenario with that whole name."""
    alike = [row for row in fights.scenarios(call.db, call.caller.guild) if typed.key(row.name) == typed.key(name)]
    return min(alike, key=lambda row: typed.spelling(row.name) != typed.spelling(name), default=None)


def is_shipped(ruleset: AnyRuleset, name: str) -> bool:
    return any(typed.key(title) == typed.key(name) for title in scenarios(ruleset.name))


def keep(call: Call, name: str, ruleset: AnyRuleset, saved: Saved) -> Reply:
    """Store a scenario. If it replaces one, the answer says so and has a button that puts that back."""
    old = own_called(call, name)
    if old:
        said = drop(call, old, "Replaced")
        journal.watch(call, ScenarioRow, guild_id=old.guild_id, name=name)
    elif len(fights.scenarios(call.db, call.caller.guild)) >= limits.SCENARIOS:
        raise Refusal(
            f"This server has {limits.SCENARIOS} saved scenarios, the limit. Drop one with /fight save delete."
        )
    row = ScenarioRow(
        guild_id=call.caller.guild,
        name=name,
        ruleset=ruleset.name,
        snapshot=formats.pack(saved),
        table_id=call.table.id,
    )
    row.put(call.db)
    if old:
        return Reply([said], [put_back(call, f"replacing the scenario {old.name}")])
    return Reply([f"Saved {name}."])


def delete(call: Call, name: str) -> Reply:
    old = own_called(call, name)
    if not old:
        raise Refusal(f"No saved scenario is called {typed.quoted(name)}. Type its whole name.")
    return Reply([drop(call, old, "Deleted")], [put_back(call, f"deleting the scenario {old.name}")])


def drop(call: Call, row: ScenarioRow, verb: str) -> str:
    """Delete a scenario's row so that undo can restore it. Returns a line that says what it was."""
    if not is_gm_of(call, row.table_id):
        raise Refusal(f"Another table's GM saved {row.name}, and only they can replace or delete it. Use another name.")
    journal.watch(call, ScenarioRow, guild_id=row.guild_id, name=row.name)
    fights.delete_scenario(call.db, row)
    said = f"{verb} the /{row.ruleset} scenario {row.name}"
    try:
        state = Saved.unpack(row.snapshot, row.name).state(ruleset_named(call.db, row.ruleset))
    except (formats.Damaged, Refusal):  # one that cannot be read must still be easy to be rid of
        return f"{said}."
    return f"{said}, which held {few([piece.name for piece in state.pieces()]) or 'no one'}."


def put_back(call: Call, label: str) -> Panel:
    """Record the call's changes as a step, and offer to undo it."""
    journal.step(call, Line(label))
    (step,) = steps.latest(call.db, call.caller.channel, 1)
    return Panel(buttons=[Control(id=controls.make("undo", step.id, 1), label="Put it back")])
