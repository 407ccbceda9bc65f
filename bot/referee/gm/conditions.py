"""Modifiers and conditions that the GM gives."""

from collections.abc import Iterable

from bot.engine import conditions, limits, typed
from bot.engine.conditions import WITH_RULES
from bot.engine.lines import Line
from bot.engine.markup import counted, listed, signed
from bot.engine.pieces import COVER, Piece, Status
from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.people import groups
from bot.referee.people.groups import members
from bot.referee.play.advance import play_on
from bot.referee.records.entries import Label
from bot.referee.records.fight import Fight
from bot.referee.views.decrees import decree, label_for, whom


def modify(call: Call, who: str, amount: int, reason: str, rounds: int) -> Reply:
    """/gm modifier: add to some people's rolls for a number of rounds."""
    fight = Fight.running(call)
    state = fight.state
    pieces = groups.in_fight(fight, who, people=True)
    reason = typed.prose(reason, "reason")
    if not typed.within(amount, "amount", -limits.MODIFIER, limits.MODIFIER):
        raise Refusal("A modifier of 0 would change nothing. Give an amount such as 2 or −1.")
    typed.within(rounds, "rounds", 1, limits.ROUNDS)

    first_round = state.round if state.agenda else state.round + 1  # between rounds, it is for the next
    modifier = Status(name=short_name(reason), own=amount, last_round=first_round + rounds - 1, turns=1)
    for person in each_once(person for piece in pieces for person in members(fight, piece)):
        person.drop_spent_modifiers(first_round)
        conditions.require_room(person, modifier)
        person.gain(modifier)

    what = f"gives {whom(pieces)} {signed(amount)} to skill rolls for {counted(rounds, 'round')}"
    fight.play.emit(decree(what, reason, *pieces))
    play_on(fight, label_for(state, f"/gm modifier of {signed(amount)}", pieces), "override")
    return Reply()


def short_name(reason: str) -> str:
    """A modifier is known by its reason, cut to the length of a name."""
    return reason if len(reason) <= limits.NAME else reason[: limits.NAME - 1] + "…"


def condition(
    call: Call,
    who: str,
    name: str,
    turns: int | None = None,
    own: int | None = None,
    against: int | None = None,
    reason: str | None = None,
    *,
    remove: bool = False,
) -> Reply:
    """/gm condition: give a condition, or end a condition or a modifier."""
    fight = Fight.running(call)
    pieces = groups.in_fight(fight, who, people=True)
    if remove:
        if (turns, own, against) != (None, None, None):
            raise Refusal("Removing a condition takes no turns or numbers. To change those, give it again.")
        return take_away(fight, pieces, short_name(typed.prose(name, "condition")), reason)
    in_use = [status.name for piece in fight.state.pieces() for status in piece.statuses]
    status = conditions.make(name, turns, own or 0, against or 0, in_use)
    return give(fight, pieces, status, reason)


def each_once(pieces: Iterable[Piece]) -> list[Piece]:
    return list({each.id: each for each in pieces}.values())


def takers(fight: Fight, pieces: list[Piece]) -> list[Piece]:
    """Those who take a condition that is given to these pieces: a squad's is its members'."""
    return each_once(taker for piece in pieces for taker in fight.state.condition_takers(piece))


def give(fight: Fight, pieces: list[Piece], status: Status, reason: str | None) -> Reply:
    for piece in pieces:
        conditions.give(fight.state, piece, status)
    fight.play.emit(announcement(pieces, status, reason))
    if not (status.own or status.against or status.name in WITH_RULES):
        fight.call.tell(f"That shows on the board, and does nothing more. Only {listed(WITH_RULES)} have rules.")
    play_on(fight, f"/gm condition of {status.name} on {groups.names(pieces)}", "override")
    return Reply()


def announcement(pieces: list[Piece], status: Status, reason: str | None) -> Line:
    """What the table is told of a new condition. In a hidden fight, an NPC's numbers are left out."""
    what = f"marks {whom(pieces)} as {'in cover' if status.name == COVER else status.name}"
    if status.turns:
        what += f" for {counted(status.turns, 'turn')}"
    numbers = {"their rolls": status.own, "attacks at them": status.against}
    effects = [f"{signed(amount)} to {which}" for which, amount in numbers.items() if amount]
    if not effects:
        return decree(what, reason)
    in_full = decree(f"{what}, with {listed(effects)}", reason)
    return Line(in_full.text, tuple(pieces), decree(what, None).text)


def take_away(fight: Fight, pieces: list[Piece], text: str, reason: str | None) -> Reply:
    """End the condition and every modifier of that name, for those of them who have any."""
    held = held_by(fight, pieces)
    names = {typed.key(status.name): status.name for _, status in held}
    name = typed.word(text, names.values(), f"condition or modifier on {groups.names(pieces)}")
    ending = [(piece, status) for piece, status in held if typed.key(status.name) == typed.key(name)]
    for piece, status in ending:
        piece.statuses = tuple(each for each in piece.statuses if each is not status)

    bearers = each_once(piece for piece, _ in ending)
    secret_from_players = bearers if all(status.is_modifier for _, status in ending) else []
    fight.play.emit(decree(f"ends {name} for {whom(bearers)}", reason, *secret_from_players))
    label: Label = f"the end of {name} for {groups.names(bearers)}"
    if secret_from_players:
        label = label_for(fight.state, f"the end of {name}", bearers)
    play_on(fight, label, "override")
    return Reply()


def held_by(fight: Fight, pieces: list[Piece]) -> list[tuple[Piece, Status]]:
    """All that giving to these pieces could have put on anyone. A vehicle's modifiers are on its crew."""
    people = each_once(person for piece in pieces for person in fight.state.members(piece))
    held = [(piece, status) for piece in takers(fight, pieces) for status in piece.statuses if not status.is_modifier]
    return held + [(person, status) for person in people for status in person.statuses if status.is_modifier]
