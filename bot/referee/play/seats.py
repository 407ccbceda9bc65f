"""What the Join button offers: seats, and ready-made characters."""

from contextlib import suppress

from bot.engine.refusal import Refusal
from bot.engine.ruleset import Seat
from bot.engine.state import ReadyMade
from bot.referee.records.fight import Fight
from bot.rules import scenarios


def ready_made(fight: Fight) -> dict[str, ReadyMade]:
    """The scenario's free parts; failing those, two from the ruleset's other scenarios."""
    state = fight.state
    stock = [part for each in scenarios(fight.ruleset.name).values() for part in each.cast]
    return {part.name: part for part in state.free_parts(state.setup.cast) or state.free_parts(stock)[:2]}


def seat_of(fight: Fight, key: str) -> Seat | None:
    """Find the seat that was picked. With no key, it is the likeliest as things now stand."""
    seats = fight.ruleset.seats(fight.state)
    if key and not (seats := [seat for seat in seats if seat.key == key]):
        raise Refusal("That seat has been taken, or is gone. Press Join again.")
    return seats[0] if seats else None


def own_seats(fight: Fight) -> dict[str, Seat]:
    """The seat that each of the scenario's free parts would have, if they all joined in their order."""
    free = {seat.key: seat for seat in fight.ruleset.seats(fight.state)}
    parts = fight.state.free_parts(fight.state.setup.cast)
    if not (free and parts):
        return {}
    rehearsal = fight.play.rehearsal()
    found = {}
    for part in parts:
        suitable = (seat for seat in fight.ruleset.seats(rehearsal.state) if suits(seat, part))
        if (seat := next(suitable, None)) and seat.key in free:
            found[part.name] = seat
            with suppress(Refusal):
                fight.ruleset.join(rehearsal, rehearsal.ready_made(part), **part.join | seat.options)
    return found


def suits(seat: Seat, part: ReadyMade) -> bool:
    """Whether a seat is all that the scenario asks for the part."""
    return all(seat.options.get(option, value) == value for option, value in part.join.items())


def join_options(fight: Fight, seat_key: str, name: str) -> dict[str, str]:
    """The options with which someone joins by button. A part has its own seat, unless the player picked another."""
    part = ready_made(fight).get(name)
    seat = (None if seat_key else own_seats(fight).get(name)) or seat_of(fight, seat_key)
    return (part.join if part else {}) | (seat.options if seat else {})
