"""Runs the bot that is in the folder given, with dice that start a new, known sequence at each SIGUSR1."""

import itertools
import random
import signal
import sys
from pathlib import Path

home = Path(sys.argv.pop(1))
sys.path[0] = str(home)
dice = random.Random(0)
seeds = itertools.count(1)
signal.signal(signal.SIGUSR1, lambda *_: dice.seed(next(seeds)))
random.SystemRandom = lambda: dice  # type: ignore[misc, assignment]

from bot import cli  # noqa: E402

assert Path(cli.__file__).is_relative_to(home), "another copy of the bot was imported"
sys.exit(cli.main())
