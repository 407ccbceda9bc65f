"""From what the GM types to whom it means."""

from collections.abc import Mapping
from typing import Any, TypeVar

from bot.engine import typed
from bot.engine.dice import Dice
from bot.engine.markup import channel_link
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter, Piece, State
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.records import lookup
from bot.referee.records.fight import Busy, Fight
from bot.store import characters, fights
from bot.store.characters import CharacterRow

T = TypeVar("T")


def members(fight: Fight, piece: Piece) -> list[Fighter]:
    if not (found := fight.state.members(piece)):
        raise Refusal(f"There is no one in {piece.name}. Name a person.")
    return found


def whole(state: State[Any], piece: Piece) -> Piece:
    """A squad's riders and vehicles have no life apart from it."""
    if isinstance(piece, Fighter):
        return state.bearer(piece)
    bearers = (state.bearer(each) for each in state.members(piece) if each.side == piece.side)
    return next((bearer for bearer in bearers if not isinstance(bearer, Fighter)), piece)


def candidates(call: Call, fight: Fight | None) -> dict[str, Piece | CharacterRow]:
    pieces = {piece.name: piece for piece in fight.state.pieces()} if fight else {}
    taken = set(map(typed.key, pieces))
    resting = {
        f"{name} #{row.id}" if typed.key(name) in taken else name: row for name, row in lookup.resting(call).items()
    }
    return {**pieces, **resting}


def find(call: Call, fight: Fight | None, name: str) -> Piece | CharacterRow:
    return choose(call, name, candidates(call, fight))


def choose(call: Call, name: str, options: Mapping[str, T]) -> T:
    """Of several that it could mean, the one in the fight."""
    found = [options[each] for each in typed.matching(name, options)]
    if len(likeliest := [each for each in found if isinstance(each, Piece)] or found) == 1:
        return likeliest[0]
    if not found:
        refuse_the_absent(call, name)
    return typed.pick(name, options, "one at this table")


def refuse_the_absent(call: Call, name: str) -> None:
    """Says where a character is, if the name is that of one who cannot be overruled here."""
    rows = lookup.called(call, name)
    for row in rows:
        if call.caller.user in call.table_of(row.guild_id, row.table_id).gms:
            require_resting(call, row)
            raise Refusal(f"{row.name} belongs to your table in {channel_link(row.table_id)}. Use this command there.")
    if rows:
        raise Refusal(f"{rows[0].name} belongs to another table. Only its GMs can change their wounds: ask them.")


def require_resting(call: Call, row: CharacterRow) -> None:
    if row.fight_id and (busy := fights.get(call.db, row.fight_id)):
        raise Busy(row.name, busy.channel_id, "Use this command there.")


def fields(ruleset: AnyRuleset, piece: Piece) -> list[str]:
    """What /gm set can change. Only in a fight is anyone on a side."""
    resting = isinstance(piece, Fighter) and piece.character and not piece.from_round
    return [*ruleset.fields(piece), "name"] if resting else [*ruleset.fields(piece), "side", "name"]


def scratch(call: Call, ruleset: AnyRuleset) -> Play[Any]:
    """A fight that never begins, so that rules apply outside a fight just as they do in one."""
    return Play(ruleset, ruleset.state(rules=call.table.house_rules(ruleset)), dice_for(call))


def dice_for(call: Call) -> Dice:
    """While a fight runs, the channel's entered dice are for its GMs and players alone."""
    fight = fights.in_channel(call.db, call.caller.channel)
    if not fight or not fight.running or is_gm(call):
        return call.dice
    return call.dice if call.caller.user in characters.owners(call.db, fight.id).values() else Dice()
