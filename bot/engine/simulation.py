"""Playing a fight out on autopilot, many times, to see how it tends to go."""

import math
import random
from collections import Counter
from typing import Any

from pydantic import BaseModel

from bot.engine import limits
from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import HEROES, State

ROUGH = 200  # odds from fewer fights than this say that they are rough


class Risk(BaseModel):
    name: str
    wounded: int = 0
    fallen: int = 0
    dead: int = 0


class Odds(BaseModel):
    fights: int = 0
    wins: Counter[str] = Counter()  # by side; "" counts the fights that no one won
    getaways: Counter[str] = Counter()  # by the side that got away; these count as no one's wins
    endless: int = 0
    rounds: Counter[int] = Counter()  # of the fights that ended
    risks: dict[int, Risk] = {}
    caveats: list[str] = []  # what the rules had to assume

    def margin(self, count: int) -> float:
        """How far that count's share may be out, at 95% confidence.

        This is the far edge of the Wilson interval, which unlike the textbook margin holds near 0% and 100%.
        """
        share = count / self.fights
        spread = 1.96**2 / self.fights
        centre = (share + spread / 2) / (1 + spread)
        return abs(centre - share) + math.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)


class Simulation:
    def __init__(self, ruleset: AnyRuleset, state: State[Any], source: random.Random) -> None:
        self.ruleset = ruleset
        self.source = source
        state = state.model_copy(deep=True)
        state.leave_to_autopilot()
        self.start = state.model_dump_json(exclude_defaults=True)
        watched = [fighter for fighter in state.fighters.values() if fighter.character or fighter.understudy]
        self.odds = Odds(
            wins=Counter(dict.fromkeys((piece.side for piece in state.pieces()), 0)),
            risks={fighter.id: Risk(name=fighter.name) for fighter in watched},
            caveats=list(ruleset.caveats(state)),
        )

    def play_once(self) -> None:
        state = self.ruleset.state.model_validate_json(self.start)
        play = Play(self.ruleset, state, Dice(source=self.source))
        play.gm_is_absent = True
        last_round = state.round + limits.ROUNDS
        while not state.outcome and state.round < last_round:
            state.pressed = True
            play.run()
        self.count(state)

    def count(self, state: State[Any]) -> None:
        """Add how one fight went to the odds."""
        odds = self.odds
        odds.fights += 1
        if outcome := state.outcome:
            if outcome.away:
                odds.getaways[HEROES if HEROES in outcome.away else outcome.away[0]] += 1
            else:
                odds.wins[outcome.winner] += 1
            odds.rounds[state.round] += 1
        else:
            odds.endless += 1
        for fighter_id, risk in odds.risks.items():
            fighter = state.fighters[fighter_id]
            risk.wounded += fighter.wounded
            risk.fallen += bool(fighter.fallen(state.rules))
            risk.dead += fighter.dead
