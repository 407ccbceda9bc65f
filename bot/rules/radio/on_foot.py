"""A fight on foot: its round, taking cover, fleeing, and a gang's attack."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bot.engine.pieces import COVER, STUNNED, Status
from bot.engine.play import BREATHER
from bot.engine.prompts import Option
from bot.engine.state import Step
from bot.rules.radio import attacks, events
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.tables import ESCAPE_CHANCE

PHASE = (Step(BREATHER), Step("actions"))
ROUND = (Step("initiative"), *PHASE, *PHASE, *PHASE, *PHASE)


class Shot(NamedTuple):
    attack: attacks.Attack
    foe: attacks.Foe


def options(state: Radio, person: Person) -> list[Option]:
    if not person.on_foot or state.chase:
        return []
    cover = Option("cover", "Take cover")
    flee = Option("flee", "Flee", ESCAPE_CHANCE, chance_of="to get away")
    return [flee] if person.has(COVER) else [cover, flee]


def take_cover(play: RadioPlay, person: Person) -> None:
    if play.give(person, Status(name=COVER)):
        play.emit(events.TookCover(person))


def flee(play: RadioPlay, person: Person) -> None:
    person.footing = "fleeing"
    person.lapse(COVER)
    play.emit(events.Fled(person))


def in_flight(state: Radio, person: Person) -> bool:
    """Whether they have chosen to flee, and have not yet gone back to acting as usual."""
    return person.footing == "fleeing" or person.id in state.pursued


def flight(play: RadioPlay, step: Step) -> None:
    """Roll to get away, in place of this turn's action. One who is pursued acts again a turn later."""
    state = play.state
    person = state.fighters.get(step.who)
    if step.who in state.pursued:
        state.pursued.remove(step.who)
    elif person and person.footing == "fleeing" and not person.has(STUNNED):
        roll = play.roll(1, 6, "flee", person.id)
        play.emit(events.TriedToEscape(person, roll))
        if roll.total == 6:
            person.footing = "standing"
            state.pursued.append(person.id)
        else:
            person.footing = "away"


def shots(state: Radio, gang: Person, done: list[int] | None = None) -> Iterator[Shot]:
    """One at each enemy in reach but those `done`, with the most damaging weapon that reaches.

    A vehicle with an ally aboard is attacked only if there is no one else.
    """
    held = attacks.to_hand(state, gang)
    foes = attacks.foes(state, gang)
    clear = [foe for foe in foes if not attacks.allies_aboard(state, gang, foe)]
    if any(attacks.strongest(state, gang, held, foe) for foe in clear):
        foes = clear
    for foe in foes:
        if foe.id not in (done or ()) and (key := attacks.strongest(state, gang, held, foe)):
            yield Shot(held[key], foe)


def salvo(state: Radio, gang: Person) -> list[Shot]:
    """The gang's attacks: at most one for each member still standing."""
    return list(islice(shots(state, gang), gang.standing(gang.wounds_left)))


def open_fire(play: RadioPlay, gang: Person) -> None:
    """Queue the gang's attacks. Each is a step, since a bail-out or the end of the fight may come between two."""
    play.state.fired_at = []
    play.next(*[Step("volley", gang.id) for _ in salvo(play.state, gang)])


def volley(play: RadioPlay, step: Step) -> None:
    """Make the gang's next attack."""
    state = play.state
    gang = state.fighters.get(step.who)
    if gang and state.is_in(gang) and (shot := next(shots(state, gang, state.fired_at), None)):
        state.fired_at.append(shot.foe.id)
        attacks.strike(play, gang, shot.attack, shot.foe)


STEPS = {"flight": flight, "volley": volley}
