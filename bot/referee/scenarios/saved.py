"""A server's own scenario, as it is stored."""

from typing import Any, Self

from pydantic import BaseModel

from bot.engine.ruleset import AnyRuleset
from bot.engine.scenario import Scenario
from bot.engine.state import State
from bot.store import formats


class Saved(BaseModel):
    """Stored format. The fight is kept ready staged, so that starting even the largest takes no time."""

    fight: str  # its state, as `formats.dump` gives it
    title: str
    script: Scenario | None = None  # of a file whose figures are dice, to be rolled afresh at each start

    @classmethod
    def of(cls, state: State[Any], script: Scenario | None = None) -> Self:
        return cls(fight=formats.dump(state), title=state.setup.title, script=script)

    @classmethod
    def unpack(cls, blob: bytes, name: str) -> Self:
        """Earlier releases stored the fight's state alone, and gave it the scenario's name as its title."""
        text = formats.decompress(blob)
        if '"data":{"fight":' in text[:60]:
            return formats.load(cls, text)
        return cls(fight=text, title=name)

    def state(self, ruleset: AnyRuleset) -> State[Any]:
        state: State[Any] = formats.load(ruleset.state, self.fight)
        state.setup.title = self.title
        return state
