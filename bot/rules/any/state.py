"""A fight of any game. Field names are stored format."""

from dataclasses import dataclass

from bot.engine.play import Play
from bot.engine.state import State
from bot.rules.any.sheet import Character, HouseRules


@dataclass(slots=True)
class Shot:
    """A move as it bears on one target, filled in as its dice are rolled."""

    target: int
    tested: bool = False
    hit: bool | None = True  # None until the GM has said
    critical: bool = False
    total: int = 0
    dice: str = ""
    own_dice: str = ""  # without the target's figures, for a hidden fight
    extra: int | None = None  # a critical hit's second roll


@dataclass(slots=True)
class Attack:
    """A move that is being used. It may have to wait: for the GM's Hit or Miss, or because there is much to roll."""

    by: int
    move: str  # its text, since the sheet may change meanwhile
    adjust: str
    shots: list[Shot]  # those that have yet to take effect
    several: bool = False
    amount: int | None = None  # of damage or healing, rolled once for all
    dice: str = ""

    def undecided(self) -> Shot | None:
        return next((shot for shot in self.shots if shot.hit is None), None)


def place(character: Character) -> tuple[bool, int, bool]:
    """Sorts the highest initiative first, and then players. Those who have not rolled are last."""
    is_npc = not (character.character or character.understudy)
    return character.initiative is None, -(character.initiative or 0), is_npc


class Battle(State[Character]):
    rules: HouseRules
    attack: Attack | None = None  # while it waits

    def order(self) -> list[Character]:
        """By initiative, and where all else is equal in joining order."""
        return sorted(self.fighters.values(), key=place)

    def patients(self, healer: Character) -> list[Character]:
        return [ally for ally in self.allies(healer) if ally.harm]


AnyPlay = Play[Battle]
