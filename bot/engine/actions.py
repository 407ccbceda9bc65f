"""The commonest round, ready made: initiative, then one action each. A game with another lists its own steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal

from bot.engine.dice import Check
from bot.engine.lines import Line, Working
from bot.engine.markup import bold
from bot.engine.prompts import OTHER, Option, Prompt, Target, on_ally
from bot.engine.skills import SkillRoll
from bot.engine.state import Answer, F, State, Step

if TYPE_CHECKING:
    from bot.engine.play import Play

PASS = "pass"


@dataclass(frozen=True)
class Action(Generic[F]):
    """Something that can be done with a turn. Each function is given the one who acts, and then their target."""

    key: str  # stored format: it is in the button's id
    label: str
    do: Callable[["Play[Any]", F, F], None]
    on: Literal["enemy", "ally", "self"] = "enemy"
    chance: Callable[[State[F], F, F], float | None] = lambda *_: None
    usable: Callable[[F, F], bool] = lambda *_: True
    damage: Callable[[F], float | None] = lambda _: None  # the mean on a hit, for the button

    def __post_init__(self) -> None:
        if self.on not in ("enemy", "ally", "self"):
            raise ValueError(f"{self.key} must be on an enemy, an ally or self, not {self.on!r}")
        if "@" in self.key or self.key in (OTHER, PASS):
            raise ValueError(f"{self.key!r} cannot be an action's key")

    def targets(self, state: State[F], fighter: F) -> list[F]:
        """Those on whom it can be used now."""
        if self.on == "self":
            people = [fighter]
        elif self.on == "ally":
            people = state.allies(fighter)
        else:
            people = state.targets(fighter)
        return [each for each in people if self.usable(fighter, each)]

    def options(self, state: State[F], fighter: F) -> list[Option]:
        """Its buttons: one for each ally, or one for all enemies, or none if it can be used on no one."""
        people = self.targets(state, fighter)
        if not people:
            return []
        if self.on == "ally":
            return [on_ally(self.key, self.label, ally, self.chance(state, fighter, ally)) for ally in people]
        if self.on == "self":
            return [Option(self.key, self.label, self.chance(state, fighter, fighter), on=fighter.id)]
        aims = {each.id: self.chance(state, fighter, each) for each in people}
        return [Option(self.key, self.label, aims=aims, tells=True, main=True, damage=self.damage(fighter))]


@dataclass(frozen=True)
class Turns(Generic[F]):
    """The steps and the question of a round in which each takes one action."""

    initiative: Callable[["Play[Any]", F], Check] | None
    actions: Sequence[Action[F]]
    skill_roll: SkillRoll[F] | None

    def order(self, play: "Play[Any]", _: Step) -> None:
        """Roll initiative and list the turns, highest first. Ties, or all with no initiative, go in joining order."""
        people: list[F] = play.state.standing()
        if self.initiative:
            rolled = {each.id: self.initiative(play, each) for each in people}
            people.sort(key=lambda each: -rolled[each.id].total)
            for each in people:
                lead = f"Initiative: {each.name}" if each is people[0] else each.name
                play.emit(Working(f"{lead} {rolled[each.id]}", (each,), lead))
        play.next(*[Step("turn", each.id) for each in people])

    def who(self, state: State[F], step: Step) -> list[F]:
        return [each for each in state.standing() if each.id == step.who]

    def prompt(self, state: State[F], fighter: F) -> Prompt:
        options = [option for action in self.actions for option in action.options(state, fighter)]
        chance = None
        if roll := self.skill_roll:
            chance = roll.chance(fighter, roll.other_terms(state, fighter, ""))
        options += [Option(OTHER, "Other", chance), Option(PASS, "Pass")]
        targets = [Target(each, Line("")) for each in state.targets(fighter)]
        return Prompt(fighter.name, "your turn", options, targets, self.autopilot(state, fighter).target)

    def autopilot(self, state: State[F], fighter: F) -> Answer:
        """The first action that can be used on an enemy, at whoever is most hurt."""
        for action in self.actions:
            if action.on == "enemy" and (people := action.targets(state, fighter)):
                return Answer(action.key, max(people, key=lambda each: each.harm).id)
        return Answer(PASS)

    def resolve(self, play: "Play[Any]", answers: list[tuple[F, Answer]]) -> None:
        ((fighter, answer),) = answers
        if answer.option == OTHER:
            self.improvise(play, fighter, answer)
        elif answer.option != PASS:
            action = next(each for each in self.actions if each.key == answer.option.partition("@")[0])
            action.do(play, fighter, play.state.fighters[answer.target])
        elif answer.by != "skip" and fighter.character:  # an NPC's pass is no news
            play.emit(f"{bold(fighter.name)} passes.")

    def improvise(self, play: "Play[Any]", fighter: F, answer: Answer) -> None:
        """Carry out Other, with a skill roll if the game has one."""
        deed = f"“{answer.words}”" if answer.words else "something else"
        tries = f"{bold(fighter.name)} tries {deed}"
        if not (roll := self.skill_roll):
            play.emit(f"{tries} ({answer.skill})." if answer.skill else f"{tries}.")
            return
        verdict = roll.attempt(play, fighter, roll.other_terms(play.state, fighter, answer.skill), "other action")
        play.say(f"{tries}, and {'succeeds' if verdict.passed else 'fails'}.", *verdict.dice)
