"""First aid: medicine against III, at point-blank, once a fight for each patient."""

from bot.engine import typed
from bot.engine.dice import Term
from bot.rules.who.events import Aided
from bot.rules.who.levels import Test
from bot.rules.who.sheet import Character
from bot.rules.who.state import Skirmish, WhoPlay, distance

DIFFICULTY = 3


def terms(medic: Character) -> list[Term]:
    return [("medicine", typed.same("medicine", medic.sheet.skills) or 1), ("difficulty", -DIFFICULTY)]


def patients(state: Skirmish, medic: Character) -> list[Character]:
    """Whom the medic could treat. The dying and the unconscious come first, since in a crowd the rest go in a menu."""
    near = [ally for ally in state.allies(medic) if not distance(medic, ally) and could_be_helped(ally)]
    return sorted(near, key=lambda ally: (not ally.dying, not ally.condition.unconscious))


def could_be_helped(patient: Character) -> bool:
    return bool(patient.harm) and not (patient.aided or patient.condition.dead)


def give(play: WhoPlay, medic: Character, patient: Character) -> None:
    test = Test(medic, play.check(medic, 2, 6, "first aid", terms(medic)))
    event = Aided(medic, patient, test)
    play.emit(event)
    if not test.passed:
        return
    patient.aided = True
    if patient.dying:
        patient.condition.max_op_end = patient.condition.curr_op_end = 1
        patient.condition.unconscious = True
        event.saved = True
    else:
        restore(play, event)


def restore(play: WhoPlay, event: Aided) -> None:
    """Raise MAX by half of 2d6, and then CURR by all of it."""
    patient = event.patient
    now = patient.condition
    event.roll = play.roll(2, 6, "CURR regained", event.who.id)
    event.real = min(event.roll.total // 2, patient.full - now.max_op_end)
    now.max_op_end += event.real
    event.regained = min(event.roll.total, now.max_op_end - now.curr_op_end)
    now.curr_op_end += event.regained
    if now.unconscious and now.curr_op_end > patient.unc_thresh(play.state.rules):
        now.unconscious = False
        event.woke = True
