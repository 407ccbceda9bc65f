"""A round, blow by blow."""

from collections.abc import Callable

from bot.engine.dice import Term, add_up, check
from bot.engine.lines import Line
from bot.engine.markup import figure
from bot.engine.prompts import OTHER, Option, Prompt, Target
from bot.engine.ruleset import Question
from bot.engine.state import Answer, Outcome, Step, last_side
from bot.rules.drones import events
from bot.rules.drones.sheet import Drone
from bot.rules.drones.state import DronesPlay, Scuffle
from bot.rules.drones.tables import WORST

ROUND = (Step("square up"), Step("choose"), Step("get away"))


def square_up(play: DronesPlay, _: Step) -> None:
    for drone in play.state.fighters.values():
        if drone.fleeing or drone.caught:
            drone.fleeing = drone.caught = False
    if play.state.round == 1:
        play.emit(events.NoInitiative())


def terms(drone: Drone) -> list[Term]:
    return [("Vim", drone.condition.vim), *([] if drone.fleeing else drone.skill()), *drone.gm_terms()]


def chance_to_win(drone: Drone, enemy: Drone) -> float:
    edge = add_up(terms(drone)) - add_up(terms(enemy))
    return sum(min(max(face + edge - 1, 0), 10) for face in range(1, 11)) / 100


def weakest(drones: list[Drone]) -> int:
    return min(drones, key=lambda drone: drone.condition.vim).id


def who(state: Scuffle, _: Step) -> list[Drone]:
    return [drone for drone in state.standing() if drone.from_round <= state.round]


def prompt(state: Scuffle, drone: Drone) -> Prompt:
    enemies = state.enemies(drone)
    strike = Option("strike", "Strike", aims={e.id: chance_to_win(drone, e) for e in enemies}, tells=True, main=True)
    options = [strike, Option("flee", "Flee"), Option("yield", "Yield"), Option(OTHER, "Other")]
    targets = [Target(e, Line(f"Vim {figure(e.condition.vim)}, {e.weapon}", (e,), e.weapon)) for e in enemies]
    hint = "Chosen in secret. Whoever wins an exchange lands the blow, no matter who started it."
    return Prompt(drone.name, "what is it to be?", options, targets, weakest(enemies) if enemies else 0, hint)


def autopilot(state: Scuffle, drone: Drone) -> Answer:
    enemies = state.enemies(drone)
    from_the_start = [enemy for enemy in enemies if enemy.from_round <= state.round]
    return Answer("strike", weakest(from_the_start or enemies))


def reveal(play: DronesPlay, answers: list[tuple[Drone, Answer]]) -> None:
    pairs: dict[frozenset[int], Step] = {}
    for drone, answer in answers:
        play.emit(events.Chose(drone, answer, play.state.fighters.get(answer.target)))
        if answer.option == "yield":
            drone.gone = "yielded"
        elif answer.option == "flee":
            drone.fleeing = True
        elif answer.option == "strike":
            pairs.setdefault(frozenset((drone.id, answer.target)), Step("exchange", drone.id, answer.target))
    play.next(*pairs.values())


def exchange(play: DronesPlay, step: Step) -> None:
    state = play.state
    first, second = map(state.fighters.get, sorted((step.who, step.target)))
    if not (first and second and state.is_in(first) and state.is_in(second)):
        return
    one, two = (check(play.roll(1, 10, "exchange", drone.id), terms(drone)) for drone in (first, second))
    play.emit(events.Squared(first, one, second, first=True))
    play.emit(events.Squared(second, two, first, first=False))
    if one.total == two.total:
        play.emit(events.Tied(one.roll.total))
        return
    winner, loser = (first, second) if one.total > two.total else (second, first)
    loser.caught = True
    if winner.fleeing:
        play.emit(events.Evaded(winner, loser))
        return
    difference = abs(one.total - two.total)
    damage = difference * winner.factor.numerator // winner.factor.denominator
    play.emit(events.Landed(winner, loser, winner.weapon, winner.factor, difference, damage))
    if damage:
        hurt(play, loser, damage, serious=winner.factor > 1)


def hurt(play: DronesPlay, drone: Drone, damage: int, *, serious: bool) -> None:
    now, was_serious = drone.condition, drone.condition.serious
    now.vim, now.appearance = max(now.vim - damage, WORST), max(now.appearance - damage, WORST)
    now.serious = was_serious or serious or now.vim == WORST
    drone.wounded = True
    out = bool(drone.fallen(play.state.rules))
    play.emit(events.Hurt(drone, now.vim, now.appearance, now.serious and not was_serious, out))


def get_away(play: DronesPlay, _: Step) -> None:
    for drone in play.state.standing():
        if drone.fleeing:
            drone.gone = "" if drone.caught else "fled"
            play.emit(events.Ran(drone, away=not drone.caught))


def outcome(state: Scuffle) -> Outcome | None:
    return last_side(drone.side for drone in state.fighters.values() if state.is_in(drone))


STEPS: dict[str, Callable[[DronesPlay, Step], None]] = {
    "square up": square_up,
    "exchange": exchange,
    "get away": get_away,
}
QUESTIONS = {"choose": Question(who, prompt, autopilot, reveal, skip=OTHER, secret=True)}
