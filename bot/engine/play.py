"""The step loop: run the agenda until a step needs an answer from a person."""

from collections.abc import Iterable
from typing import Any, Generic, Protocol

from bot.engine import conditions, limits, plans, reserves, story
from bot.engine.dice import Check, Dice, Roll, Term, check
from bot.engine.lines import Line, Veil
from bot.engine.markup import bold, counted, heading, listed, small
from bot.engine.pieces import COVER, HIDDEN, STUNNED, Piece, Status
from bot.engine.prompts import Prompt
from bot.engine.refusal import Refusal, Runaway
from bot.engine.ruleset import Question, Ruleset, S
from bot.engine.state import Answer, Fighter, Outcome, ReadyMade, Step

# The engine's own steps
END_TURN = "end of turn"  # comes after all that an action has set off
BREATHER = "breather"  # a long round may list it: play waits there for the GM, if much has been rolled unasked


class Authority(Protocol):
    """What the person behind a change may do. Rules say what is a privilege, and the referee says who has it."""

    def is_gm(self) -> bool: ...

    def require_gm(self, to: str) -> None: ...

    def require_control(self, fighter: Fighter) -> None: ...

    def owns(self, fighter: Fighter) -> bool: ...


class Unattended:
    """The authority of a scenario or a simulation, where no one is asking and all is allowed."""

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
        self.ruleset = ruleset
        self.state = state
        self.dice = dice
        self.authority = authority or Unattended()
        self.gm_is_absent = False  # in odds, where autopilot answers even what is the GM's to answer
        self.events: list[object] = []
        self.choices: list[tuple[Fighter, Answer]] = []
        self.roll = dice.roll
        self.emit = self.events.append
        self.harm = {fighter.id: fighter.harm for fighter in state.fighters.values()}  # as last noticed
        self.told = state.told  # as it was, since telling the story counts the wordings that it uses

    def say(self, *lines: story.Told) -> None:
        """Add lines that are already in words to the story."""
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
        """Make a skill roll, with the GM's modifiers and every condition applied. With `at`, it is an attack."""
        if at:
            who.lapse(HIDDEN)
        return check(self.roll(count, sides, why, who.id), self.state.terms(who, terms, at, area=area))

    def give(self, piece: Piece, status: Status) -> bool:
        """Give a piece a condition by the rules, and say if it took. At the limit, the table is told why not."""
        if not piece.has_room_for(status):
            self.emit(small(f"{piece.name} has {limits.CONDITIONS} conditions, the limit, so is spared {status.name}."))
            return False
        piece.gain(status)
        return True

    def complication(self, fighter: Fighter) -> None:
        """Stop for the GM to narrate a mishap, at a table that waits for every ruling."""
        if self.state.setup.rulings == "always":
            self.state.rulings.append(fighter.id)

    def rehearsal(self) -> "Play[S]":
        """A copy, for finding out whether a change would be refused."""
        return Play(self.ruleset, self.state.model_copy(deep=True), Dice(), self.authority)

    def next(self, *steps: Step) -> None:
        """Put steps at the head of the agenda."""
        self.state.agenda[:0] = steps

    def ready_made(self, cast: ReadyMade) -> Fighter:
        """A new fighter with a ready-made character's name and sheet."""
        fighter: Fighter = self.ruleset.create()
        fighter.name = cast.name
        self.ruleset.edit(fighter, cast.sheet)
        return fighter

    def begin(self) -> None:
        """Close the lobby, refusing a fight that lacks two sides. `run` then plays the first round."""
        state = self.state
        if state.begun:
            raise Refusal("This fight has already begun. /fight status shows who is up.")
        self.call_understudies()
        state.begun = True
        state.pressed = True
        self.ruleset.settle(self)
        if self.ruleset.outcome(state):
            raise Refusal(
                f"A fight needs two sides that can fight. Have players join, or add foes with /{self.ruleset.name} npc."
            )

    def call_understudies(self) -> None:
        """Have autopilot play the parts that no player has filled, since a scenario is balanced for them all."""
        state = self.state
        parts = state.setup.cast
        players = sum(bool(fighter.character) for fighter in state.fighters.values())
        unfilled = max(len(parts) - players, 0)
        for part in state.free_parts(parts)[:unfilled]:
            fighter = self.ready_made(part)
            fighter.understudy = True
            fighter.autopilot = True
            try:
                self.ruleset.join(self, fighter, **part.join)
            except Refusal as refusal:  # the GM has filled the fight, or taken the seats away
                self.emit(small(f"{part.name} stays out. {refusal}"))
        if names := [fighter.name for fighter in state.fighters.values() if fighter.understudy]:
            self.emit(small(f"Autopilot plays {listed(names)}. To take a part over, press Join."))
        state.setup.cast = []

    def run(self) -> None:
        """Take steps until the fight ends, or needs a person's answer or ruling."""
        state = self.state
        rules = self.ruleset
        self.dice.allowance = limits.ROLLS
        noticed = -1
        for _ in range(limits.STEPS):
            news = len(self.events) + len(self.dice.rolls)
            if news != noticed:  # most steps only keep the order, and can have wounded no one
                noticed = news
                self.notice_wounds()
            if not state.outcome and (outcome := rules.outcome(state)):
                self.end(outcome)
            if state.outcome or state.rulings or not self.take_step():
                self.notice_wounds()
                return
        raise Runaway(f"a round of the {rules.name} rules never ends: its next step is {state.agenda[:1]}")

    def take_step(self) -> bool:
        """Take the agenda's next step, and say whether that could be done without anyone's help."""
        state = self.state
        if not state.agenda:
            return self._turn_round_over()
        step = state.agenda[0]
        if question := self.ruleset.questions.get(step.name):
            return self.resolve(question, step)
        if step.name == BREATHER and self.has_rolled_much():
            return False
        del state.agenda[0]
        if step.name == END_TURN:
            if step.who in state.fighters:
                conditions.end_turn(self, state.fighters[step.who])
        elif step.name != BREATHER:
            self.ruleset.steps[step.name](self, step)
        return True

    def has_rolled_much(self) -> bool:
        """Whether this stretch of play has been long enough that it should stop, to let other servers have a turn."""
        return limits.ROLLS - self.dice.allowance >= limits.ROLLS_AT_A_STRETCH

    def _turn_round_over(self) -> bool:
        """Close the round that is done, and open the next if a person had a hand in it. Say if one was opened."""
        for fighter in [each for each in self.state.fighters.values() if each.acted]:  # where all go at once
            conditions.end_turn(self, fighter)
        if not self.state.pressed:  # or NPCs alone would play on without end
            return False
        self.new_round()
        return True

    def notice_wounds(self) -> None:
        """Mark those who have been wounded since the last look. A wound restarts the wait to heal, and ends cover."""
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
        """End the fight, and with it all plans, rulings and conditions."""
        state = self.state
        state.outcome = outcome
        state.rulings = []
        state.plans = {}
        for piece in state.pieces():
            if piece.statuses and not piece.fate:
                piece.lose_conditions()

    def take_up(self, sequel: str) -> None:
        """Play on from an ending, with a new round. No condition comes back."""
        state = self.state
        self.ruleset.take_up(self, sequel)
        state.outcome = None
        state.agenda = []
        state.pressed = True
        self.harm = {}
        for piece in state.pieces():
            piece.lose_conditions()

    def new_round(self) -> None:
        state = self.state
        conditions.end_round(self)
        if conditions.slip_away(self) and self.ruleset.outcome(state):
            return
        self.emit(heading(f"Round {state.round + 1}"))
        reserves.call_reserves(self, state.round + 1)
        state.round += 1
        state.pressed = False
        state.answers = {}
        state.agenda = list(self.ruleset.round)

    def resolve(self, question: Question[S, Any], step: Step) -> bool:
        """Carry a question's answers out if they are all in, and say whether they were."""
        state = self.state
        asked = question.who(state, step)
        if state.plans:
            for fighter in asked:
                if not fighter.has(STUNNED):
                    plans.bring_forward(self, question, step, fighter)
        if any(self.awaits(question, step, fighter) for fighter in asked):
            return False
        del state.agenda[0]
        later_steps = len(state.agenda)
        answers = [(fighter, self.answer_of(question, step, fighter)) for fighter in asked]
        if state.answers:  # some may be from those who have dropped out since
            state.answers = {key: each for key, each in state.answers.items() if not key.startswith(f"{step.name}:")}
        if answers:
            self.choices += answers
            question.resolve(self, answers)
            state.rulings.extend(fighter.id for fighter, answer in answers if answer.waits)
        if question.turn and step.who in state.fighters:
            set_off = state.agenda[: len(state.agenda) - later_steps]
            self._carry_turn_on(question, step, answers, set_off)
        return True

    def _carry_turn_on(
        self, question: Question[S, Any], step: Step, answers: list[tuple[Fighter, Answer]], set_off: list[Step]
    ) -> None:
        """End a turn now, or after the steps that its action has set off, unless those ask the same question again."""
        if not set_off:
            conditions.end_turn(self, self.state.fighters[step.who])
        elif step not in set_off:
            self.state.agenda.insert(len(set_off), Step(END_TURN, step.who))
        elif answers:
            fighter, answer = answers[0]
            if answer.planned:
                plans.follow_up(self, question, step, fighter, answer)

    def answer_of(self, question: Question[S, Any], step: Step, fighter: Fighter) -> Answer:
        """Take the answer that was given for a fighter, or else autopilot's. The stunned do nothing."""
        if question.turn:
            conditions.begin_turn(self, fighter)
        if fighter.has(STUNNED) and not question.for_gm:
            if question.turn:
                self.emit(f"💫 {bold(fighter.name)} is stunned, and loses the turn.")
            return Answer(question.skip, by="skip")
        given = self.state.answers.pop(plans.key(step.name, fighter), None)
        answer = given or question.autopilot(self.state, fighter)
        if answer.by == "gm" and fighter.character and not question.for_gm:
            self.emit(small(f"The GM answers for {fighter.name}."))
        return answer

    def awaits(self, question: Question[S, Any], step: Step, fighter: Fighter) -> bool:
        """Whether play must wait for a person to answer for this fighter."""
        if question.for_gm:
            return not self.gm_is_absent and plans.key(step.name, fighter) not in self.state.answers
        if fighter.autopilot or fighter.away or fighter.has(STUNNED):
            return False
        if plans.key(step.name, fighter) in self.state.answers:
            return False
        if fighter.character or fighter.autopilot is False:
            return True
        return question.gm_decides or not self.state.setup.autopilot

    @property
    def question(self) -> Question[S, Any] | None:
        """The question at which play is waiting, if it is."""
        state = self.state
        if not (state.begun and state.agenda) or state.outcome or state.rulings:
            return None
        return self.ruleset.questions.get(state.agenda[0].name)

    def prompts(self) -> list[Prompt]:
        """What each person who is waited for is being asked."""
        if not (question := self.question):
            return []
        state = self.state
        step = state.agenda[0]
        prompts = []
        for fighter in question.who(state, step):
            if self.awaits(question, step, fighter):
                prompt = self.prompt(question, state, fighter)
                prompt.key = f"{state.round}:{step.name}:{fighter.id}"
                prompts.append(prompt)
        return prompts

    def prompt(self, question: Question[S, Any], state: S, fighter: Fighter) -> Prompt:
        """A question as it would be put about that fighter, in this fight or a copy of it."""
        prompt = question.prompt(state, fighter)
        prompt.about = fighter
        prompt.fighter = None if question.for_gm else fighter
        prompt.secret = question.secret
        if prompt.targets and (veil := Veil(state)).is_hiding:
            prompt.likeliest = prompt.likeliest_by_looks(veil.looks(self.ruleset.board(state)))
        return prompt

    def answer(self, prompt: Prompt, answer: Answer) -> None:
        """Record a person's answer, refusing one that the prompt does not offer. `run` carries it out."""
        fighter = prompt.fighter or prompt.about
        assert fighter
        prompt.option(answer.option, answer.target)
        self.state.answers[plans.key(self.state.agenda[0].name, fighter)] = answer
        self.state.pressed = True

    def lines(self) -> list[str | Line]:
        """The story of this change."""
        self.state.told = self.told
        if self.ruleset.narrate:
            told = self.ruleset.narrate(self.state, self.events)
        else:
            told = (event if isinstance(event, story.Told) else self.ruleset.tell(event) for event in self.events)
        lines = story.joined(told)
        if self.dice.dropped:
            lines.append(self.dropped_dice(*self.dice.dropped))
        return lines

    def dropped_dice(self, roll: Roll, lost: int) -> Line:
        """Warn that entered dice did not fit a roll. A hidden NPC's dice would give its figures away."""

        def warning(dice: str) -> str:
            return (
                f"⚠️ {bold('Entered dice dropped.')} The next was not a number that {dice}, "
                f"so the last {counted(lost, 'result')} went unused and the bot rolled."
            )

        roller = tuple(piece for piece in self.state.pieces() if piece.id == roll.by)
        return Line(warning(f"{roll.count}d{roll.sides} can show ({roll.why})"), roller, warning("its dice can show"))
