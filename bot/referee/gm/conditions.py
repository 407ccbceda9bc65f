"""Modifiers and conditions that the GM gives."""

from bot.engine import limits, typed
from bot.engine.lines import Line
from bot.engine.markup import counted, listed, signed
from bot.engine.pieces import COVER, HIDDEN, SLIPPED_AWAY, STUNNED, SURRENDERED, Fighter, Piece, Status
from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.people import groups
from bot.referee.people.naming import members
from bot.referee.play.advance import play_on
from bot.referee.records.fight import Fight
from bot.referee.views.decrees import decree, label_for, whom

MOST_MODIFIERS = 5
WITH_RULES = (COVER, HIDDEN, STUNNED, SURRENDERED)


def modify(call: Call, who: str, amount: int, reason: str, rounds: int) -> Reply:
    fight = Fight.running(call)
    state, pieces, reason = fight.state, groups.in_fight(fight, who, people=True), typed.prose(reason, "reason")
    if not typed.within(amount, "amount", -limits.MODIFIER, limits.MODIFIER):
        raise Refusal("A modifier of 0 would change nothing. Give an amount such as 2 or −1.")
    typed.within(rounds, "rounds", 1, limits.ROUNDS)
    first = state.round + (not state.agenda)  # between rounds, it is for the next
    name = reason if len(reason) <= limits.NAME else reason[: limits.NAME - 1] + "…"
    for fighter in {each.id: each for piece in pieces for each in members(fight, piece)}.values():
        fighter.modifiers = tuple(each for each in fighter.modifiers if each.last_round >= first or each.turns)
        if len(fighter.modifiers) >= MOST_MODIFIERS:
            raise Refusal(f"{fighter.name} has {MOST_MODIFIERS} modifiers, the limit. Wait for one to run out.")
        fighter.gain_modifier(name, amount, first + rounds - 1)
    what = f"gives {whom(pieces)} {signed(amount)} to skill rolls for {counted(rounds, 'round')}"
    fight.play.emit(decree(what, reason, *pieces))
    play_on(fight, label_for(state, f"/gm modifier of {signed(amount)}", pieces), "override")
    return Reply()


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
    fight = Fight.running(call)
    pieces, name = groups.in_fight(fight, who, people=True), typed.name(name, "condition")
    if remove:
        if (turns, own, against) != (None, None, None):
            raise Refusal("Removing a condition takes no turns or numbers. To change those, give it again.")
        return take_away(fight, pieces, name, reason)
    if typed.loose(name) == typed.loose(SLIPPED_AWAY):
        raise Refusal("A side slips away by itself, if all of it is hidden as a round starts. Give them hidden.")
    known = [*WITH_RULES, *(status.name for piece in fight.state.pieces() for status in piece.statuses)]
    status = Status(
        name=typed.same(name, {each: each for each in known}) or name,
        turns=0 if turns is None else typed.within(turns, "turns", 1, limits.ROUNDS),
        own=typed.within(own or 0, "own", -limits.MODIFIER, limits.MODIFIER),
        against=typed.within(against or 0, "against", -limits.MODIFIER, limits.MODIFIER),
    )
    return give(fight, pieces, status, reason)


def takers(fight: Fight, pieces: list[Piece]) -> list[Piece]:
    return list({each.id: each for piece in pieces for each in fight.state.condition_takers(piece)}.values())


def give(fight: Fight, pieces: list[Piece], status: Status, reason: str | None) -> Reply:
    for piece in pieces:
        has_people = any(isinstance(each, Fighter) for each in takers(fight, [piece]))
        if not has_people and (status.own or status.name == STUNNED):
            raise Refusal(f"A condition on {piece.name} bears only on attacks at it. Give this one to someone aboard.")
    for piece in takers(fight, pieces):
        if len(piece.statuses) >= limits.CONDITIONS and not piece.has(status.name):
            raise Refusal(f"{piece.name} has {limits.CONDITIONS} conditions, the limit. Remove one first.")
        piece.gain(status.model_copy())
    what = f"marks {whom(pieces)} as {'in cover' if status.name == COVER else status.name}"
    if status.turns:
        what += f" for {counted(status.turns, 'turn')}"
    numbers = {"their rolls": status.own, "attacks at them": status.against}
    if effects := [f"{signed(amount)} to {which}" for which, amount in numbers.items() if amount]:
        said = decree(f"{what}, with {listed(effects)}", reason).text
        fight.play.emit(Line(said, tuple(pieces), decree(what, None).text))
    else:
        fight.play.emit(decree(what, reason))
        if status.name not in WITH_RULES:
            fight.call.tell(f"That shows on the board, and does nothing more. Only {listed(WITH_RULES)} have rules.")
    play_on(fight, f"/gm condition of {status.name} on {groups.names(pieces)}", "override")
    return Reply()


def take_away(fight: Fight, pieces: list[Piece], text: str, reason: str | None) -> Reply:
    """From those of them who have it."""
    bearers, names = takers(fight, pieces), groups.names(pieces)
    name = typed.word(text, (status.name for piece in bearers for status in piece.statuses), f"condition on {names}")
    bearers = [piece for piece in bearers if piece.has(name)]
    for piece in bearers:
        piece.lose(name)
    fight.play.emit(decree(f"ends {name} for {whom(bearers)}", reason))
    play_on(fight, f"the end of {name} for {groups.names(bearers)}", "override")
    return Reply()
