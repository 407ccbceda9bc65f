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

    def is_in(self, fighter: Character) -> bool:
        """Whether they can still fight. It is spelt out for speed, since odds ask this more than anything else."""
        now = fighter.condition
        out = now.unconscious or fighter.fled or now.dead or now.max_op_end <= 0
        return not (out or (fighter.statuses and fighter.fate))

    def start_of(self, side: str) -> int:
        return 0 if side == self.first_side else self.opening

    def forward(self, side: str) -> int:
        """The way that a side faces along the line, as the fight opens."""
        return 1 if side == self.first_side else -1


def distance(one: Character, other: Character) -> int:
    return abs(one.position - other.position)


WhoPlay = Play[Skirmish]
