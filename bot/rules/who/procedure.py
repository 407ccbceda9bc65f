"""Our stand-in for a round: initiative, then each in turn spends action points."""

from collections.abc import Callable

from bot.engine.dice import Term
from bot.engine.lines import Line
from bot.engine.markup import capital
from bot.engine.prompts import OTHER, Option, Prompt, Target
from bot.engine.ruleset import Question
from bot.engine.state import Answer, Outcome, Step, last_side
from bot.rules.who import events
from bot.rules.who.attack import attack, to_hit
from bot.rules.who.gear import read_level
from bot.rules.who.levels import chance, test
from bot.rules.who.sheet import Character
from bot.rules.who.state import Skirmish, WhoPlay, distance
from bot.rules.who.tables import ATTACK_AP, AVERAGE, DODGE_AP, EXTREME, MOVE_AP
from bot.rules.who.wording import range_name

ROUND = (Step("initiative"),)


def initiative(play: WhoPlay, _: Step) -> None:
    order = sorted(play.state.standing(), key=lambda each: (-each.sheet.agility.score, not each.character))
    play.state.order = [each.id for each in order]
    play.emit(events.Initiative(order))
    play.next(*[Step("turn", each.id) for each in order])


def turn(play: WhoPlay, step: Step) -> None:
    if character := play.state.fighters.get(step.who):
        character.spent, character.attacked, play.state.up = 0, False, character.id
        play.next(Step("act", character.id))


def who(state: Skirmish, step: Step) -> list[Character]:
    character = state.fighters.get(step.who)
    return [character] if character and character.affords(MOVE_AP) and state.is_in(character) else []


def nearest(character: Character, enemies: list[Character]) -> Character:
    return min(enemies, key=lambda enemy: (distance(character, enemy), enemy.condition.curr_op_end))


def other_terms(character: Character, level: str) -> list[Term]:
    return [
        ("skill", read_level(level, "skill") if level else AVERAGE),
        ("difficulty", -AVERAGE),
        *character.gm_terms(),
    ]


def prompt(state: Skirmish, character: Character) -> Prompt:
    enemies, options = state.enemies(character), []
    gaps = {enemy.id: distance(character, enemy) for enemy in enemies}
    if character.affords(ATTACK_AP):
        for name, weapon in character.sheet.attacks.items():
            reach = weapon.arm.reach
            aims = {e.id: chance(to_hit(character, weapon, e)) for e in enemies if gaps[e.id] <= reach}
            options.append(Option(f"w:{name}", capital(name), aims={**aims}, main=True))
    afar: dict[int, float | None] = {enemy: None for enemy, gap in gaps.items() if gap}
    options.append(Option("close", "Close in", aims=afar, main=not any(option.aims for option in options)))
    options.append(Option("back", "Back off", aims=dict.fromkeys(gaps)))
    if character.affords(ATTACK_AP):
        options.append(Option(OTHER, "Other", chance(other_terms(character, ""))))
    options.append(Option("end", "End turn"))

    targets = []
    for enemy in enemies:
        gap = range_name(gaps[enemy.id])
        targets.append(
            Target(enemy, Line(f"{gap} · CURR {enemy.condition.curr_op_end} · {enemy.ap} AP", (enemy,), gap))
        )
    question = Line(f"{character.ap} AP to spend", (character,), "your turn")
    hint = f"Attack {ATTACK_AP} AP · move {MOVE_AP} AP · keep {DODGE_AP} AP to dodge"
    return Prompt(character.name, question, options, targets, nearest(character, enemies).id if enemies else 0, hint)


def autopilot(state: Skirmish, character: Character) -> Answer:
    target = nearest(character, state.enemies(character))
    gap = distance(character, target)
    weapon = next((name for name, weapon in character.sheet.attacks.items() if weapon.arm.reach >= gap), None)
    ap = ATTACK_AP if weapon else MOVE_AP
    if not character.affords(ap) or (character.attacked and character.ap - character.cost(ap) < DODGE_AP):
        return Answer("end")
    return Answer(f"w:{weapon}" if weapon else "close", target.id)


def act(play: WhoPlay, answers: list[tuple[Character, Answer]]) -> None:
    ((character, answer),) = answers
    if answer.option == "end":
        if answer.by != "autopilot":
            play.emit(events.EndedTurn(character, character.ap))
        return
    play.next(Step("act", character.id))
    if answer.option in ("close", "back"):
        character.spent += character.cost(MOVE_AP)
        move(play, character, play.state.fighters[answer.target], closer=answer.option == "close")
        return
    character.spent += character.cost(ATTACK_AP)
    if answer.option == OTHER:
        attempt = test(play, character, "other action", other_terms(character, answer.skill))
        play.emit(events.Improvised(character, answer.words, attempt))
    else:
        character.attacked = True
        weapon = character.sheet.attacks[answer.option.removeprefix("w:")]
        attack(play, character, weapon, play.state.fighters[answer.target])


def move(play: WhoPlay, character: Character, target: Character, *, closer: bool) -> None:
    state = play.state
    ahead = target.position - character.position or (1 if character.side == state.first_side else -1)
    character.position += 1 if (ahead > 0) == closer else -1
    character.fled = not closer and all(distance(character, enemy) > EXTREME for enemy in state.enemies(character))
    play.emit(events.Moved(character, closer, target, distance(character, target), character.fled))


def outcome(state: Skirmish) -> Outcome | None:
    return last_side(each.side for each in state.fighters.values() if state.is_in(each))


STEPS: dict[str, Callable[[WhoPlay, Step], None]] = {"initiative": initiative, "turn": turn}
QUESTIONS = {"act": Question(who, prompt, autopilot, act, skip="end")}
