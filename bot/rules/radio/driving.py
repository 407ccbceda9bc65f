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
from bot.rules.radio.tables import DRIVING, ESCAPE_CHANCE, OBSTACLES, TARGET

PHASES = (Step("manoeuvres"), Step("positions"), Step("actions"))
ROUND = (Step("initiative"), Step("driving"), Step("obstacle"), *PHASES, *PHASES, Step("escapes"))
HINT = "Escape's chance is of getting away. Reckless hits harder, and aims worse."


def who(state: Radio, _: Step) -> list[Person]:
    return [] if state.chase else sorted(state.drivers(), key=lambda driver: driver.id)


def prompt(state: Radio, driver: Person) -> Prompt:
    def steering(driving: str) -> float:
        return skills.chance(state, driver, [("drive", driver.sheet.drive), (driving, DRIVING[driving].drive)])

    options = [  # in this order they take two rows on a phone, with Autopilot or without
        Option("standard", "Standard", steering("standard"), chance_of="to steer", main=True),
        Option("escape", "Escape", None if boarded(state, driver) else ESCAPE_CHANCE),
        Option("reckless", "Reckless", steering("reckless"), gain=f"+{DRIVING['reckless'].damage} dmg", main=True),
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
    """Bring on this round's obstacle: one that the GM has placed, or one that the die calls for."""
    state = play.state
    roll = None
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
    """Make a driver's roll, and then a stunt after a pass or the mishap die after a failure."""
    state = play.state
    driver = state.fighters.get(step.who)
    if not driver or not (convoy := state.convoy(driver)):
        return
    terms = hazards(state, convoy[0].driving, blocked=state.vehicles[driver.vehicle].blocked)
    drive = play.check(driver, 2, 10, "manoeuvre", [("drive", driver.sheet.drive), *terms])
    passed = drive.total >= TARGET
    best = driver.best_stunt()
    mishap = None if passed else play.roll(1, 6, "mishap", driver.id)
    stunt = play.check(driver, 2, 10, "stunt", [best, *terms]) if passed and best else None
    play.emit(events.Manoeuvred(state.bearer(driver), convoy[0].medium, drive, mishap, stunt))
    for vehicle in convoy:
        vehicle.manoeuvred = passed
        vehicle.stunt = bool(stunt and stunt.total >= TARGET)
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
        convoy = state.convoy(driver)
        score = None
        if (lead := convoy[0]).manoeuvred:
            terms = [(lead.driving, DRIVING[lead.driving].position), ("stunt", int(lead.stunt))]
            score = check(play.roll(2, 10, "position", driver.id), terms)
        for vehicle in convoy:
            vehicle.position = score.total if score else 0
        play.emit(events.Positioned(state.bearer(driver), score))


def escapes(play: RadioPlay, _: Step) -> None:
    state = play.state
    escaping = [each for each in state.drivers(latecomers=True) if state.vehicles[each.vehicle].driving == "escape"]
    play.next(*[Step("escape", driver.id) for driver in escaping])


def boarded(state: Radio, driver: Person) -> bool:
    return any(map(state.boarders, state.convoy(driver)))


def escape(play: RadioPlay, step: Step) -> None:
    state = play.state
    driver = state.fighters[step.who]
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
