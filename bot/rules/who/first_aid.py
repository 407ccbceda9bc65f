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
    """The dying come first, and then the unconscious, since in a crowd the rest go into a menu."""
    near = [ally for ally in state.allies(medic) if not distance(medic, ally) and could_be_helped(state, ally)]
    return sorted(near, key=lambda ally: (not ally.dying, not ally.condition.unconscious))


def could_be_helped(state: Skirmish, patient: Character) -> bool:
    now = patient.condition
    if patient.aided or now.dead:
        return False
    if state.setup.hidden and state.is_npc(patient):  # or the button would tell how much of the harm is real
        return bool(patient.harm)
    may_wake = now.unconscious and now.curr_op_end > patient.unc_thresh(state.rules)
    return patient.dying or may_wake or now.curr_op_end < now.max_op_end


def give(play: WhoPlay, medic: Character, patient: Character) -> None:
    now, test = patient.condition, Test(medic, play.check(medic, 2, 6, "first aid", terms(medic)))
    play.emit(event := Aided(medic, patient, test))
    if not test.passed:
        return
    patient.aided = True
    if patient.dying:
        now.max_op_end, now.curr_op_end, now.unconscious, event.saved = 1, 1, True, True
        return
    event.roll = play.roll(2, 6, "CURR regained", medic.id)
    event.regained = min(event.roll.total, now.max_op_end - now.curr_op_end)
    now.curr_op_end += event.regained
    if now.unconscious and now.curr_op_end > patient.unc_thresh(play.state.rules):
        now.unconscious, event.woke = False, True
