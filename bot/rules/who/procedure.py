"""Our stand-in for a round: initiative, then each in turn spends action points."""

from collections.abc import Callable

from bot.engine.lines import Line
from bot.engine.markup import capital
from bot.engine.pieces import COVER, Status
from bot.engine.prompts import OTHER, Option, Prompt, Target, on_ally
from bot.engine.ruleset import Question
from bot.engine.state import Answer, Step
from bot.rules.who import events, first_aid
from bot.rules.who.attack import attack, to_hit
from bot.rules.who.levels import SKILL_ROLL, chance
from bot.rules.who.sheet import Character
from bot.rules.who.state import Skirmish, WhoPlay, distance
from bot.rules.who.tables import ATTACK_AP, DODGE_AP, EXTREME, MOVE_AP, range_name

ROUND = (Step("initiative"),)
COSTS = f"Act {ATTACK_AP} AP · move or cover {MOVE_AP} · keep {DODGE_AP} to dodge"
WEAPON, AID = "w:", "aid"


def initiative(play: WhoPlay, _: Step) -> None:
    state = play.state
    order = sorted(state.standing(), key=lambda each: (-each.sheet.agility.score, not each.character))
    ids = [each.id for each in order]
    if ids != [each for each in state.order if each in ids]:  # the same order again is no news
        play.emit(events.Initiative(order))
    state.order = ids
    play.next(*[Step("turn", each) for each in ids])


def refill(_: Skirmish, character: Character) -> None:
    character.spent, character.attacked = 0, False


def turn(play: WhoPlay, step: Step) -> None:
    if character := play.state.fighters.get(step.who):
        refill(play.state, character)
        play.state.up = character.id
        play.next(Step("act", character.id))


def who(state: Skirmish, step: Step) -> list[Character]:
    character = state.fighters.get(step.who)
    return [character] if character and character.affords(MOVE_AP) and state.is_in(character) else []


def nearest(character: Character, enemies: list[Character]) -> Character:
    return min(enemies, key=lambda enemy: (distance(character, enemy), enemy.condition.curr_op_end))


def attacks(state: Skirmish, character: Character, enemies: list[Character]) -> list[Option]:
    options, tells = [], any(enemy.sways_attacks for enemy in enemies)
    for name, weapon in character.sheet.attacks.items():
        reached = [enemy for enemy in enemies if distance(character, enemy) <= weapon.arm.reach]
        aims = {each.id: chance(state.terms(character, to_hit(character, weapon, each), each)) for each in reached}
        options.append(Option(WEAPON + name, capital(name), aims={**aims}, tells=tells, main=True))
    return options


def prompt(state: Skirmish, character: Character) -> Prompt:
    enemies, can_act = state.targets(character), character.affords(ATTACK_AP)
    options = attacks(state, character, enemies) if can_act else []
    afar: dict[int, float | None] = {enemy.id: None for enemy in enemies if distance(character, enemy)}
    options.append(Option("close", "Close in", aims=afar, main=not any(option.aims for option in options)))
    options.append(Option("back", "Back off", aims={enemy.id: None for enemy in enemies} or None))
    if not character.has(COVER):
        options.append(Option("cover", "Take cover"))
    if can_act:
        odds = chance(state.terms(character, first_aid.terms(character)))
        options += [on_ally(AID, "First aid", patient, odds) for patient in first_aid.patients(state, character)]
        odds = SKILL_ROLL.chance(character, SKILL_ROLL.other_terms(state, character, ""))
        options.append(Option(OTHER, "Other", odds))
    options.append(Option("end", "End turn"))

    targets = []
    for enemy in enemies:
        gap = range_name(distance(character, enemy))
        note = Line(f"{gap} · CURR {enemy.condition.curr_op_end} · {enemy.ap} AP", (enemy,), gap)
        targets.append(Target(enemy, note))
    question = Line(f"{character.ap} AP to spend", (character,), "your turn")
    likeliest = nearest(character, enemies).id if enemies else 0
    return Prompt(character.name, question, options, targets, likeliest, COSTS if state.round == 1 else "")


def goes_on(character: Character, ap: int) -> bool:
    """Once they have attacked, only while that leaves enough for a dodge."""
    return character.affords(ap) and not (character.attacked and character.ap - character.cost(ap) < DODGE_AP)


def autopilot(state: Skirmish, character: Character) -> Answer:
    if not (enemies := state.targets(character)):
        return Answer("end")
    target = nearest(character, enemies)
    gap = distance(character, target)
    weapon = next((name for name, weapon in character.sheet.attacks.items() if weapon.arm.reach >= gap), None)
    if not goes_on(character, ATTACK_AP if weapon else MOVE_AP):
        return Answer("end")
    return Answer(WEAPON + weapon if weapon else "close", target.id)


def follow_up(state: Skirmish, character: Character, last: Answer) -> Answer | None:
    """A planned attack is the whole turn. After anything else they are asked."""
    if not last.option.startswith(WEAPON):
        return None
    reach = character.sheet.attacks[last.option.removeprefix(WEAPON)].arm.reach
    in_reach = any(distance(character, enemy) <= reach for enemy in state.targets(character))
    return Answer(last.option, last.target) if in_reach and goes_on(character, ATTACK_AP) else Answer("end")


def act(play: WhoPlay, answers: list[tuple[Character, Answer]]) -> None:
    state, ((character, answer),) = play.state, answers
    if answer.option == "end":
        if not character.spent and answer.by != "skip":
            play.emit(events.Waited(character, searching=not state.targets(character)))
        return
    play.next(Step("act", character.id))
    character.spent += character.cost(MOVE_AP if answer.option in ("close", "back", "cover") else ATTACK_AP)
    if answer.option.startswith(WEAPON):
        character.attacked = True
        weapon = character.sheet.attacks[answer.option.removeprefix(WEAPON)]
        attack(play, character, weapon, state.fighters[answer.target])
    elif answer.option.startswith(AID):
        first_aid.give(play, character, state.fighters[answer.target])
    elif answer.option == "cover":
        character.gain(Status(name=COVER))
        play.emit(events.TookCover(character, state.round))
    elif answer.option == OTHER:
        improvise(play, character, answer)
    else:
        move(play, character, state.fighters.get(answer.target), closer=answer.option == "close")


def improvise(play: WhoPlay, character: Character, answer: Answer) -> None:
    term = SKILL_ROLL.term(character, answer.skill)
    play.emit(events.Improvised(character, answer.words, SKILL_ROLL.attempt(play, character, [term], "other action")))


def move(play: WhoPlay, character: Character, target: Character | None, *, closer: bool) -> None:
    """With every enemy hidden there is no target, and one backs away from the nearest."""
    state, enemies = play.state, play.state.enemies(character)
    target = target or min(enemies, key=lambda enemy: distance(character, enemy))
    ahead = target.position - character.position or state.forward(character.side)
    character.move_to(character.position + (1 if (ahead > 0) == closer else -1))
    character.fled = not closer and all(distance(character, enemy) > EXTREME for enemy in enemies)
    play.emit(events.Moved(character, closer, target, distance(character, target), character.fled))


STEPS: dict[str, Callable[[WhoPlay, Step], None]] = {"initiative": initiative, "turn": turn}
QUESTIONS = {"act": Question(who, prompt, autopilot, act, skip="end", foresee=refill, follow_up=follow_up)}
