"""Measures how fresh the story stays: uv run python -m scripts.variety [--show]

Three fights of each scenario are played on the engine, with its cast as players who choose as autopilot would. A line's
shape is what is left without its names and numbers. Headings and small print are not counted.
"""

import random
import re
import sys
from collections import Counter
from typing import NamedTuple

from bot.engine.dice import Dice
from bot.engine.lines import OPEN
from bot.engine.markup import heading, plain, small
from bot.engine.play import Play
from bot.engine.ruleset import AnyRuleset
from bot.engine.scenario import Scenario
from bot.rules import RULESETS, scenarios

FIGHTS = 3
LEAST_DISTINCT = 0.5
MOST_COMMON = 0.1


class Variety(NamedTuple):
    shapes: Counter[str]

    @property
    def distinct(self) -> float:
        """The number of shapes, as a share of the lines."""
        return len(self.shapes) / self.shapes.total()

    @property
    def commonest(self) -> float:
        """The share of the lines that have the commonest shape."""
        return max(self.shapes.values()) / self.shapes.total()

    @property
    def is_fresh(self) -> bool:
        return self.distinct >= LEAST_DISTINCT and self.commonest <= MOST_COMMON


class Fight(NamedTuple):
    lines: list[str]
    names: set[str]


def play_out(ruleset: AnyRuleset, scenario: Scenario, number: int) -> Fight:
    """Play a fight to its end. `number` is its id, and seeds its dice."""
    state = ruleset.state(rules=ruleset.house_rules())
    state.fight_id = number
    source = random.Random(number)
    play = Play(ruleset, state, Dice(source=source))
    scenario.stage(play)
    for character, part in enumerate(scenario.cast, 1):
        fighter = play.ready_made(part)
        fighter.character = character
        ruleset.join(play, fighter, **part.join)
    play.begin()

    lines = []
    while not state.outcome:
        play = Play(ruleset, state, Dice(source=source))
        if question := play.question:
            for prompt in play.prompts():
                play.answer(prompt, question.autopilot(state, prompt.about)._replace(by="player"))
        state.pressed = True
        play.run()
        lines += OPEN.story(play.lines())
    sentences = [plain(line) for line in lines if not line.startswith((small(""), heading("")))]
    return Fight(sentences, {piece.name for piece in state.pieces()})


def shape(line: str, names: set[str]) -> str:
    """The line with "@" for a name or a list of them, and "#" for a number."""
    name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    line = re.sub(f"(?:[Tt]he )?(?:{name})", "@", line)
    line = re.sub("@(?:(?:,| and) @)+", "@", line)
    return re.sub("[0-9]+", "#", line)


def measure(ruleset: AnyRuleset, scenario: Scenario, first: int = 1) -> Variety:
    fights = [play_out(ruleset, scenario, first + each) for each in range(FIGHTS)]
    return Variety(Counter(shape(line, fight.names) for fight in fights for line in fight.lines))


def main() -> None:
    print("| Scenario | Lines | Distinct shapes | Commonest shape | |\n|---|---|---|---|---|")
    missed = False
    for name, ruleset in RULESETS.items():
        for title, scenario in scenarios(name).items():
            found = measure(ruleset, scenario)
            missed |= not found.is_fresh
            verdict = "met" if found.is_fresh else "missed"
            print(f"| {title} | {found.shapes.total()} | {found.distinct:.0%} | {found.commonest:.0%} | {verdict} |")
            if "--show" in sys.argv:
                print(*(f"    {times} × {text}" for text, times in found.shapes.most_common(5)), sep="\n")
    sys.exit(missed)


if __name__ == "__main__":
    main()
