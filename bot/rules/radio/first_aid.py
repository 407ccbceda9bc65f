"""First aid: once a fight for each patient, and never past their piercing dots."""

from bot.engine.state import Step
from bot.rules.radio import events, skills
from bot.rules.radio.pieces import Slot
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.tables import FIRST_AID, TARGET


def healable(patient: Person) -> int:
    """How many of their wounds first aid would heal."""
    if patient.dead or patient.aided or patient.squad or patient.heads:
        return 0
    return min(FIRST_AID, patient.condition.wounds_taken - patient.condition.piercing_dots)


def can_give(state: Radio, person: Person) -> bool:
    """Whether their hands are free: henchmen, drivers and runners in a chase give no first aid."""
    if person.squad or person.heads:
        return False
    return not state.chase if person.on_foot else state.place_of(person) == "passenger"


def within_reach(person: Person, ally: Person) -> bool:
    return ally.on_foot if person.on_foot else ally.vehicle == person.vehicle


def patients(state: Radio, person: Person) -> list[Person]:
    if not can_give(state, person):
        return []
    return [ally for ally in state.allies(person) if within_reach(person, ally) and healable(ally)]


def treat(play: RadioPlay, person: Person, patient: Person) -> None:
    check = play.check(person, 2, 10, "first aid", skills.seated(play.state, person, "first aid"))
    healed = healable(patient) if check.total >= TARGET else 0
    woke = bool(healed) and not patient.wounds_left
    play.emit(events.Aided(person, patient, check, healed, woke))
    if healed:
        patient.set_wounds(patient.condition.wounds_taken - healed)
        patient.aided = True
    if woke:
        play.next(Step("wake", patient.id))


def wake(play: RadioPlay, step: Step) -> None:
    """Give someone who has come round a turn, at the end of the order if they had no place in it."""
    state = play.state
    patient = state.fighters[step.who]
    if not any(patient.id in slot.members for slot in state.initiative):
        state.initiative.append(Slot(name=patient.name, roll=0, members=[patient.id]))
        end_of_phase = next((index for index, each in enumerate(state.agenda) if not each.who), len(state.agenda))
        state.agenda.insert(end_of_phase, Step("action", patient.id))
