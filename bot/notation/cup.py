"""The source of chance, with a bound on the work that one command can ask of it."""

from dataclasses import dataclass

from bot.engine import limits
from bot.engine.dice import Dice, Roll
from bot.engine.refusal import Refusal

EXAMPLE = "Try 2d6+3, or 4d6kh3 for strength."
MOST_LOOKS = 50 * limits.ROLL_DICE


@dataclass
class Cup:
    dice: Dice
    why: str
    thrown: int = 0
    looks: int = 0

    def throw(self, count: int, sides: int) -> Roll:
        self.thrown += count
        if self.thrown > limits.ROLL_DICE:
            raise Refusal(f"That rolls more than {limits.ROLL_DICE:,} dice, or explodes for ever. {EXAMPLE}")
        return self.dice.roll(count, sides, self.why)

    def look(self, count: int) -> None:
        self.looks += count
        if self.looks > MOST_LOOKS:
            raise Refusal(f"That takes the dice and sifts them too often, or explodes for ever. {EXAMPLE}")
