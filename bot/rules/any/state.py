"""A fight of any game. Field names are stored format."""

from dataclasses import dataclass

from bot.engine.play import Play
from bot.engine.state import State
from bot.rules.any.sheet import Character, HouseRules


@dataclass(slots=True)
class Shot:
    """A move's test against one target."""

    target: int
    hit: bool | None = True  # None until the GM has said
    critical: bool = False
    total: int = 0
    dice: str = ""
    own_dice: str = ""  # without the target's figures, for a hidden fight


@dataclass(slots=True)
class Attack:
    by: int
    move: str  # its text, since the sheet may change while the GM thinks
    shots: list[Shot]


class Battle(State[Character]):
    rules: HouseRules
    waiting: Attack | None = None  # for the GM's Hit or Miss

    def order(self) -> list[Character]:
        """The highest initiative first, then players, then joining order. Those who have not rolled are last."""

        def place(character: Character) -> tuple[bool, int, bool]:
            is_npc = not (character.character or character.understudy)
            return character.initiative is None, -(character.initiative or 0), is_npc

        return sorted(self.fighters.values(), key=place)

    def patients(self, healer: Character) -> list[Character]:
        return [ally for ally in self.allies(healer) if ally.harm]


AnyPlay = Play[Battle]
