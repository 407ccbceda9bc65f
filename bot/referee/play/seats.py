"""What the Join button offers: seats, and ready-made characters."""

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


def own_seat(fight: Fight, name: str) -> Seat | None:
    """The seat that this fight's scenario gives a part, if that is still free."""
    part = next((part for part in fight.state.free_parts(fight.state.setup.cast) if part.name == name), None)
    if not part:
        return None
    for seat in fight.ruleset.seats(fight.state):
        said = seat.options.keys() & part.join.keys()
        if said and all(seat.options[option] == part.join[option] for option in said):
            return seat
    return None


def join_options(fight: Fight, seat_key: str, name: str) -> dict[str, str]:
    """The options with which someone joins by button. A part has its own seat, unless the player picked another."""
    part = ready_made(fight).get(name)
    seat = (None if seat_key else own_seat(fight, name)) or seat_of(fight, seat_key)
    return (part.join if part else {}) | (seat.options if seat else {})
