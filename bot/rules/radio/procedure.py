"""Which round is played: a chase's, the vehicles', or one on foot. Each has its steps in its own file."""

from collections.abc import Callable

from bot.engine.state import Step
from bot.rules.radio import actions, bailing, chase, driving, on_foot
from bot.rules.radio.initiative import initiative
from bot.rules.radio.state import RadioPlay


def open_round(play: RadioPlay, _: Step) -> None:
    state = play.state
    state.phase = 0
    state.obstacle = None
    state.pursued = [each for each in state.pursued if each in state.fighters]
    for vehicle in state.vehicles.values():
        vehicle.driving = "standard"
        vehicle.blocked = False
        vehicle.position = 0
    chase.prepare(play)
    if state.chase:
        play.next(*chase.ROUND)
    elif state.running():
        play.next(*driving.ROUND)
    else:
        play.next(*on_foot.ROUND)


ROUND = (Step("round"),)
STEPS: dict[str, Callable[[RadioPlay, Step], None]] = {
    "round": open_round,
    "initiative": initiative,
    **driving.STEPS,
    **on_foot.STEPS,
    **chase.STEPS,
    **actions.STEPS,
}
QUESTIONS = {"driving": driving.DRIVE, "pace": chase.PACE, "action": actions.ACTION, "bail": bailing.BAIL}
