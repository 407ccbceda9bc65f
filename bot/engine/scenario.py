"""A scenario: a story, a ready-made cast, and the commands that set the scene."""

from typing import Any

from pydantic import BaseModel

from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import ReadyMade


class Scenario(BaseModel):
    title: str
    story: str
    cast: list[ReadyMade]
    scene: list[dict[str, Any]]  # each names a `command` of the ruleset, with its options

    def try_out(self, ruleset: AnyRuleset) -> None:
        """Raises whatever a table would otherwise meet at its start, or at Join."""
        play = Play(ruleset, ruleset.state(rules=ruleset.house_rules()), Dice())
        self.stage(play)
        for part in self.cast:
            ruleset.join(play, play.ready_made(part), **part.join)

    def stage(self, play: Play[Any]) -> None:
        setup = play.state.setup
        setup.title, setup.story, setup.cast = self.title, self.story, list(self.cast)
        for entry in self.scene:
            options = dict(entry)
            play.ruleset.commands[options.pop("command")](play, **options)
        play.events.clear()
