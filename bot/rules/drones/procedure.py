"""A round: all choose in secret, the blows are exchanged, and those who can get away do."""

from collections.abc import Callable

from bot.engine.lines import Line
from bot.engine.markup import figure
from bot.engine.pieces import COVER
from bot.engine.prompts import OTHER, Option, Prompt, Target
from bot.engine.refusal import Refusal
from bot.engine.ruleset import Question
from bot.engine.skills import Verdict
from bot.engine.state import Answer, Step
from bot.rules.drones import events, keeping_at_it
from bot.rules.drones.exchange import chance_to_win, exchange
from bot.rules.drones.keeping_at_it import KEEP
from bot.rules.drones.sheet import SKILL_ROLL, Drone
from bot.rules.drones.state import DronesPlay, Scuffle

ROUND = (Step("square up"), Step("choose"), Step("get away"))


def square_up(play: DronesPlay, _: Step) -> None:
    """Clear last round's choices, but for those who are keeping at it."""
    for drone in play.state.fighters.values():
        if drone.aim:
            drone.aim = 0
        if drone.fleeing or drone.caught:
            drone.fleeing = drone.caught = False
    keeping_at_it.repeat_answers(play.state)
    if play.state.round == 1:
        play.emit(events.NoInitiative())


def weakest(drones: list[Drone]) -> int:
    return min(drones, key=lambda drone: drone.condition.vim).id if drones else 0


def who(state: Scuffle, _: Step) -> list[Drone]:
    return [drone for drone in state.standing() if drone.from_round <= state.round]


def prompt(state: Scuffle, drone: Drone) -> Prompt:
    enemies = state.targets(drone)
    aims: dict[int, float | None] = {enemy.id: chance_to_win(state, drone, enemy) for enemy in enemies}
    factor = f"×{drone.factor} dmg"  # it multiplies the margin, so a plain `damage` would mislead
    options = [Option("strike", "Strike", aims=aims, gain=factor, tells=True, main=True)]
    if drone.character:  # an NPC has autopilot
        options.append(Option(KEEP, "Keep at it", aims=dict.fromkeys(aims)))
    options += [Option("flee", "Flee"), Option("yield", "Yield"), Option(OTHER, "Other")]
    targets = [Target(enemy, fitness(enemy)) for enemy in enemies]
    question = Line(f"Vim {figure(drone.condition.vim)}, {drone.weapon}", (drone,), drone.weapon)
    return Prompt(drone.name, question, options, targets, weakest(enemies))


def fitness(drone: Drone) -> Line:
    """What they bring to an exchange: "Vim 2, umbrella ×1/2"."""
    return Line(f"Vim {figure(drone.condition.vim)}, {drone.armed}", (drone,), drone.weapon)


def autopilot(state: Scuffle, drone: Drone) -> Answer:
    if not (enemies := state.targets(drone)):
        return Answer(OTHER)
    from_the_start = [enemy for enemy in enemies if enemy.from_round <= state.round]
    return Answer("strike", weakest(from_the_start or enemies))


def reveal(play: DronesPlay, answers: list[tuple[Drone, Answer]]) -> None:
    """Carry out all the choices but the strikes, and queue one exchange for each pair that meets."""
    state = play.state
    if state.keeping_at_it or any(answer.option == KEEP for _, answer in answers):
        keeping_at_it.note_choices(state, answers)
    pairs: dict[frozenset[int], Step] = {}
    for drone, answer in answers:
        if answer.option in ("strike", KEEP):
            drone.aim = answer.target
            pairs.setdefault(frozenset((drone.id, answer.target)), Step("exchange", drone.id, answer.target))
        elif answer.option == "flee":
            drone.fleeing = True
            drone.lapse(COVER)
        elif answer.option == "yield":
            drone.gone = "yielded"
            play.emit(events.Yielded(drone))
        elif answer.by != "skip":
            play.emit(events.Improvised(drone, answer, attempt(play, drone, answer.skill) if answer.skill else None))
    if any(answer.waits for _, answer in answers):
        strikes = [(drone, state.fighters[drone.aim]) for drone, _ in answers if drone.aim in state.fighters]
        play.emit(events.StillToCome(strikes, [drone for drone, _ in answers if drone.fleeing]))
    play.next(*pairs.values())


def attempt(play: DronesPlay, drone: Drone, skill: str) -> Verdict:
    try:
        term = SKILL_ROLL.term(drone, skill)
    except Refusal:  # the sheet has changed since they chose, and it is another's press that brings the roll
        term = SKILL_ROLL.unlisted(drone, skill)
    return SKILL_ROLL.attempt(play, drone, [term], "other action")


def get_away(play: DronesPlay, _: Step) -> None:
    for drone in play.state.standing():
        if drone.fleeing:
            drone.gone = "" if drone.caught else "fled"
            play.emit(events.Ran(drone, not drone.caught))


STEPS: dict[str, Callable[[DronesPlay, Step], None]] = {
    "square up": square_up,
    "exchange": exchange,
    "get away": get_away,
}
QUESTIONS = {"choose": Question(who, prompt, autopilot, reveal, skip=OTHER, secret=True)}
