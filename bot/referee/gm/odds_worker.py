"""A worker: it is asked with a ruleset's name and a fight, and answers with its odds."""

import random
import time

from bot.engine.simulation import ROUGH, Simulation
from bot.rules import RULESETS

PLENTY = 4000
BRISK, LONGEST = 0.5, 6.0  # seconds


def reckon(request: bytes) -> bytes:
    name, _, state = request.partition(b" ")
    ruleset = RULESETS[name.decode()]
    simulation = Simulation(ruleset, ruleset.state.model_validate_json(state), random.Random())
    started, odds = time.monotonic(), simulation.odds
    while odds.fights < PLENTY and time.monotonic() - started < (LONGEST if odds.fights < ROUGH else BRISK):
        simulation.play_once()
    return odds.model_dump_json().encode()
