"""Autocomplete: each function gives what its option would accept from this caller, here and now."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from bot.engine.play import Play
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import HEROES, VILLAINS, Fighter, Piece
from bot.referee import access, answers, asides, joining, lobby, lookup, overrides, seating
from bot.referee.call import Call
from bot.referee.character import Character
from bot.referee.fight import Fight
from bot.rules import RULESETS
from bot.store import fights
from bot.store.characters import CharacterRow


class Suggestion(NamedTuple):
    value: str
    note: str


Suggestions = Iterable[str | Suggestion]


def scenarios(call: Call, ruleset: AnyRuleset) -> Suggestions:
    return [
        Suggestion(name, getattr(each, "story", "saved here")) for name, each in lobby.available(call, ruleset).items()
    ]


def saved_scenarios(call: Call) -> Suggestions:
    return [row.name for row in fights.scenarios(call.db, call.caller.guild) if access.is_gm_of(call, row.table_id)]


def editable(call: Call, ruleset: AnyRuleset) -> Suggestions:
    return [name for name, row in lookup.mine(call).items() if row.ruleset == ruleset.name]


def joinable(call: Call, ruleset: AnyRuleset) -> Suggestions:
    fight = Fight.running(call, ruleset)
    joining.require_open(fight)
    return [character.name for character in joining.fit_to_join(fight)]


def visible(call: Call) -> Suggestions:
    return lookup.visible(call)


def exportable(call: Call) -> Suggestions:
    return [name for name, row in lookup.visible(call).items() if access.may_export(call, row)]


def deletable(call: Call) -> Suggestions:
    return [name for name, row in lookup.mine(call).items() if not row.fight_id]


def pieces(call: Call) -> Suggestions:
    return [piece.name for piece in Fight.running(call).state.pieces()]


def sides(call: Call) -> Suggestions:
    return dict.fromkeys([HEROES, VILLAINS, *(piece.side for piece in Fight.running(call).state.pieces())])


def own_sides(call: Call) -> Suggestions:
    return sides(call) if access.is_gm(call) else [HEROES]


def from_play(call: Call, ruleset: AnyRuleset, source: Callable[[Play[Any]], Suggestions]) -> Suggestions:
    return source(Fight.running(call, ruleset).play)


def from_piece(call: Call, ruleset: AnyRuleset, source: Callable[[Any], Suggestions], name: str) -> Suggestions:
    its_ruleset, piece = resolve(call, name)
    return source(piece) if its_ruleset is ruleset else []


def bystanders(call: Call, ruleset: AnyRuleset) -> Suggestions:
    options = asides.candidates(call, Fight.find(call), ruleset)
    return [name for name, each in options.items() if isinstance(each, Piece) or each.ruleset == ruleset.name]


def controlled_people(call: Call, ruleset: AnyRuleset) -> Suggestions:
    fight = Fight.running(call, ruleset)
    return [fighter.name for fighter in fight.state.fighters.values() if fight.rights.controls(fighter)]


def controlled(call: Call) -> Suggestions:
    fight = Fight.running(call)
    crews = {piece.name: fight.state.members(piece) for piece in fight.state.pieces()}
    return [name for name, crew in crews.items() if crew and all(map(fight.rights.controls, crew))]


def autopilots(call: Call) -> Suggestions:
    return [*[Suggestion("all", "every NPC")] * access.is_gm(call), *controlled(call)]


def leavers(call: Call) -> Suggestions:
    fight = Fight.running(call)
    return [fighter.name for fighter in fight.party.values() if fight.rights.controls(fighter)]


def asked(call: Call) -> Suggestions:
    fight = Fight.running(call)
    fight.require_unpaused()
    return [prompt.name for prompt in fight.prompts if prompt.fighter]


def skills(call: Call) -> Suggestions:
    fight = Fight.running(call)
    acting = [prompt.fighter for prompt in answers.own_prompts(fight) if prompt.fighter]
    return fight.ruleset.skills(acting[0]) if acting else []


def targets(call: Call, ruleset: AnyRuleset | None = None) -> Suggestions:
    fight = Fight.find(call)
    options = overrides.candidates(call, fight)
    return [name for name, each in options.items() if ruleset in (None, ruleset_of(fight, each))]


def attackers(call: Call, ruleset: AnyRuleset) -> Suggestions:
    fight, rules = Fight.find(call), call.table.house_rules(ruleset)
    options = {
        name: each for name, each in overrides.candidates(call, fight).items() if ruleset_of(fight, each) is ruleset
    }
    pieces = {name: as_piece(call, each) for name, each in options.items()}
    return [name for name, piece in pieces.items() if isinstance(piece, Fighter) and not piece.fallen(rules)]


def as_piece(call: Call, target: Piece | CharacterRow) -> Piece:
    return target if isinstance(target, Piece) else Character(call, target).fighter


def ruleset_of(fight: Fight | None, target: Piece | CharacterRow) -> AnyRuleset:
    if isinstance(target, CharacterRow):
        return RULESETS[target.ruleset]
    assert fight
    return fight.ruleset


def resolve(call: Call, name: str) -> tuple[AnyRuleset, Piece]:
    fight = Fight.find(call)
    target = overrides.find(call, fight, name)
    return ruleset_of(fight, target), as_piece(call, target)


def fields(call: Call, target: str) -> Suggestions:
    ruleset, piece = resolve(call, target)
    return ruleset.fields(piece)


def damage_kinds(call: Call, target: str) -> Suggestions:
    return resolve(call, target)[0].damage_kinds


def house_rules(_: Call) -> Suggestions:
    return [Suggestion(name, field.description or "") for name, (_, _, field) in seating.HOUSE_RULES.items()]


def house_rule_values(_: Call, name: str) -> Suggestions:
    return seating.values(*seating.find_rule(name)[:2])
