"""Autocomplete for scenarios, the shelf and copies."""

from bot.engine.ruleset import AnyRuleset
from bot.engine.scenario import Scenario
from bot.referee import access
from bot.referee.call import Call
from bot.referee.messages import Suggestion, Suggestions
from bot.referee.records.fight import Fight
from bot.referee.scenarios import adding, library, set_up
from bot.rules import RULESETS
from bot.store import fights


def scenarios(call: Call, ruleset: AnyRuleset) -> Suggestions:
    found = library.available(call, ruleset)
    return [Suggestion(name, first_line(each)) for name, each in found.items()]


def first_line(scenario: library.Listed) -> str:
    return scenario.story.partition("\n")[0] if isinstance(scenario, Scenario) else "saved here"


def of_any_game(call: Call) -> Suggestions:
    """The server's own come first."""
    found = library.available(call, *RULESETS.values())
    names = sorted(found, key=lambda name: isinstance(found[name], Scenario))
    return [Suggestion(name, found[name].ruleset) for name in names]


def saved_scenarios(call: Call) -> Suggestions:
    return [row.name for row in fights.scenarios(call.db, call.caller.guild) if access.is_gm_of(call, row.table_id)]


def originals(call: Call) -> Suggestions:
    return [Suggestion(name, note) for name, note in adding.offered(Fight.running(call)).items()]


def vehicles(call: Call) -> Suggestions:
    state = Fight.running(call).state
    groups = {state.bearer(fighter).id for fighter in state.fighters.values()}
    return [piece.name for piece in state.pieces() if piece.id not in state.fighters and piece.id not in groups]


def parts(call: Call) -> Suggestions:
    state = set_up.of_channel(call, "save", recurring=False).play.state
    return [fighter.name for fighter in state.fighters.values() if state.bearer(fighter) is fighter]
