"""The step loop: run the agenda until a step needs an answer from a person."""

from collections.abc import Iterable
from typing import Any, Generic, Protocol

from bot.engine import conditions, limits, plans, reserves, story
from bot.engine.dice import Check, Dice, Roll, Term, check
from bot.engine.lines import Line, Veil
from bot.engine.markup import bold, counted, heading, listed, small
from bot.engine.pieces import COVER, HIDDEN, STUNNED, Piece
from bot.engine.prompts import Prompt
from bot.engine.refusal import Refusal, Runaway
from bot.engine.ruleset import Question, Ruleset, S
from bot.engine.state import Answer, Fighter, Outcome, ReadyMade, Step

END_TURN = "end of turn"  # the engine's own step, after all that an action has set off
BREATHER = "breather"  # and one that a long round may list: there it waits for the GM, if much has been rolled unasked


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
        self.harm = {fighter.id: fighter.harm for fighter in state.fighters.values()}

    def say(self, *lines: story.Told) -> None:
        self.events += lines

    def check(
        self,
        who: Fighter,
        count: int,
        sides: int,
        why: str,
        terms: Iterable[Term] = (),
        at: Piece | None = None,
        *,
        area: bool = False,
    ) -> Check:
        """A skill roll, with the GM's modifiers and every condition applied. With `at`, it is an attack."""
        if at:
            who.lapse(HIDDEN)
        return check(self.roll(count, sides, why, who.id), self.state.terms(who, terms, at, area=area))

    def complication(self, fighter: Fighter) -> None:
        """Something for the GM to narrate, which some tables wait for."""
        if self.state.setup.rulings == "always":
            self.state.rulings.append(fighter.id)

    def rehearsal(self) -> "Play[S]":
        """A copy, for finding out whether a change would be refused."""
        return Play(self.ruleset, self.state.model_copy(deep=True), Dice(), self.authority)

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
            self.emit(small(f"Autopilot plays {listed(names)}. To take a part over, press Join."))
        state.setup.cast = []

    def run(self) -> None:
        state, rules = self.state, self.ruleset
        self.dice.allowance = limits.ROLLS
        noticed = -1
        for _ in range(limits.STEPS):
            if noticed != (news := len(self.events) + len(self.dice.rolls)):  # most steps only keep the order
                noticed = news
                self.notice_wounds()
            if not state.outcome and (outcome := rules.outcome(state)):
                self.end(outcome)
            if state.outcome or state.rulings or not self.take_step():
                self.notice_wounds()
                return
        raise Runaway(f"a round of the {rules.name} rules never ends: its next step is {state.agenda[:1]}")

    def take_step(self) -> bool:
        """Whether it could be taken without anyone's help."""
        state = self.state
        if not state.agenda:
            for fighter in [each for each in state.fighters.values() if each.acted]:  # where all go at once
                conditions.end_turn(self, fighter)
            if not state.pressed:  # or NPCs alone would play on without end
                return False
            self.new_round()
        elif question := self.ruleset.questions.get(state.agenda[0].name):
            return self.resolve(question, state.agenda[0])
        elif state.agenda[0].name == BREATHER:
            if limits.ROLLS - self.dice.allowance >= limits.ROLLS_AT_A_STRETCH:
                return False
            del state.agenda[0]
        elif (step := state.agenda.pop(0)).name != END_TURN:
            self.ruleset.steps[step.name](self, step)
        elif step.who in state.fighters:
            conditions.end_turn(self, state.fighters[step.who])
        return True

    def notice_wounds(self) -> None:
        """A wound restarts the wait to heal, and ends cover."""
        for key, fighter in self.state.fighters.items():
            if fighter.wounded and not fighter.statuses:  # nothing is left to notice
                self.harm.pop(key, None)
                continue
            harm = fighter.harm
            if harm > self.harm.get(key, harm):
                fighter.wounded = True
                fighter.lapse(COVER)
            self.harm[key] = harm

    def end(self, outcome: Outcome) -> None:
        state = self.state
        state.outcome, state.rulings, state.plans = outcome, [], {}
        for piece in state.pieces():
            if piece.statuses and not piece.fate:
                piece.statuses = ()

    def take_up(self, sequel: str) -> None:
        """Plays on from an ending, with a new round. No condition comes back."""
        state = self.state
        self.ruleset.take_up(self, sequel)
        state.outcome, state.agenda, state.pressed, self.harm = None, [], True, {}
        for piece in state.pieces():
            piece.statuses = ()

    def new_round(self) -> None:
        state = self.state
        if conditions.slip_away(self) and self.ruleset.outcome(state):
            return
        self.emit(heading(f"Round {state.round + 1}"))
        reserves.call_reserves(self, state.round + 1)
        state.round, state.pressed, state.answers = state.round + 1, False, {}
        state.agenda = list(self.ruleset.round)
        for fighter in state.fighters.values():
            if fighter.modifiers:
                fighter.modifiers = tuple(m for m in fighter.modifiers if m.last_round >= state.round or m.turns)

    def resolve(self, question: Question[S, Any], step: Step) -> bool:
        state = self.state
        asked = question.who(state, step)
        if state.plans:
            for fighter in asked:
                if not fighter.has(STUNNED):
                    plans.bring_forward(self, question, step, fighter)
        if any(self.awaits(question, step, fighter) for fighter in asked):
            return False
        del state.agenda[0]
        later = len(state.agenda)
        answers = [(fighter, self.answer_of(question, step, fighter)) for fighter in asked]
        if state.answers:  # some may be from those who have dropped out since
            state.answers = {key: each for key, each in state.answers.items() if not key.startswith(f"{step.name}:")}
        if answers:
            self.choices += answers
            question.resolve(self, answers)
            state.rulings.extend(fighter.id for fighter, answer in answers if answer.waits)
        if question.turn and (actor := state.fighters.get(step.who)):
            queued = state.agenda[: len(state.agenda) - later]
            if not queued:
                conditions.end_turn(self, actor)
            elif step not in queued:
                state.agenda.insert(len(queued), Step(END_TURN, actor.id))
            elif answers and answers[0][1].planned:
                plans.follow_up(self, question, step, *answers[0])
        return True

    def answer_of(self, question: Question[S, Any], step: Step, fighter: Fighter) -> Answer:
        if question.turn:
            fighter.acted = True
        if fighter.has(STUNNED):
            if question.turn:
                self.emit(f"💫 {bold(fighter.name)} is stunned, and loses the turn.")
            return Answer(question.skip, by="skip")
        answer = self.state.answers.pop(plans.key(step.name, fighter), None) or question.autopilot(self.state, fighter)
        if answer.by == "gm" and fighter.character:
            self.emit(small(f"The GM answers for {fighter.name}."))
        return answer

    def awaits(self, question: Question[S, Any], step: Step, fighter: Fighter) -> bool:
        if fighter.autopilot or fighter.away or fighter.has(STUNNED):
            return False
        if plans.key(step.name, fighter) in self.state.answers:
            return False
        if fighter.character or fighter.autopilot is False:
            return True
        return question.gm_decides or not self.state.setup.autopilot

    @property
    def question(self) -> Question[S, Any] | None:
        state = self.state
        live = state.begun and state.agenda and not state.outcome and not state.rulings
        return self.ruleset.questions.get(state.agenda[0].name) if live else None

    def prompts(self) -> list[Prompt]:
        if not (question := self.question):
            return []
        state, step, prompts = self.state, self.state.agenda[0], []
        for fighter in question.who(state, step):
            if self.awaits(question, step, fighter):
                prompts.append(prompt := self.prompt(question, state, fighter))
                prompt.key = f"{state.round}:{step.name}:{fighter.id}"
        return prompts

    def prompt(self, question: Question[S, Any], state: S, fighter: Fighter) -> Prompt:
        prompt = question.prompt(state, fighter)
        prompt.fighter, prompt.secret = fighter, question.secret
        if prompt.targets and (veil := Veil(state)).is_hiding:
            prompt.likeliest = prompt.likeliest_by_looks(veil.looks(self.ruleset.board(state)))
        return prompt

    def answer(self, prompt: Prompt, answer: Answer) -> None:
        assert prompt.fighter
        prompt.option(answer.option, answer.target)
        self.state.answers[plans.key(self.state.agenda[0].name, prompt.fighter)] = answer
        self.state.pressed = True

    def lines(self) -> list[str | Line]:
        if self.ruleset.narrate:
            lines = story.joined(self.ruleset.narrate(self.state, self.events))
        else:
            lines = story.joined(e if isinstance(e, story.Told) else self.ruleset.tell(e) for e in self.events)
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
