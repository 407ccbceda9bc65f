"""Who is in the scuffle."""

from bot.engine.play import Play
from bot.engine.state import State
from bot.rules.drones.sheet import Drone, HouseRules


class Scuffle(State[Drone]):
    rules: HouseRules

    def is_in(self, drone: Drone) -> bool:
        return not drone.gone and not drone.fallen(self.rules)

    def standing(self) -> list[Drone]:
        return [drone for drone in self.fighters.values() if self.is_in(drone)]

    def enemies(self, drone: Drone) -> list[Drone]:
        return [other for other in self.standing() if other.side != drone.side]


DronesPlay = Play[Scuffle]
