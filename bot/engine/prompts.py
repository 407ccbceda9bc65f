"""Prompts are plain data, worked out from the state whenever they are needed."""

from collections.abc import Collection
from dataclasses import dataclass, field

from bot.engine.lines import Line
from bot.engine.refusal import Refusal
from bot.engine.state import Answer, Fighter, Piece

OTHER = "other"  # the option that /fight act answers


@dataclass(slots=True)
class Option:
    """One button of a prompt."""

    key: str  # stored format: it is in the button's id
    label: str
    chance: float | None = None
    aims: dict[int, float | None] | None = None  # the targets that it can be used on, with its chance against each
    tells: bool = False  # its chance gives the target's figures away
    main: bool = False  # it is drawn in colour
    on: int = 0  # the one that it is for, whatever the target menu shows
    damage: float | None = None  # the mean on a hit, before armour. Options that have it are shown best first
    chance_of: str = ""  # where the chance is not to hit: "to get away"
    gain: str = ""  # what it is worth, where that is not plain damage: "+1 dmg", "heals 4"
    several: bool = False  # whoever presses it ticks any number of its `aims`, which become the answer's `targets`
    takes_target: bool = False  # it has no `aims`, but its answer is given the menu's target all the same

    def reaches(self, target: int) -> bool:
        """Whether it can be used with the Target menu on that piece."""
        if self.aims is None:
            return True
        return bool(self.aims) if self.several else target in self.aims

    def chance_against(self, target: int) -> float | None:
        return self.chance if self.aims is None else self.aims.get(target, self.chance if self.several else None)


def on_ally(key: str, label: str, ally: Piece, chance: float | None = None) -> Option:
    """An option for one ally. The answer's option is `key@id`, and its target is the ally."""
    return Option(f"{key}@{ally.id}", f"{label}: {ally.name}", chance, on=ally.id)


@dataclass(slots=True)
class Target:
    """One entry in a prompt's Target menu."""

    piece: Piece
    note: Line
    spared: bool = False  # an ally would be hurt too, so the menu starts on it only if the rules say so


@dataclass(slots=True)
class Prompt:
    """A choice as it is put to one person."""

    name: str
    question: str | Line
    options: list[Option]
    targets: list[Target] = field(default_factory=list)
    likeliest: int = 0  # the target on which the menu starts
    hint: str = ""
    key: str = ""
    fighter: Fighter | None = None  # None when it is the GM's
    secret: bool = False
    about: Fighter | None = None  # whom the rules are asking about, whoever answers

    def aim(self, chosen: int) -> int:
        """The target that was chosen, or the likeliest if that one is not on offer."""
        return chosen if any(target.piece.id == chosen for target in self.targets) else self.likeliest

    def likeliest_by_looks(self, looks: dict[int, float]) -> int:
        """The target that looks worst, for a hidden fight, where the rules' own pick would give a figure away."""

        def offer(target: int) -> list[object]:
            return [each.reaches(target) and (each.tells or [each.chance_against(target)]) for each in self.options]

        fair_game = [target.piece.id for target in self.targets if not target.spared]
        alike = [target for target in fair_game if offer(target) == offer(self.likeliest)]
        return min(alike, key=lambda target: looks.get(target, 1), default=self.likeliest)

    def option(self, key: str, target: int) -> Option:
        """The option with that key, or a refusal if it cannot be used on that target."""
        option = next((option for option in self.options if option.key == key), None)
        if not option:
            raise Refusal(f"{self.name} cannot do that now. Use the newest buttons: /fight status posts them again.")
        if not option.reaches(target):
            raise Refusal(f"{option.label} is out of reach of that target. Close in, or choose another target.")
        return option

    def choose(self, key: str, aimed: int, ticked: Collection[int] | None = None) -> Answer:
        """The answer that a button gives, with the menu on that target. One that is gone gives way to the likeliest.

        An option for several goes at those of `ticked` that it can reach, or with none given at all that it can.
        """
        target = self.aim(aimed)
        option = self.option(key, target)
        if option.several:
            targets = tuple(each for each in option.aims or () if ticked is None or each in ticked)
            if not targets:
                raise Refusal(f"{option.label} needs a target that is still there. Tick at least one.")
            return Answer(key, targets[0], targets=targets)
        takes_target = option.aims is not None or option.takes_target
        return Answer(key, target if takes_target else option.on)
