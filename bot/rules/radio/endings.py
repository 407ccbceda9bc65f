"""How a fight ends, and the ways in which it can be taken up again."""

from bot.engine import endings
from bot.engine.board import in_brief
from bot.engine.markup import bold, capital, listed
from bot.engine.state import Outcome
from bot.engine.story import the
from bot.rules.radio.pieces import Chase, Squad
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.tables import LEAD


def outcome(state: Radio) -> Outcome | None:
    result = getaway(state) or endings.outcome(state) or pursuit(state)
    if not result or unsettled(state):
        return None
    survivors = [person for person in in_the_road(state) if state.wounds_left(person)]
    if survivors and len({piece.side for piece in (*survivors, *state.in_fight())}) > 1:
        result.sequels["foot"] = "Fight on foot"
    return result


def unsettled(state: Radio) -> bool:
    """Whether someone has still to bail out, or to pay for a ram."""
    return any(each.falling for each in state.fighters.values()) or any(step.name == "recoil" for step in state.agenda)


def getaway(state: Radio) -> Outcome | None:
    """The ending of a chase that the quarry has won, though it may have left some of its own behind."""
    if not (state.chase and state.chase.won):
        return None
    quarry = state.chase.quarry
    theirs = [piece for piece in state.contenders() if piece.side == quarry]
    summary = f"{capital(the(quarry))} get away, and win the chase."
    if left_behind := [piece for piece in theirs if piece.fate != "away"]:
        away = [piece for piece in theirs if piece.fate == "away"]
        summary = f"{in_brief(away)} got away and won the chase, but {in_brief(left_behind)} did not get clear."
    return Outcome(winner=quarry, away=[quarry], summary=summary)


def pursued_side(state: Radio) -> str | None:
    """The side that has only pursued pieces left in the fight. Of two such, the first to join."""
    left = sorted(state.in_fight(), key=lambda piece: piece.id)
    free = {piece.side for piece in left if piece.id not in state.pursued}
    return next((piece.side for piece in left if piece.side not in free), None)


def pursuit(state: Radio) -> Outcome | None:
    """The ending in which a side's escape has turned into a chase."""
    if not state.pursued or not (side := pursued_side(state)):
        return None
    if state.on_foot() and any(step.name == "escape" for step in state.agenda):
        return None  # vehicles alone stop at the die that settles it, but with people about all the dice are rolled
    summary = f"It becomes a chase, with {the(side)} as the quarry."
    return Outcome(summary=summary, sequel="Caught: fight on", sequels={"chase": "Give chase"})


def wrecked_on_land(state: Radio, person: Person) -> bool:
    vehicle = state.vehicles.get(person.vehicle)
    return bool(vehicle and vehicle.status == "crashed" and vehicle.medium == "land")


def in_the_road(state: Radio) -> list[Person]:
    """Those who crashed or fell on land. Henchmen count only if their whole squad did."""
    people = state.fighters.values()
    mobile = {person.squad for person in people if person.squad and not wrecked_on_land(state, person)}
    crashed = [person for person in people if person.footing == "fallen" or wrecked_on_land(state, person)]
    return [person for person in crashed if person.squad not in mobile]


def take_up(play: RadioPlay, sequel: str) -> None:
    state = play.state
    if sequel == "chase" and (quarry := pursued_side(state)):
        state.called = Chase(quarry=quarry, lead=LEAD)
    elif sequel == "foot":
        climb_out(play)
    state.chase = None
    state.pursued = []


def climb_out(play: RadioPlay) -> None:
    """Put those who crashed or fell on their feet."""
    state = play.state
    people = in_the_road(state)
    for person in people:
        state.set_down(person)
    squads = [state.squads[each] for each in dict.fromkeys(person.squad for person in people if person.squad)]
    loners = [person for person in people if not person.squad]
    gangs = [dismount(state, squad) for squad in squads]
    if names := [bold(person.name) for person in loners + gangs if state.wounds_left(person)]:
        play.emit(f"Out of the wreckage, and still full of fight: {listed(names)}!")


def dismount(state: Radio, squad: Squad) -> Person:
    """Turn a squad into a gang on foot, which keeps its place in the joining order."""
    henchmen = state.members(squad)
    gang = henchmen[0].model_copy(deep=True)
    gang.id = squad.id
    gang.name = squad.name
    gang.kept = squad.kept
    gang.squad = 0
    gang.heads = len(henchmen)
    gang.refit(gang.sheet.model_copy(update={"wounds": squad.full_pool}))
    gang.set_wounds(squad.full_pool - squad.pool)
    others = [person for person in state.fighters.values() if person.squad != squad.id]
    state.fighters = {person.id: person for person in sorted([*others, gang], key=lambda person: person.id)}
    del state.squads[squad.id]
    return gang
