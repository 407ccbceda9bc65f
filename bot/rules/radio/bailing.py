"""Getting out of a falling or sinking vehicle."""

from bot.engine.dice import Term
from bot.engine.prompts import Option, Prompt
from bot.engine.ruleset import Question
from bot.engine.state import Answer, Step
from bot.rules.radio import events, skills
from bot.rules.radio.damage import kill
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio, RadioPlay
from bot.rules.radio.tables import TARGET


def terms(state: Radio, person: Person) -> list[Term]:
    return [("bail", person.sheet.bail), skills.seat(state, person)]


def who(state: Radio, step: Step) -> list[Person]:
    person = state.fighters.get(step.who)
    return [person] if person and person.falling else []


def prompt(state: Radio, person: Person) -> Prompt:
    chance = skills.chance(state, person, terms(state, person))
    option = Option("bail", "Bail out", chance, chance_of="to live", main=True)
    return Prompt(person.name, "it is life or death!", [option])


def bail_out(play: RadioPlay, answers: list[tuple[Person, Answer]]) -> None:
    ((person, _),) = answers
    attempt = play.check(person, 2, 10, "bail out", terms(play.state, person))
    play.emit(events.TriedToBail(person, attempt, play.state.vehicles[person.vehicle].medium))
    if attempt.total >= TARGET:
        play.state.unseat(person)
    else:
        kill(play.state, person)


BAIL = Question(who, prompt, lambda *_: Answer("bail"), bail_out, skip="bail", turn=False)
