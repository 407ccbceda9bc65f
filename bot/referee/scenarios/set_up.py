"""A channel's fight as a scenario would hold it."""

from typing import Any, NamedTuple

from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.state import State
from bot.referee.call import Call
from bot.referee.records import cast
from bot.referee.records.fight import Fight, row_here
from bot.referee.records.placed import everything
from bot.store import formats


class SetUp(NamedTuple):
    play: Play[Any]
    players: list[str]  # the names of the characters who were left out
    has_begun: bool


def of_channel(call: Call, verb: str, *, recurring: bool = True) -> SetUp:
    """Return a copy of this channel's fight as it was at Begin, with no players and no tie to the table's cast.

    With `recurring`, those who are in the cast are marked so, and made whole.
    """
    row = row_here(call)
    if not row:
        raise Refusal(f"There is no fight here to {verb}. Start one and set its scene first.")
    fight = Fight(call, row)
    ruleset = fight.ruleset
    has_begun = fight.state.begun
    kept_since = {piece.id for piece in fight.state.pieces() if piece.kept}
    state: State[Any] = formats.unpack(ruleset.state, row.opening) if has_begun and row.opening else fight.state
    play = Play(ruleset, state, call.dice)

    players = [fighter for fighter in state.fighters.values() if fighter.character]
    names = [fighter.name for fighter in players]
    for fighter in players:
        ruleset.remove(play, fighter)
    state.setup.locked = False
    state.outcome = None
    state.told = {}
    state.setup.recurring = mark_recurring(call, play, kept_since) if recurring else []
    cast.untie(play)
    return SetUp(play, names, has_begun)


def mark_recurring(call: Call, play: Play[Any], kept_since: set[int]) -> list[str]:
    """Heal those who are in the cast, and return their names with those of any who were recurring already."""
    in_cast = {row.id for row in cast.named(call).values()}
    names = []
    for placed in everything(play.ruleset, play.state):
        if placed.kept in in_cast or (not placed.reserve and placed.piece.id in kept_since):
            play.ruleset.heal(Play(play.ruleset, placed.state, play.dice), placed.piece, None)
            placed.save()
            names.append(placed.name)
        elif placed.name in play.state.setup.recurring:
            names.append(placed.name)
    return names
