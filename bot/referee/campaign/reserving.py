"""/gm reserve: NPCs and their vehicles leave the board, to arrive later."""

from bot.engine import limits, reserves, typed
from bot.engine.markup import bold
from bot.engine.pieces import Fighter
from bot.engine.refusal import Refusal
from bot.engine.state import Reserve
from bot.engine.story import the
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.people import groups
from bot.referee.people.directory import Directory, Named, Place, on_the_board
from bot.referee.people.groups import Picker, whole
from bot.referee.play.advance import play_on
from bot.referee.records.fight import Fight
from bot.referee.views.decrees import decree


def read_round(fight: Fight, round: int | None) -> int:
    """Hold a reserve's round to those still to come. No round is 0."""
    if round is None:
        return 0
    return typed.within(round, "round", fight.state.round + 1, fight.state.round + limits.ROUNDS)


def until(round: int) -> str:
    return f"until round {round}" if round else "until /cast bring calls them"


def describe(reserve: Reserve) -> str:
    if reserve.held_up:
        return f"{reserve.name}, for {the(reserve.side)}, is held up. {reserve.held_up}"
    return f"{reserve.name}, for {the(reserve.side)}, {until(reserve.round)}"


def can_wait(named: Named) -> None:
    if named.place is Place.RESERVE:
        raise Refusal(f"{named.name} is in reserve already. /cast bring brings them on, or changes their round.")
    on_the_board(named)
    reserves.require_no_players(named.state, named.piece)
    if isinstance(named.piece, Fighter) and not named.state.is_in(named.piece):
        raise Refusal(f"{named.name} is out of the fight, and could not come back.")


def picker(fight: Fight) -> Picker:
    return Picker(Directory(fight.call, fight), can_wait)


def reserve(call: Call, who: str, round: int | None = None, reason: str | None = None) -> Reply:
    """Take some off the board. The table sees them go, and is not told that they will be back."""
    fight = Fight.running(call)
    state = fight.state
    round = read_round(fight, round)
    wholes = [whole(state, each.piece) for each in picker(fight).pick(who)]
    crews = {person.id for piece in wholes for person in state.named_crew(piece)}
    pieces = {piece.id: piece for piece in wholes if piece.id not in crews}.values()
    names = groups.names(pieces)
    fight.play.emit(decree(f"takes {bold(names)} off the board", reason))
    for piece in pieces:
        reserves.withdraw(fight.play, piece, round)
    play_on(fight, f"taking {names} off the board", "override")
    return Reply([f"In reserve {until(round)}: {bold(names)}."])
