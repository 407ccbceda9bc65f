"""A worker's function: it is given a ruleset's name and a fight, and answers with its odds."""

import random
import time

from bot.engine.simulation import ROUGH, Simulation
from bot.rules import RULESETS

PLENTY = 4000  # fights
BRISK = 0.5  # seconds, once there are enough fights for the odds not to be rough
LONGEST = 6.0  # seconds, even if there are not


def reckon(request: bytes) -> bytes:
    name, _, state = request.partition(b" ")
    ruleset = RULESETS[name.decode()]
    simulation = Simulation(ruleset, ruleset.state.model_validate_json(state), random.Random())
    started = time.monotonic()
    while not is_enough(simulation.odds.fights, time.monotonic() - started):
        simulation.play_once()
    return simulation.odds.model_dump_json().encode()


def is_enough(fights: int, seconds: float) -> bool:
    return fights >= PLENTY or seconds >= (LONGEST if fights < ROUGH else BRISK)
