"""Leaping from one vehicle to another."""

from bot.engine.pieces import HIDDEN
from bot.engine.state import Step
from bot.rules.radio import events, skills, track
from bot.rules.radio.damage import wound
from bot.rules.radio.pieces import Vehicle
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.tables import CRASH_DAMAGE, SURFACE, TARGET


def within_a_leap(state: Radio, person: Person) -> list[Vehicle]:
    """The enemy vehicles that they could leap to. Only a passenger who is no henchman can."""
    own = state.vehicles.get(person.vehicle)
    if not own or own.driver == person.id or person.squad or own.medium not in (*SURFACE, "air"):
        return []
    others = [each for each in state.running() if each is not own and each.side != person.side and not each.has(HIDDEN)]
    return [each for each in others if each.medium == own.medium and not track.beyond_reach(state, person, each)]


def leap(play: RadioPlay, person: Person, vehicle: Vehicle) -> None:
    check = play.check(person, 2, 10, "leap", skills.seated(play.state, person, "leap"))
    slip = None if check.total >= TARGET else play.roll(1, 6, "slip", person.id)
    play.emit(events.Leapt(person, vehicle, check, slip))
    if not slip:
        play.state.seat(person, vehicle, "passenger")
    elif slip.total == 6:
        fall(play, person, vehicle.medium)


def fall(play: RadioPlay, person: Person, medium: str) -> None:
    """Hurt someone who falls off, as a crash in this medium would."""
    if medium not in SURFACE:
        person.falling = True
        play.next(Step("bail", person.id))
        return
    play.state.unseat(person)
    if medium == "land":
        person.footing = "fallen"
    wound(play, person, CRASH_DAMAGE, "area")
