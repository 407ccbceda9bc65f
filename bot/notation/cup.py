"""The source of chance, with a bound on the work that one command can ask of it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.engine import limits
from bot.engine.dice import Dice, Roll
from bot.engine.refusal import Refusal

if TYPE_CHECKING:
    from bot.notation.pools import Pool

EXAMPLE = "Try 2d6+3, or 4d6kh3 for strength."
MOST_LOOKS = 50 * limits.ROLL_DICE


@dataclass
class Cup:
    dice: Dice
    why: str
    by: int = 0  # the fighter who rolls
    thrown: int = 0
    looks: int = 0

    def throw(self, count: int, sides: int) -> Roll:
        self.thrown += count
        if self.thrown > limits.ROLL_DICE:
            raise Refusal(f"That rolls more than {limits.ROLL_DICE:,} dice, or explodes for ever. {EXAMPLE}")
        return self.dice.roll(count, sides, self.why, self.by)

    def look(self, count: int) -> None:
        """Count the dice that a rule has looked through."""
        self.looks += count
        if self.looks > MOST_LOOKS:
            raise Refusal(f"That takes the dice and sifts them too often, or explodes for ever. {EXAMPLE}")

    def given_total(self, pool: "Pool") -> int | None:
        """A number that stands for the whole pool, which is then not rolled."""
        return None
