"""Whom a check or a contest can name: anyone in the fight here, the server's characters, and a GM's cast."""

from collections.abc import Callable
from typing import NamedTuple

from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter, Piece
from bot.referee.call import Call
from bot.referee.records import lookup
from bot.referee.records.fight import Fight
from bot.referee.records.npcs import Npc, npcs
from bot.store.characters import CharacterRow

Candidate = Piece | CharacterRow | Callable[[], Npc]


class Roller(NamedTuple):
    ruleset: AnyRuleset
    fighter: Fighter
    unseen: bool = False  # in a draft or in reserve, so that the channel must not hear of the roll

    def require(self, wanted: AnyRuleset) -> None:
        if self.ruleset is not wanted:
            name, theirs = self.fighter.name, self.ruleset.name
            raise Refusal(f"{name} is a {theirs} character, not a {wanted.name} one. Name another.")


def candidates(call: Call, fight: Fight | None, name: str = "") -> dict[str, Candidate]:
    here = {each.name: each for each in fight.state.fighters.values()} if fight else {}
    found: dict[str, Candidate] = {**here}
    found |= {each: npc for each, npc in npcs(call).items() if each not in here}
    taken = set(map(typed.key, found))
    for label, row in lookup.visible(call, name).items():
        if not (fight and row.fight_id == fight.id):
            found[f"{row.name} #{row.id}" if typed.key(label) in taken else label] = row
    return found


def load(call: Call, fight: Fight | None, found: Candidate) -> Roller:
    if isinstance(found, CharacterRow):
        character = lookup.current(call, found)
        return Roller(character.ruleset, character.fighter)
    if isinstance(found, Piece):
        assert fight
        npc = Npc(fight.ruleset, fight.state, found)
    else:
        npc = found()
    if not (crew := npc.state.members(npc.piece)):
        raise Refusal(f"There is no one in {npc.piece.name} to roll. Name a person.")
    return Roller(npc.ruleset, crew[0], npc.in_reserve or bool(fight and fight.draft and npc.state is fight.state))
