"""Who is in the scuffle."""

from typing import ClassVar

from bot.engine.play import Play
from bot.engine.state import State
from bot.rules.drones.sheet import Drone, HouseRules


class Scuffle(State[Drone]):
    COVER: ClassVar[int] = 0  # here it adds to its bearer's own roll instead

    rules: HouseRules


DronesPlay = Play[Scuffle]
