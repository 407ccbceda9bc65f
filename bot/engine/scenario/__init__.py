"""A scenario: a story, ready-made parts, and the commands that set the scene.

Every piece can be written as the command that makes it, which is an *entry*. Scenario files, the shelf and copies
all stand on that: `staging` runs entries, `writing` makes them, and `file` turns them into TOML and back.
"""

from typing import Any

from pydantic import BaseModel

from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.engine.ruleset import AnyRuleset
from bot.engine.scenario.options import blaming
from bot.engine.scenario.staging import Stage
from bot.engine.state import ReadyMade
from bot.engine.typed import Entry, quoted


class Scenario(BaseModel):
    format: int = 0  # 0 is the form that packages shipped before there were files
    ruleset: str = ""
    title: str
    story: str = ""
    hidden: bool = False
    autopilot: bool = True
    cast: list[ReadyMade] = []
    scene: list[Entry] = []  # the set-up commands, as the file calls them. A reserve's scene is something else

    def stage(self, play: Play[Any], allowance: int | None = None) -> Stage:
        """Set the scene in an empty fight. See `Stage` for the allowance."""
        stage = Stage(play, allowance)
        setup = play.state.setup
        setup.title = self.title
        setup.story = self.story
        setup.hidden = self.hidden
        setup.autopilot = self.autopilot
        setup.cast = list(self.cast)
        if self.format:
            stage.run_all(self.scene)
        else:
            stage.run_unchecked(self.scene)
        play.events.clear()
        return stage

    def try_out(self, ruleset: AnyRuleset, allowance: int | None = None) -> Stage:
        """Stage it in a fight of its own, raising whatever a table would meet at its start or at Join."""
        stage = self.stage(empty_fight(ruleset), allowance)
        rehearsal = stage.play.rehearsal()
        for number, part in enumerate(self.cast, 1):
            stage.spend(part.sheet)
            with blaming(f"Entry {number} of cast, {quoted(part.name)}"):
                ruleset.join(rehearsal, rehearsal.ready_made(part), **part.join)
        return stage


def empty_fight(ruleset: AnyRuleset) -> Play[Any]:
    return Play(ruleset, ruleset.state(rules=ruleset.house_rules()), Dice())
