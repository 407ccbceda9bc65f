"""A round: each in initiative order takes a turn, which lasts until its actions are used."""

from collections.abc import Callable
from dataclasses import replace

from bot.engine.play import BREATHER
from bot.engine.prompts import OTHER
from bot.engine.ruleset import Question
from bot.engine.state import Answer, Step
from bot.rules.any import attack, checks, events, initiative, prompts
from bot.rules.any.attack import VERDICT
from bot.rules.any.moves import Move
from bot.rules.any.prompts import DELAY, END, HIT, MISS
from bot.rules.any.sheet import Character
from bot.rules.any.state import AnyPlay, Battle

ROUND = (Step("order"),)
ACT, GM_ACTS = "act", "gm acts"


def refresh(_: Battle, character: Character) -> None:
    character.used = 0
    character.delayed = False


def start_turn(play: AnyPlay, step: Step) -> None:
    if character := play.state.fighters.get(step.who):
        refresh(play.state, character)
        play.next(*next_action(play.state, character))


def next_action(state: Battle, character: Character) -> list[Step]:
    """The steps that ask for an action. Before one that may play itself, a long round can pause."""
    if not (character.character or prompts.usual_move(character)):
        return [Step(GM_ACTS, character.id)]
    if character.character and not (character.autopilot or character.away or state.plans):
        return [Step(ACT, character.id)]
    return [Step(BREATHER, character.id), Step(ACT, character.id)]


def who_acts(state: Battle, step: Step) -> list[Character]:
    character = state.fighters.get(step.who)
    return [character] if character and state.is_in(character) and character.used < character.sheet.actions else []


def who_the_gm_plays(state: Battle, step: Step) -> list[Character]:
    """A player who takes over a part in the middle of its turn is asked too, but can plan no such turn."""
    is_now = state.agenda[:1] == [step]
    return who_acts(state, step) if is_now else []


def act(play: AnyPlay, answers: list[tuple[Character, Answer]]) -> None:
    ((character, answer),) = answers
    if answer.option == END:
        return
    if answer.option == DELAY:
        character.delayed = True
        play.emit(events.Delayed(character))
        play.next(Step(DELAY, character.id), *next_action(play.state, character))
        return
    if answer.planned:  # a plan is checked against the whole prompt, which takes longer the more moves there are
        play.dice.spend(len(character.sheet.moves), "plan")
    character.used += 1
    if character.used < character.sheet.actions:
        play.next(*next_action(play.state, character))
    if answer.option == OTHER:
        improvise(play, character, answer)
    elif move := character.sheet.move(prompts.move_name(answer.option)):
        use(play, character, move, answer)


def delay(play: AnyPlay, step: Step) -> None:
    """Move the steps of a turn to the end of the round. Having been queued first, they keep the turn from ending."""
    state = play.state
    state.agenda.sort(key=lambda each: each.who == step.who)
    if character := state.fighters.get(step.who):
        character.acted = False


def use(play: AnyPlay, character: Character, move: Move, answer: Answer) -> None:
    """Use a move on those of its targets who are still there. If a plan's have all fallen, others are picked."""
    possible = play.state.patients(character) if move.healing else play.state.targets(character)
    chosen = answer.targets or (() if move.area else (answer.target,))
    targets = [each for each in possible if each.id in chosen]
    if possible and not targets:
        targets = possible if move.area else [play.state.fighters[prompts.weakest(possible)]]
    if targets:
        attack.use(play, character, move, targets, answer.adjust)


def improvise(play: AnyPlay, character: Character, answer: Answer) -> None:
    move = checks.find_move(character, answer.skill) if answer.skill else None
    if move and not (move.is_attack or move.healing):
        verdict = checks.roll_alone(play, character, move, [], answer.adjust)
        play.emit(events.Tried(character, answer.words, move.name, verdict))
        return
    if answer.words or not move:
        play.emit(events.Tried(character, answer.words))
    if move:
        use(play, character, move, answer)


def who_awaits_verdict(state: Battle, step: Step) -> list[Character]:
    are_there = step.who in state.fighters and step.target in state.fighters
    return [state.fighters[step.who]] if are_there else []


def take_verdict(play: AnyPlay, answers: list[tuple[Character, Answer]]) -> None:
    ((_, answer),) = answers
    if play.state.attack and (shot := play.state.attack.undecided()):
        shot.hit = answer.option == HIT


STEPS: dict[str, Callable[[AnyPlay, Step], None]] = {
    "order": initiative.line_up,
    initiative.TURN: start_turn,
    DELAY: delay,
    attack.RESUME: attack.resume,
}
TURN = Question(who_acts, prompts.turn, prompts.autopilot, act, END, foresee=refresh, follow_up=prompts.follow_up)
QUESTIONS = {
    ACT: TURN,
    GM_ACTS: replace(TURN, who=who_the_gm_plays, gm_decides=True),
    VERDICT: Question(
        who_awaits_verdict, prompts.hit_or_miss, lambda *_: Answer(MISS), take_verdict, MISS, turn=False, for_gm=True
    ),
}
