"""The vehicle round, in the order that its dice are rolled."""

from bot.engine.dice import Term, check
from bot.engine.prompts import Option, Prompt
from bot.engine.ruleset import Question
from bot.engine.state import Answer, Step
from bot.rules.radio import events, skills
from bot.rules.radio.damage import crash
from bot.rules.radio.pieces import Obstacle
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.tables import DRIVING, OBSTACLES, TARGET

PHASES = (Step("manoeuvres"), Step("positions"), Step("actions"))
ROUND = (Step("initiative"), Step("driving"), Step("obstacle"), *PHASES, *PHASES, Step("escapes"))
HINT = "Reckless hits harder, and aims worse."


def who(state: Radio, _: Step) -> list[Person]:
    return [] if state.chase else sorted(state.drivers(), key=lambda driver: driver.id)


def prompt(state: Radio, driver: Person) -> Prompt:
    def steering(driving: str) -> float:
        return skills.chance(state, driver, [("drive", driver.sheet.drive), (driving, DRIVING[driving].drive)])

    options = [
        Option("standard", "Standard", steering("standard"), main=True),
        Option("reckless", "Reckless", steering("reckless"), main=True),
        Option("escape", "Escape", None if boarded(state, driver) else 5 / 6),
    ]
    hint = HINT if state.round == 1 and driver.character else ""
    return Prompt(state.bearer(driver).name, "your driving", options, hint=hint)


def reveal(play: RadioPlay, answers: list[tuple[Person, Answer]]) -> None:
    state = play.state
    for driver, answer in answers:
        for vehicle in state.convoy(driver):
            vehicle.driving = answer.option
        play.emit(events.DrivingChosen(state.bearer(driver), answer.option, state.vehicles[driver.vehicle].medium))


def obstacle(play: RadioPlay, _: Step) -> None:
    state, roll = play.state, None
    if placed := next((each for each in state.prepared if each.now), None):
        state.prepared.remove(placed)
        state.obstacle = placed
    elif state.rules.obstacles == "gm":
        return
    elif (roll := play.roll(1, 6, "obstacle")).total <= 2:
        stock = OBSTACLES[next((vehicle.medium for vehicle in state.running()), "foot")]
        flavour = Obstacle(description=stock[(state.round + state.last_id) % len(stock)])
        state.obstacle = state.prepared.pop(0) if state.prepared else flavour
    for vehicle in state.running():
        vehicle.blocked = bool(state.obstacle)
    play.emit(events.RoadAhead(roll, state.obstacle))


def manoeuvres(play: RadioPlay, _: Step) -> None:
    play.state.phase += 1
    play.next(*[Step("manoeuvre", driver.id) for driver in play.state.drivers()])


def hazards(state: Radio, driving: str, *, blocked: bool) -> list[Term]:
    modifier = state.obstacle.modifier if state.obstacle and blocked else 0
    return [(driving, DRIVING[driving].drive), ("obstacle", modifier)]


def manoeuvre(play: RadioPlay, step: Step) -> None:
    state, driver = play.state, play.state.fighters.get(step.who)
    if not driver or not (convoy := state.convoy(driver)):
        return
    terms = hazards(state, convoy[0].driving, blocked=state.vehicles[driver.vehicle].blocked)
    drive = play.check(driver, 2, 10, "manoeuvre", [("drive", driver.sheet.drive), *terms])
    passed, best = drive.total >= TARGET, driver.best_stunt()
    mishap = None if passed else play.roll(1, 6, "mishap", driver.id)
    stunt = play.check(driver, 2, 10, "stunt", [best, *terms]) if passed and best else None
    play.emit(events.Manoeuvred(state.bearer(driver), convoy[0].medium, drive, mishap, stunt))
    for vehicle in convoy:
        vehicle.manoeuvred, vehicle.stunt = passed, bool(stunt and stunt.total >= TARGET)
        if passed:
            vehicle.blocked = False
    if mishap and mishap.total == 6:
        crash(play, convoy[-1], at_once=False)
    elif mishap:
        play.complication(driver)


def positions(play: RadioPlay, _: Step) -> None:
    state = play.state
    for vehicle in state.running():
        vehicle.position = 0  # a latecomer at the wheel makes no roll
    for driver in state.drivers():
        convoy, score = state.convoy(driver), None
        if (lead := convoy[0]).manoeuvred:
            terms = [(lead.driving, DRIVING[lead.driving].position), ("stunt", int(lead.stunt))]
            score = check(play.roll(2, 10, "position", driver.id), terms)
        for vehicle in convoy:
            vehicle.position = score.total if score else 0
        play.emit(events.Positioned(state.bearer(driver), score))


def escapes(play: RadioPlay, _: Step) -> None:
    state, drivers = play.state, play.state.drivers(latecomers=True)
    play.next(*[Step("escape", d.id) for d in drivers if state.vehicles[d.vehicle].driving == "escape"])


def boarded(state: Radio, driver: Person) -> bool:
    return any(map(state.boarders, state.convoy(driver)))


def escape(play: RadioPlay, step: Step) -> None:
    state, driver = play.state, play.state.fighters[step.who]
    roll = None if boarded(state, driver) else play.roll(1, 6, "escape", driver.id)
    play.emit(events.TriedToEscape(state.bearer(driver), roll))
    if roll and roll.total == 6:
        state.pursued += [vehicle.id for vehicle in state.convoy(driver)]
    elif roll:
        for vehicle in state.convoy(driver):
            vehicle.status = "escaped"


DRIVE = Question(
    who, prompt, lambda *_: Answer("standard"), reveal, skip="standard", secret=True, gm_decides=True, turn=False
)
STEPS = {
    "obstacle": obstacle,
    "manoeuvres": manoeuvres,
    "manoeuvre": manoeuvre,
    "positions": positions,
    "escapes": escapes,
    "escape": escape,
}
