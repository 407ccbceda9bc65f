"""A fight on foot: its round, taking cover, fleeing, and a gang's attack."""

from collections.abc import Container, Iterator
from itertools import islice

from bot.engine.pieces import COVER, STUNNED, Status
from bot.engine.play import BREATHER
from bot.engine.prompts import Option
from bot.engine.state import Step
from bot.rules.radio import attacks, events
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay

PHASE = (Step(BREATHER), Step("actions"))
ROUND = (Step("initiative"), *PHASE, *PHASE, *PHASE, *PHASE)


def options(state: Radio, person: Person) -> list[Option]:
    if not person.on_foot or state.chase:
        return []
    flee = Option("flee", "Flee", 5 / 6)
    return [flee] if person.has(COVER) else [Option("cover", "Take cover"), flee]


def take_cover(play: RadioPlay, person: Person) -> None:
    person.gain(Status(name=COVER))
    play.emit(events.TookCover(person))


def flee(play: RadioPlay, person: Person) -> None:
    person.footing = "fleeing"
    person.lapse(COVER)
    play.emit(events.Fled(person))


def in_flight(state: Radio, person: Person) -> bool:
    """From choosing to flee until they next act as usual."""
    return person.footing == "fleeing" or person.id in state.pursued


def flight(play: RadioPlay, step: Step) -> None:
    """Comes as their turn starts. The die takes the place of their action, and pursuit ends a turn later."""
    state, person = play.state, play.state.fighters.get(step.who)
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


def shots(state: Radio, gang: Person, spared: Container[int] = ()) -> Iterator[tuple[attacks.Attack, attacks.Foe]]:
    """At each enemy that it can aim at, with the most damaging weapon that reaches."""
    held = attacks.to_hand(state, gang)
    for foe in attacks.foes(state, gang):
        if foe.id not in spared and (key := attacks.strongest(state, gang, held, foe)):
            yield held[key], foe


def salvo(state: Radio, gang: Person) -> list[tuple[attacks.Attack, attacks.Foe]]:
    """No more than it has standing."""
    return list(islice(shots(state, gang), gang.standing(gang.wounds_left)))


def open_fire(play: RadioPlay, gang: Person) -> None:
    """Each attack is a step of its own, since a bail-out or the end of the fight may come between two."""
    play.state.fired_at = []
    play.next(*[Step("volley", gang.id) for _ in salvo(play.state, gang)])


def volley(play: RadioPlay, step: Step) -> None:
    state, gang = play.state, play.state.fighters.get(step.who)
    if gang and state.is_in(gang) and (shot := next(shots(state, gang, state.fired_at), None)):
        attack, foe = shot
        state.fired_at.append(foe.id)
        attacks.strike(play, gang, attack, foe)


STEPS = {"flight": flight, "volley": volley}
