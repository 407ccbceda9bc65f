"""/gm reserve: NPCs and their vehicles leave the board, to arrive later."""

from bot.engine import limits, reserves, typed
from bot.engine.markup import bold
from bot.engine.pieces import Fighter
from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.people import groups
from bot.referee.people.naming import whole
from bot.referee.play.advance import play_on
from bot.referee.records.fight import Fight
from bot.referee.views.decrees import decree


def read_round(fight: Fight, round: int | None) -> int:
    return (
        0 if round is None else typed.within(round, "round", fight.state.round + 1, fight.state.round + limits.ROUNDS)
    )


def until(round: int) -> str:
    return f"until round {round}" if round else "until /cast bring calls them"


def reserve(call: Call, who: str, round: int | None = None, reason: str | None = None) -> Reply:
    """The table sees them go, and is not told that they will be back."""
    fight = Fight.running(call)
    state, round = fight.state, read_round(fight, round)
    named = {(piece := whole(state, each)).id: piece for each in groups.in_fight(fight, who)}
    crews = {person.id for piece in named.values() for person in state.named_crew(piece)}
    pieces = [piece for piece in named.values() if piece.id not in crews]
    for piece in pieces:
        if isinstance(piece, Fighter) and not piece.character and not state.is_in(piece):
            raise Refusal(f"{piece.name} is out of the fight, and could not come back. Leave them out of the list.")
    names = groups.names(pieces)
    fight.play.emit(decree(f"takes {bold(names)} off the board", reason))
    for piece in pieces:
        reserves.withdraw(fight.play, piece, round)
    play_on(fight, f"taking {names} off the board", "override")
    return Reply([f"In reserve {until(round)}: {bold(names)}."])
