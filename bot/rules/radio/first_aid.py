"""First aid: once a fight for each patient, and never past their piercing dots."""

from bot.engine.state import Step
from bot.rules.radio import events, skills
from bot.rules.radio.pieces import Slot
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.tables import FIRST_AID, TARGET


def healable(patient: Person) -> int:
    if patient.dead or patient.aided or patient.squad or patient.heads:
        return 0
    return min(FIRST_AID, patient.condition.wounds_taken - patient.condition.piercing_dots)


def patients(state: Radio, person: Person) -> list[Person]:
    if person.squad or person.heads:
        return []
    if person.on_foot:
        near = [] if state.chase else [ally for ally in state.allies(person) if ally.on_foot]
    elif state.place_of(person) == "passenger":
        near = [ally for ally in state.allies(person) if ally.vehicle == person.vehicle]
    else:
        near = []
    return [ally for ally in near if healable(ally)]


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
    """They keep their place in this round's order, or go last if they had none."""
    state, patient = play.state, play.state.fighters[step.who]
    if not any(patient.id in slot.members for slot in state.initiative):
        state.initiative.append(Slot(name=patient.name, roll=0, members=[patient.id]))
        end_of_phase = next((index for index, each in enumerate(state.agenda) if not each.who), len(state.agenda))
        state.agenda.insert(end_of_phase, Step("action", patient.id))
