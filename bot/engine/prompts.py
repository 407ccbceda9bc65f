"""Prompts are plain data, worked out from the state whenever they are needed."""

from dataclasses import dataclass, field

from bot.engine.lines import Line
from bot.engine.refusal import Refusal
from bot.engine.state import Answer, Fighter, Piece

OTHER = "other"  # the option that /fight act answers


@dataclass(slots=True)
class Option:
    key: str  # stored format: it is in the button's id
    label: str
    chance: float | None = None
    aims: dict[int, float | None] | None = None  # the targets that it can be used on, with its chance against each
    tells: bool = False  # its chance gives the target's figures away
    main: bool = False
    on: int = 0  # the one that it is for, whatever the target menu shows
    damage: float | None = None  # the mean on a hit, before armour. Options that have it are shown best first
    chance_of: str = ""  # where the chance is not to hit: "to get away"
    gain: str = ""  # what it is worth, where that is not plain damage: "+1 dmg", "heals 4"
    several: bool = False  # whoever presses it ticks any number of its `aims`, which become the answer's `targets`

    def reaches(self, target: int) -> bool:
        return self.aims is None or target in self.aims

    def chance_against(self, target: int) -> float | None:
        return self.chance if self.aims is None else self.aims[target]


def on_ally(key: str, label: str, ally: Piece, chance: float | None = None) -> Option:
    """One tap for each ally. The answer's option is `key@id`, and its target is the ally."""
    return Option(f"{key}@{ally.id}", f"{label}: {ally.name}", chance, on=ally.id)


@dataclass(slots=True)
class Target:
    piece: Piece
    note: Line


@dataclass(slots=True)
class Prompt:
    name: str
    question: str | Line
    options: list[Option]
    targets: list[Target] = field(default_factory=list)
    likeliest: int = 0
    hint: str = ""
    key: str = ""
    fighter: Fighter | None = None  # None when it is the GM's
    secret: bool = False

    def aim(self, chosen: int) -> int:
        return chosen if any(target.piece.id == chosen for target in self.targets) else self.likeliest

    def likeliest_by_looks(self, looks: dict[int, float]) -> int:
        """The rules' own pick would tell players which hidden figure is the lowest."""

        def offer(target: int) -> list[object]:
            return [each.reaches(target) and (each.tells or [each.chance_against(target)]) for each in self.options]

        alike = [target.piece.id for target in self.targets if offer(target.piece.id) == offer(self.likeliest)]
        return min(alike, key=lambda target: looks.get(target, 1), default=self.likeliest)

    def option(self, key: str, target: int) -> Option:
        option = next((option for option in self.options if option.key == key), None)
        if not option:
            raise Refusal(f"{self.name} cannot do that now. Use the newest buttons: /fight status posts them again.")
        if not option.reaches(target):
            raise Refusal(f"{option.label} is out of reach of that target. Close in, or choose another target.")
        return option

    def choose(self, key: str, aimed: int) -> Answer:
        """What that button means, with the menu on that target. One that is gone gives way to the likeliest."""
        target = self.aim(aimed)
        option = self.option(key, target)
        return Answer(key, option.on if option.aims is None else target)
