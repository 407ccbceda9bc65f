"""The step loop: run the agenda until a step needs an answer from a person."""

from typing import Any, Generic, Protocol

from bot.engine.dice import Dice, Roll
from bot.engine.lines import Line, Veil
from bot.engine.markup import bold, counted, heading, listed, small
from bot.engine.prompts import Prompt
from bot.engine.refusal import Refusal
from bot.engine.ruleset import Question, Ruleset, S
from bot.engine.state import Answer, Fighter, ReadyMade, Step


class Authority(Protocol):
    """Rules say what is a privilege. The referee says who has it."""

    def is_gm(self) -> bool: ...

    def require_gm(self, to: str) -> None: ...

    def require_control(self, fighter: Fighter) -> None: ...

    def owns(self, fighter: Fighter) -> bool: ...


class Unattended:
    """For scenarios and simulations, where no one is asking."""

    def is_gm(self) -> bool:
        return True

    def require_gm(self, to: str) -> None:
        pass

    def require_control(self, fighter: Fighter) -> None:
        pass

    def owns(self, fighter: Fighter) -> bool:
        return False


class Play(Generic[S]):
    """One change to a private copy of a fight, and the events that it gave rise to."""

    def __init__(self, ruleset: Ruleset[S, Any], state: S, dice: Dice, authority: Authority | None = None) -> None:
        self.ruleset, self.state, self.dice = ruleset, state, dice
        self.authority = authority or Unattended()
        self.events: list[object] = []
        self.choices: list[tuple[Fighter, Answer]] = []
        self.roll, self.emit = dice.roll, self.events.append

    def next(self, *steps: Step) -> None:
        self.state.agenda[:0] = steps

    def ready_made(self, cast: ReadyMade) -> Fighter:
        fighter: Fighter = self.ruleset.create()
        fighter.name = cast.name
        self.ruleset.edit(fighter, cast.sheet)
        return fighter

    def begin(self) -> None:
        state = self.state
        if state.begun:
            raise Refusal("This fight has already begun. /fight status shows who is up.")
        self.call_understudies()
        state.begun = state.pressed = True
        self.ruleset.settle(self)
        if self.ruleset.outcome(state):
            raise Refusal(
                f"A fight needs two sides that can fight. Have players join, or add foes with /{self.ruleset.name} npc."
            )

    def call_understudies(self) -> None:
        """A scenario is balanced for its whole cast, so parts that no player fills are played on autopilot."""
        state, cast = self.state, self.state.setup.cast
        wanted = len(cast) - sum(bool(fighter.character) for fighter in state.fighters.values())
        for part in state.free_parts(cast)[: max(wanted, 0)]:
            fighter = self.ready_made(part)
            fighter.understudy = fighter.autopilot = True
            try:
                self.ruleset.join(self, fighter, **part.join)
            except Refusal as refusal:  # the GM has filled the fight, or taken the seats away
                self.emit(small(f"{part.name} stays out. {refusal}"))
        if names := [fighter.name for fighter in state.fighters.values() if fighter.understudy]:
            self.emit(small(f"Autopilot plays {listed(names)}. To take a part over, use /fight status and press Join."))
        state.setup.cast = []

    def run(self) -> None:
        state, rules = self.state, self.ruleset
        while not state.outcome:
            if outcome := rules.outcome(state):
                state.outcome = outcome
            elif not state.agenda:
                if not state.pressed:  # or NPCs alone would play on without end
                    return
                self.new_round()
            elif question := rules.questions.get(state.agenda[0].name):
                if not self.resolve(question, state.agenda[0]):
                    return
            else:
                step = state.agenda.pop(0)
                rules.steps[step.name](self, step)

    def new_round(self) -> None:
        state = self.state
        state.round, state.pressed, state.answers = state.round + 1, False, {}
        state.agenda = list(self.ruleset.round)
        for fighter in state.fighters.values():
            if fighter.modifiers:
                fighter.modifiers = tuple(each for each in fighter.modifiers if each.last_round >= state.round)
        self.emit(heading(f"Round {state.round}"))

    def resolve(self, question: Question[S, Any], step: Step) -> bool:
        state = self.state
        asked = question.who(state, step)
        for fighter in asked:
            if self.awaits(question, step, fighter):
                return False
        del state.agenda[0]
        answers = []
        for fighter in asked:
            answer = state.answers.pop(f"{step.name}:{fighter.id}", None) or question.autopilot(state, fighter)
            if answer.by == "gm" and fighter.character:
                self.emit(small(f"The GM answers for {fighter.name}."))
            answers.append((fighter, answer))
        if state.answers:  # some may be from those who have dropped out since
            state.answers = {key: each for key, each in state.answers.items() if not key.startswith(f"{step.name}:")}
        if answers:
            self.choices += answers
            question.resolve(self, answers)
        return True

    def awaits(self, question: Question[S, Any], step: Step, fighter: Fighter) -> bool:
        if fighter.autopilot or fighter.away or f"{step.name}:{fighter.id}" in self.state.answers:
            return False
        if fighter.character or fighter.autopilot is False:
            return True
        return question.gm_decides or not self.state.setup.autopilot

    @property
    def question(self) -> Question[S, Any] | None:
        state = self.state
        live = state.begun and state.agenda and not state.outcome
        return self.ruleset.questions.get(state.agenda[0].name) if live else None

    def prompts(self) -> list[Prompt]:
        if not (question := self.question):
            return []
        state, step, prompts = self.state, self.state.agenda[0], []
        for fighter in question.who(state, step):
            if self.awaits(question, step, fighter):
                prompt = question.prompt(state, fighter)
                prompt.key = f"{state.round}:{step.name}:{fighter.id}"
                prompt.fighter, prompt.secret = fighter, question.secret
                if prompt.targets and (veil := Veil(state)).over:
                    prompt.likeliest = prompt.likeliest_by_looks(veil.looks(self.ruleset.board(state)))
                prompts.append(prompt)
        return prompts

    def answer(self, prompt: Prompt, answer: Answer) -> None:
        assert prompt.fighter
        prompt.option(answer.option, answer.target)
        self.state.answers[f"{self.state.agenda[0].name}:{prompt.fighter.id}"] = answer
        self.state.pressed = True

    def lines(self) -> list[str | Line]:
        lines = [event if isinstance(event, str | Line) else self.ruleset.tell(event) for event in self.events]
        return [*lines, self.dropped_dice(*self.dice.dropped)] if self.dice.dropped else lines

    def dropped_dice(self, roll: Roll, lost: int) -> Line:
        """Which dice an NPC rolled, and why, can give its figures away."""

        def warning(dice: str) -> str:
            return (
                f"⚠️ {bold('Entered dice dropped.')} The next was not a number that {dice}, "
                f"so the last {counted(lost, 'result')} went unused and the bot rolled."
            )

        roller = tuple(piece for piece in self.state.pieces() if piece.id == roll.by)
        return Line(warning(f"{roll.count}d{roll.sides} can show ({roll.why})"), roller, warning("its dice can show"))
