"""Seeded fights of the shipped scenarios, as digests of all that was rolled in them.

rolls.json is what release 0.2.0 prints for: python tests/promises/rolls.py
"""

import json
import random
import zlib

from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.rules import RULESETS, scenarios

GAMES = ("radio", "drones", "who")
SEEDS = range(20)


def digest(game, title, seed):
    ruleset = RULESETS[game]
    play = Play(ruleset, ruleset.state(rules=ruleset.house_rules()), Dice(source=random.Random(seed)))
    scenarios(game)[title].stage(play)
    play.begin()
    play.state.leave_to_autopilot()
    while not play.state.outcome and play.state.round < 50:
        play.state.pressed = True
        play.run()
    rolled = [(roll.by, roll.count, roll.sides, roll.total) for roll in play.dice.rolls]
    return f"{zlib.crc32(repr(rolled).encode()):08x}"


def digests(game, title):
    return " ".join(digest(game, title, seed) for seed in SEEDS)


if __name__ == "__main__":
    print(json.dumps({game: {title: digests(game, title) for title in scenarios(game)} for game in GAMES}, indent=1))
