"""Autocomplete for the cast and for a table's logs."""

from datetime import UTC, datetime

from bot.engine.pieces import Fighter
from bot.referee.call import Call
from bot.referee.campaign import bringing, cast_list, keeping
from bot.referee.messages import Suggestion, Suggestions
from bot.referee.people.groups import whole
from bot.referee.records import episodes as kept
from bot.referee.records.fight import Fight


def episodes(call: Call) -> Suggestions:
    return [
        Suggestion(name, f"{row.ruleset}, {datetime.fromtimestamp(row.ended_at // 1000, UTC):%d %b %Y}")
        for name, row in kept.named(call).items()
    ]


def keepable(call: Call) -> Suggestions:
    fight = keeping.latest_fight(call)
    unkept = keeping.unkept(fight)
    sides = dict.fromkeys(placed.piece.side for placed in unkept.values())
    earlier = kept.fight_before(call)
    present = keeping.picker(fight).directory
    before = [name for name in keeping.unkept(earlier) if not present.knows(name)] if earlier else []
    return [
        *unkept,
        *(Suggestion(side, "all of that side's NPCs and vehicles") for side in sides),
        *(Suggestion(name, "from the fight before") for name in before),
    ]


def bringable(call: Call) -> Suggestions:
    return bringing.picker(Fight.running(call)).offer()


def members(call: Call) -> Suggestions:
    return cast_list.picker(call).offer()


def vehicles(call: Call) -> Suggestions:
    state = Fight.running(call).state
    things = [piece for piece in state.pieces() if not isinstance(piece, Fighter) and whole(state, piece) is piece]
    return [piece.name for piece in things if all(state.carrier(each) is piece for each in state.members(piece))]
