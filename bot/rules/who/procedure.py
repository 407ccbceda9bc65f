"""Our stand-in for a round: initiative, then each in turn spends action points."""

from collections.abc import Callable

from bot.engine.lines import Line
from bot.engine.markup import capital
from bot.engine.pieces import COVER, Status
from bot.engine.prompts import OTHER, Option, Prompt, Target, on_ally
from bot.engine.ruleset import Question
from bot.engine.state import Answer, Step
from bot.rules.who import events, first_aid
from bot.rules.who.attack import attack, mean_damage, to_hit
from bot.rules.who.levels import SKILL_ROLL, chance
from bot.rules.who.sheet import Character
from bot.rules.who.state import Skirmish, WhoPlay, distance
from bot.rules.who.tables import ATTACK_AP, DODGE_AP, EXTREME, MOVE_AP, range_name

ROUND = (Step("initiative"),)
COSTS = f"Act {ATTACK_AP} AP · move or cover {MOVE_AP} · keep {DODGE_AP} to dodge"
WEAPON = "w:"  # starts the key of an attack, and its weapon's name follows
AID = "aid"


def initiative(play: WhoPlay, _: Step) -> None:
    state = play.state
    order = sorted(state.standing(), key=lambda each: (-each.sheet.agility.score, not each.character))
    ids = [each.id for each in order]
    if ids != [each for each in state.order if each in ids]:  # the same order again is no news
        play.emit(events.Initiative(order))
    state.order = ids
    play.next(*[Step("turn", each) for each in ids])


def refill(_: Skirmish, character: Character) -> None:
    character.spent = 0
    character.attacked = False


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


def attack_options(state: Skirmish, character: Character, enemies: list[Character]) -> list[Option]:
    tells = any(enemy.sways_attacks for enemy in enemies)
    options = []
    for name, weapon in character.sheet.attacks.items():
        reached = [enemy for enemy in enemies if distance(character, enemy) <= weapon.arm.reach]
        aims = {each.id: chance(state.terms(character, to_hit(character, weapon, each), each)) for each in reached}
        farthest = max((distance(character, each) for each in reached), default=0)  # so that it holds for them all
        damage = mean_damage(character, weapon, farthest, state.rules)
        options.append(Option(WEAPON + name, capital(name), aims={**aims}, damage=damage, tells=tells, main=True))
    return options


def move_options(character: Character, enemies: list[Character], *, can_strike: bool) -> list[Option]:
    afar: dict[int, float | None] = {enemy.id: None for enemy in enemies if distance(character, enemy)}
    options = [
        Option("close", "Close in", aims=afar, main=not can_strike),
        Option("back", "Back off", aims={enemy.id: None for enemy in enemies} or None),
    ]
    if not character.has(COVER):
        options.append(Option("cover", "Take cover"))
    return options


def aid_options(state: Skirmish, medic: Character) -> list[Option]:
    options = []
    for patient in first_aid.patients(state, medic):
        odds = chance(state.terms(medic, first_aid.terms(medic)))
        option = on_ally(AID, "First aid", patient, odds)
        option.gain = "saves them" if patient.dying else "heals 2d6"
        options.append(option)
    return options


def menu_entry(character: Character, enemy: Character) -> Target:
    gap = range_name(distance(character, enemy))
    return Target(enemy, Line(f"{gap} · CURR {enemy.condition.curr_op_end} · {enemy.ap} AP", (enemy,), gap))


def prompt(state: Skirmish, character: Character) -> Prompt:
    enemies = state.targets(character)
    can_act = character.affords(ATTACK_AP)
    options = attack_options(state, character, enemies) if can_act else []
    options += move_options(character, enemies, can_strike=any(option.aims for option in options))
    if can_act:
        options += aid_options(state, character)
        odds = SKILL_ROLL.chance(character, SKILL_ROLL.other_terms(state, character, ""))
        options.append(Option(OTHER, "Other", odds))
    options.append(Option("end", "End turn"))

    question = Line(f"{character.ap} AP to spend", (character,), "your turn")
    targets = [menu_entry(character, enemy) for enemy in enemies]
    likeliest = nearest(character, enemies).id if enemies else 0
    return Prompt(character.name, question, options, targets, likeliest, COSTS if state.round == 1 else "")


def goes_on(character: Character, ap: int) -> bool:
    """Whether autopilot spends these AP. Once it has attacked, it keeps enough back for a dodge."""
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
    """The next action of a planned turn. An attack is kept up to its end, and after anything else they are asked."""
    if not last.option.startswith(WEAPON):
        return None
    reach = character.sheet.attacks[last.option.removeprefix(WEAPON)].arm.reach
    in_reach = any(distance(character, enemy) <= reach for enemy in state.targets(character))
    return Answer(last.option, last.target) if in_reach and goes_on(character, ATTACK_AP) else Answer("end")


def act(play: WhoPlay, answers: list[tuple[Character, Answer]]) -> None:
    state = play.state
    ((character, answer),) = answers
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
        if play.give(character, Status(name=COVER)):
            play.emit(events.TookCover(character))
    elif answer.option == OTHER:
        improvise(play, character, answer)
    else:
        move(play, character, state.fighters.get(answer.target), closer=answer.option == "close")


def improvise(play: WhoPlay, character: Character, answer: Answer) -> None:
    term = SKILL_ROLL.term(character, answer.skill)
    play.emit(events.Improvised(character, answer.words, SKILL_ROLL.attempt(play, character, [term], "other action")))


def move(play: WhoPlay, character: Character, target: Character | None, *, closer: bool) -> None:
    """Take a step towards or away from the target, or away from the nearest enemy if all are hidden."""
    state = play.state
    enemies = state.enemies(character)
    target = target or min(enemies, key=lambda enemy: distance(character, enemy))
    ahead = target.position - character.position or state.forward(character.side)
    character.move_to(character.position + (1 if (ahead > 0) == closer else -1))
    character.fled = not closer and all(distance(character, enemy) > EXTREME for enemy in enemies)
    play.emit(events.Moved(character, closer, target, distance(character, target), character.fled))


STEPS: dict[str, Callable[[WhoPlay, Step], None]] = {"initiative": initiative, "turn": turn}
QUESTIONS = {"act": Question(who, prompt, autopilot, act, skip="end", foresee=refill, follow_up=follow_up)}
