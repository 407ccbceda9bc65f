"""Run as a process: a ruleset's name as the argument, a fight on standard input, its odds on standard output."""

import random
import sys
import time

from bot.engine.simulation import ROUGH, Simulation
from bot.rules import RULESETS

PLENTY = 4000
BRISK, LONGEST = 0.5, 6.0  # seconds


def main() -> None:
    ruleset = RULESETS[sys.argv[1]]
    simulation = Simulation(ruleset, ruleset.state.model_validate_json(sys.stdin.buffer.read()), random.Random())
    started, odds = time.monotonic(), simulation.odds
    while odds.fights < PLENTY and time.monotonic() - started < (LONGEST if odds.fights < ROUGH else BRISK):
        simulation.play_once()
    sys.stdout.buffer.write(odds.model_dump_json().encode())


if __name__ == "__main__":
    main()
