"""Autocomplete for the cast and for a table's logs."""

from datetime import UTC, datetime

from bot.engine.pieces import Fighter
from bot.engine.state import Reserve
from bot.referee.call import Call
from bot.referee.campaign import bringing, keeping
from bot.referee.messages import Suggestion, Suggestions
from bot.referee.people import groups
from bot.referee.people.naming import whole
from bot.referee.records import cast
from bot.referee.records import episodes as kept
from bot.referee.records.fight import Fight
from bot.store.cast import CastRow


def episodes(call: Call) -> Suggestions:
    return [
        Suggestion(name, f"{row.ruleset}, {datetime.fromtimestamp(row.ended_at // 1000, UTC):%d %b %Y}")
        for name, row in kept.named(call).items()
    ]


def keepable(call: Call) -> Suggestions:
    parts = keeping.unkept(keeping.last_fight(call))
    sides = dict.fromkeys(part.piece.side for part in parts.values())
    return [*parts, *(Suggestion(side, "all of that side's NPCs and vehicles") for side in sides)]


def bringable(call: Call) -> Suggestions:
    fight, found = Fight.running(call), []
    if party := [row for row in groups.last_party(call) if bringing.can_come(fight, row)]:
        found.append(Suggestion(groups.PARTY, groups.names(party)))
    for name, comer in bringing.candidates(fight).items():
        if bringing.can_come(fight, comer):
            note = (
                "in reserve" if isinstance(comer, Reserve) else "cast" if isinstance(comer, CastRow) else "a player's"
            )
            found.append(Suggestion(name, note))
    return found


def members(call: Call) -> Suggestions:
    return cast.named(call)


def vehicles(call: Call) -> Suggestions:
    state = Fight.running(call).state
    things = [piece for piece in state.pieces() if not isinstance(piece, Fighter) and whole(state, piece) is piece]
    return [piece.name for piece in things if all(state.carrier(each) is piece for each in state.members(piece))]
