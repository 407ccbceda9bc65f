"""Who is in the scuffle."""

from typing import ClassVar

from pydantic import Field

from bot.engine.play import Play
from bot.engine.state import Answer, State
from bot.rules.drones.sheet import Drone, HouseRules


class Scuffle(State[Drone]):
    COVER: ClassVar[int] = 0  # here it adds to its bearer's own roll instead

    rules: HouseRules
    keeping_at_it: dict[int, Answer] = Field(default_factory=dict)  # by fighter, the answer that they repeat
    rounds_in_a_row: int = 0  # that they have kept at it since anyone was asked

    def is_in(self, fighter: Drone) -> bool:
        """Whether they can still fight. It is spelt out for speed, since odds ask this more than anything else."""
        if fighter.gone or (fighter.statuses and fighter.fate):
            return False
        vim = fighter.condition.vim
        return vim > self.rules.out_at or (vim == fighter.sheet.vim and not fighter.floored)


DronesPlay = Play[Scuffle]
