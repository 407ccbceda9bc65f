"""Who is in the scuffle."""

from typing import ClassVar

from bot.engine.play import Play
from bot.engine.state import State
from bot.rules.drones.sheet import Drone, HouseRules


class Scuffle(State[Drone]):
    COVER: ClassVar[int] = 0  # here it adds to its bearer's own roll instead

    rules: HouseRules

    def is_in(self, fighter: Drone) -> bool:
        """Spelt out, since odds ask this more than anything else."""
        if fighter.gone or (fighter.statuses and fighter.fate):
            return False
        vim = fighter.condition.vim
        return vim > self.rules.out_at or (vim == fighter.sheet.vim and not fighter.floored)


DronesPlay = Play[Scuffle]
