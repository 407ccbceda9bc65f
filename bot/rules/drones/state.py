"""Who is in the scuffle."""

from typing import ClassVar

from bot.engine.play import Play
from bot.engine.state import State
from bot.rules.drones.sheet import Drone, HouseRules


class Scuffle(State[Drone]):
    COVER: ClassVar[int] = 0  # here it adds to its bearer's own roll instead

    rules: HouseRules

    def is_in(self, fighter: Drone) -> bool:
        """Odds ask this more than anything else, so the common case comes first."""
        if fighter.condition.vim > self.rules.out_at and not fighter.statuses:
            return not fighter.gone
        return super().is_in(fighter)


DronesPlay = Play[Scuffle]
