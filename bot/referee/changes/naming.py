"""From what the GM types to whom it means."""

from typing import Any

from bot.engine import typed
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter, Piece
from bot.referee.call import Call
from bot.referee.records import lookup
from bot.referee.records.fight import Busy, Fight
from bot.store import characters, fights
from bot.store.characters import CharacterRow


def members(fight: Fight, piece: Piece) -> list[Fighter]:
    if not (found := fight.state.members(piece)):
        raise Refusal(f"There is no one in {piece.name}. Name a person.")
    return found


def candidates(call: Call, fight: Fight | None) -> dict[str, Piece | CharacterRow]:
    pieces = {piece.name: piece for piece in fight.state.pieces()} if fight else {}
    taken = set(map(typed.key, pieces))
    resting = {
        f"{name} #{row.id}" if typed.key(name) in taken else name: row for name, row in lookup.resting(call).items()
    }
    return {**pieces, **resting}


def find(call: Call, fight: Fight | None, name: str) -> Piece | CharacterRow:
    options = candidates(call, fight)
    found = [options[each] for each in typed.matching(name, options)]
    if len(fighting := [each for each in found if isinstance(each, Piece)]) == 1:
        return fighting[0]
    if not found:
        for row in characters.of_guild(call.db, call.caller.guild):
            if typed.key(row.name) == typed.key(name):
                if row.table_id == call.table.id and row.fight_id and (busy := fights.get(call.db, row.fight_id)):
                    raise Busy(row.name, busy.channel_id, "Use this command there.")
                raise Refusal(f"{row.name} belongs to another table. Only its GMs can change their wounds: ask them.")
    return typed.pick(name, options, "one at this table")


def scratch(call: Call, ruleset: AnyRuleset) -> Play[Any]:
    """A fight that never begins, so that rules apply outside a fight just as they do in one."""
    return Play(ruleset, ruleset.state(rules=call.table.house_rules(ruleset)), call.dice)
