"""A scenario: a story, a ready-made cast, and the commands that set the scene."""

from typing import Any

from pydantic import BaseModel

from bot.engine.play import Play
from bot.engine.state import ReadyMade


class Scenario(BaseModel):
    title: str
    story: str
    cast: list[ReadyMade]
    scene: list[dict[str, Any]]  # each names a `command` of the ruleset, with its options

    def stage(self, play: Play[Any]) -> None:
        setup = play.state.setup
        setup.title, setup.story, setup.cast = self.title, self.story, list(self.cast)
        for entry in self.scene:
            options = dict(entry)
            play.ruleset.commands[options.pop("command")](play, **options)
        play.events.clear()
