"""Standard, Reckless or Escape: each driver's secret choice for the round."""

from bot.engine.dice import Term, add_up, chance_at_least
from bot.engine.prompts import Option, Prompt
from bot.engine.ruleset import Question
from bot.engine.state import Answer, Step
from bot.rules.radio import events
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.tables import DRIVING, TARGET

HINT = (
    "Secret until all are in. The chances are to steer, or to get away. "
    "Reckless: +2 position and +1 damage, but worse aim. Escape: the driver does not attack."
)


def chance(terms: list[Term]) -> float:
    return chance_at_least(2, 10, TARGET - add_up(terms))


def drive_terms(state: Radio, driver: Person, driving: str) -> list[Term]:
    blocked = state.vehicles[driver.vehicle].blocked
    obstacle = state.obstacle.modifier if state.obstacle and blocked else 0
    return [(driving, DRIVING[driving].drive), ("obstacle", obstacle), *driver.gm_terms()]


def who(state: Radio, _: Step) -> list[Person]:
    return sorted(state.drivers(), key=lambda driver: driver.id)


def prompt(state: Radio, driver: Person) -> Prompt:
    def steering(driving: str) -> float:
        return chance([("drive", driver.sheet.drive), *drive_terms(state, driver, driving)])

    options = [
        Option("standard", "Standard", steering("standard"), main=True),
        Option("reckless", "Reckless", steering("reckless"), main=True),
        Option("escape", "Escape", 5 / 6),
    ]
    return Prompt(state.bearer(driver).name, "how do you drive?", options, hint=HINT)


def reveal(play: RadioPlay, answers: list[tuple[Person, Answer]]) -> None:
    for driver, answer in answers:
        for vehicle in play.state.convoy(driver):
            vehicle.driving = answer.option
    play.emit(events.DrivingChosen([(play.state.bearer(driver), answer.option) for driver, answer in answers]))


DRIVE = Question(who, prompt, lambda *_: Answer("standard"), reveal, skip="standard", secret=True, gm_decides=True)
