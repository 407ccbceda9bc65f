"""Planning ahead: a choice made in private, and played when its turn comes."""

from itertools import takewhile
from typing import TYPE_CHECKING, Any

from bot.engine.pieces import Fighter
from bot.engine.prompts import Prompt
from bot.engine.refusal import Refusal
from bot.engine.ruleset import Question
from bot.engine.state import Answer, Step

if TYPE_CHECKING:
    from bot.engine.play import Play


def key(question: str, fighter: Fighter) -> str:
    """Where a fighter's plan or answer for that question is stored."""
    return f"{question}:{fighter.id}"


def plannable(play: "Play[Any]", fighter: Fighter) -> dict[str, Prompt]:
    """What they would be asked next as things stand, by question. One that they are being asked now is left out."""
    state = play.state
    if not state.begun or state.outcome:
        return {}
    asked_now = any(prompt.fighter is fighter for prompt in play.prompts())
    found = {}
    for name, question in play.ruleset.questions.items():
        if question.for_gm or (asked_now and question is play.question):
            continue
        future = state.model_copy(deep=True)
        future.round = max(future.round, fighter.from_round)
        double = future.fighters[fighter.id]
        question.foresee(future, double)
        if any(each is double for each in question.who(future, Step(name, fighter.id))):
            prompt = play.prompt(question, future, double)
            prompt.key = key(name, fighter)
            prompt.secret = True
            found[name] = prompt
    return found


def upcoming(play: "Play[Any]") -> list[Fighter]:
    """Those with a turn now, or before the next step that is everyone's."""
    state = play.state
    ids = dict.fromkeys(step.who for step in takewhile(lambda step: step.who, state.agenda))
    return [state.fighters[each] for each in ids if each in state.fighters]


def bring_forward(play: "Play[Any]", question: Question[Any, Any], step: Step, fighter: Fighter) -> None:
    """Use up the plan that they have for this question, unless they have answered it already."""
    state = play.state
    slot = key(step.name, fighter)
    if slot in state.plans and slot not in state.answers:
        play_plan(play, question, slot, fighter, state.plans.pop(slot))


def play_plan(play: "Play[Any]", question: Question[Any, Any], slot: str, fighter: Fighter, plan: Answer) -> None:
    """Make a plan their answer. One that can no longer be done is dropped, so that they are asked."""
    try:
        if plan.skill and play.ruleset.skill_roll:  # the sheet may have changed since
            play.ruleset.skill_roll.term(fighter, plan.skill)
        prompt = play.prompt(question, play.state, fighter)
        choice = prompt.choose(plan.option, plan.target, plan.targets or None)
    except Refusal:
        return
    play.state.answers[slot] = plan._replace(target=choice.target, targets=choice.targets or plan.targets, planned=True)
    play.state.pressed = True


def follow_up(play: "Play[Any]", question: Question[Any, Any], step: Step, fighter: Fighter, last: Answer) -> None:
    """Answer the next action of a planned turn too, where the rules say how such a turn goes on."""
    if question.who(play.state, step) and (plan := question.follow_up(play.state, fighter, last)):
        play_plan(play, question, key(step.name, fighter), fighter, plan._replace(by=last.by))
