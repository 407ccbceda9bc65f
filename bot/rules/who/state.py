"""Who stands where on the line."""

from bot.engine.play import Play
from bot.engine.state import State
from bot.rules.who.sheet import Character, HouseRules


class Skirmish(State[Character]):
    rules: HouseRules
    opening: int = 0  # the range at which the sides start
    first_side: str = ""
    order: list[int] = []
    up: int = 0

    def is_in(self, character: Character) -> bool:
        """Neither fled nor fallen. Spelt out, since odds ask this more than anything else."""
        now = character.condition
        return not (now.unconscious or character.fled or now.dead or now.max_op_end <= 0)

    def standing(self) -> list[Character]:
        return [each for each in self.fighters.values() if self.is_in(each)]

    def enemies(self, character: Character) -> list[Character]:
        return [each for each in self.fighters.values() if each.side != character.side and self.is_in(each)]


def distance(one: Character, other: Character) -> int:
    return abs(one.position - other.position)


WhoPlay = Play[Skirmish]
