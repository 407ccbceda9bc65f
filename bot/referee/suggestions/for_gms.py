"""Autocomplete for the GM's commands."""

from collections.abc import Callable
from typing import Any

from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter, Piece
from bot.referee.call import Call
from bot.referee.gm import overruling, pacing
from bot.referee.gm.conditions import WITH_RULES
from bot.referee.messages import Suggestions
from bot.referee.people import groups, naming
from bot.referee.records.cast import Member
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight
from bot.rules import RULESETS
from bot.store.cast import CastRow
from bot.store.characters import CharacterRow


def pieces(call: Call) -> Suggestions:
    return [piece.name for piece in Fight.running(call).state.pieces()]


def pieces_or_groups(call: Call) -> Suggestions:
    return [*pieces(call), *groups.offered(Fight.running(call))]


def reservable(call: Call) -> Suggestions:
    fight = Fight.running(call)
    state = fight.state

    def can_go(piece: Piece) -> bool:
        if isinstance(piece, Fighter) and not state.is_in(piece):
            return False
        return not any(each.character for each in state.members(piece))

    several = [name for name in groups.offered(fight) if all(map(can_go, groups.in_fight(fight, name)))]
    return [*(piece.name for piece in state.pieces() if can_go(piece)), *several]


def removable(call: Call) -> Suggestions:
    return [*pieces_or_groups(call), *pacing.off_stage(Fight.running(call))]


def targets_or_groups(call: Call) -> Suggestions:
    fight = Fight.find(call)
    several = groups.offered(fight) if fight else []
    if groups.PARTY not in several and len(groups.last_party(call)) > 1:
        several.append(groups.PARTY)
    return [*overruling.candidates(call, fight), *several]


def conditions(call: Call) -> Suggestions:
    given = [status.name for piece in Fight.running(call).state.pieces() for status in piece.statuses]
    return dict.fromkeys([*WITH_RULES, *given])


def from_piece(call: Call, ruleset: AnyRuleset, source: Callable[[Any], Suggestions], name: str) -> Suggestions:
    its_ruleset, piece = resolve(call, name)
    return source(piece) if its_ruleset is ruleset else []


def asked(call: Call) -> Suggestions:
    fight = Fight.running(call)
    fight.require_unpaused()
    return [prompt.name for prompt in fight.prompts if prompt.fighter]


def targets(call: Call, ruleset: AnyRuleset | None = None) -> Suggestions:
    fight = Fight.find(call)
    options = naming.candidates(call, fight)
    return [name for name, each in options.items() if ruleset in (None, ruleset_of(fight, each))]


def attackers(call: Call, ruleset: AnyRuleset) -> Suggestions:
    fight, rules = Fight.find(call), call.table.house_rules(ruleset)
    options = {
        name: each for name, each in naming.candidates(call, fight).items() if ruleset_of(fight, each) is ruleset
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
    target = overruling.named(call, fight, name, people=True)[0]
    if isinstance(target, CastRow):
        member = Member(call, target)
        return member.ruleset, member.piece
    return ruleset_of(fight, target), as_piece(call, target)


def fields(call: Call, target: str) -> Suggestions:
    return naming.fields(*resolve(call, target))


def damage_kinds(call: Call, target: str) -> Suggestions:
    return resolve(call, target)[0].damage_kinds
