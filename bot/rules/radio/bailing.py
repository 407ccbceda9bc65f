"""Getting out of a falling or sinking vehicle."""

from bot.engine.dice import Term, check
from bot.engine.prompts import Option, Prompt
from bot.engine.ruleset import Question
from bot.engine.state import Answer, Step
from bot.rules.radio import events
from bot.rules.radio.damage import kill
from bot.rules.radio.driving import chance
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.tables import TARGET


def terms(state: Radio, person: Person) -> list[Term]:
    return state.action_terms(person, ("bail", person.sheet.bail))


def who(state: Radio, step: Step) -> list[Person]:
    person = state.fighters.get(step.who)
    return [person] if person and person.falling else []


def prompt(state: Radio, person: Person) -> Prompt:
    option = Option("bail", "Bail out", chance(terms(state, person)), main=True)
    return Prompt(person.name, f"{state.vehicles[person.vehicle].name} is going down!", [option])


def bail_out(play: RadioPlay, answers: list[tuple[Person, Answer]]) -> None:
    ((person, _),) = answers
    attempt = check(play.roll(2, 10, "bail out", person.id), terms(play.state, person))
    play.emit(events.TriedToBail(person, attempt))
    if attempt.total >= TARGET:
        play.state.unseat(person)
    else:
        kill(person)


BAIL = Question(who, prompt, lambda *_: Answer("bail"), bail_out, skip="bail")
