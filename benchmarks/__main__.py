"""Runs the parts of the benchmark, and exits with status 1 if a target is missed."""

import argparse
import asyncio
import gc
import sys
import time

from benchmarks import cost, fairness, faults, healing, odds, scale, speed
from benchmarks.rig import Bench

ALL = (
    speed.speed,
    cost.release,
    cost.games,
    speed.lag,
    speed.storage,
    scale.scale,
    scale.rounds,
    healing.healing,
    odds.odds,
    fairness.fairness,
    faults.faults,
    faults.kills,
    speed.memory,
)
PARTS = {part.__name__: part for part in ALL}


def main() -> int:
    parser = argparse.ArgumentParser(prog="benchmarks", description="Plays real fights against the real process.")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=[*PARTS], help="the parts to run")
    parser.add_argument("--scale", type=float, default=1, help="below 1, fewer presses and kills, for a quick look")
    arguments = parser.parse_args()
    bench = Bench(arguments.scale)
    gc.disable()  # pauses in this process would be counted against the bot
    for name in arguments.only:
        gc.collect()
        print(f"== {name}", flush=True)
        began = time.monotonic()
        asyncio.run(PARTS[name](bench))
        print(f"     ({time.monotonic() - began:.0f} s)", flush=True)
    return int(bool(bench.missed))


sys.exit(main())
