"""Keep at it: strike one enemy each round without being asked, until hurt or that enemy is out."""

from bot.engine import plans
from bot.engine.pieces import STUNNED
from bot.engine.state import Answer
from bot.rules.drones.sheet import Drone
from bot.rules.drones.state import Scuffle

KEEP = "keep"
QUESTION = "choose"
MOST_ROUNDS = 5  # in a row, with no one else being asked


def note_choices(state: Scuffle, answers: list[tuple[Drone, Answer]]) -> None:
    """Remember who is keeping at it, and count the rounds since anyone was asked."""
    someone_was_asked = any(answer.by in ("player", "gm") and not answer.planned for _, answer in answers)
    carried_on = bool(state.keeping_at_it) and not someone_was_asked
    state.rounds_in_a_row = state.rounds_in_a_row + 1 if carried_on else 1
    state.keeping_at_it = {drone.id: answer for drone, answer in answers if answer.option == KEEP}


def repeat_answers(state: Scuffle) -> None:
    """Answer for them as a round starts. The others are asked, or play what they have planned since."""
    for key, answer in state.keeping_at_it.items():
        drone = state.fighters.get(key)
        if drone and carries_on(state, drone, answer):
            state.answers[plans.key(QUESTION, drone)] = answer._replace(planned=True)
            state.pressed = True


def carries_on(state: Scuffle, drone: Drone, answer: Answer) -> bool:
    if state.rounds_in_a_row >= MOST_ROUNDS or plans.key(QUESTION, drone) in state.plans:
        return False
    if drone.autopilot or drone.has(STUNNED) or not state.is_in(drone):
        return False
    return any(enemy.id == answer.target for enemy in state.targets(drone))


def stop(state: Scuffle, drone: Drone) -> None:
    """Have them asked again, even in a round that is already waiting for others."""
    if state.keeping_at_it.pop(drone.id, None):
        slot = plans.key(QUESTION, drone)
        if slot in state.answers and state.answers[slot].option == KEEP:
            del state.answers[slot]
