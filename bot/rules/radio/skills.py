"""The skill roll, and what a seat does to it."""

from typing import Any

from bot.engine.dice import Term
from bot.engine.skills import SkillRoll
from bot.engine.state import State
from bot.rules.radio.sheet import Person
from bot.rules.radio.state import Radio
from bot.rules.radio.tables import DRIVING, TARGET


class Roll(SkillRoll[Person]):
    def skills(self, fighter: Person) -> dict[str, int]:
        return fighter.sheet.usable()

    def unlisted(self, fighter: Person, name: str) -> Term:
        if fighter.character or fighter.understudy:
            return f"untrained {name}".strip(), fighter.unlisted_skill
        return name or "skill", fighter.unlisted_skill

    def situation(self, state: State[Any], fighter: Person) -> list[Term]:
        assert isinstance(state, Radio)
        return [seat(state, fighter)]


SKILL_ROLL = Roll(count=2, sides=10, needs=TARGET)


def seat(state: Radio, person: Person) -> Term:
    """The modifier to an action. On foot there is none, but a runner in a chase is their own driver."""
    if vehicle := state.vehicles.get(person.vehicle):
        driving = vehicle.driving
        name = str(state.place_of(person))
    elif state.chase:
        driving = state.chase.paces.get(person.id, "standard")
        name = "runner"
    else:
        return "on foot", 0
    amount = DRIVING[driving].passenger if name == "passenger" else DRIVING[driving].driver
    return f"reckless {name}" if driving == "reckless" else name, amount


def seated(state: Radio, person: Person, skill: str) -> list[Term]:
    """The terms of an action with that skill, from where they sit."""
    return [person.skill(skill), seat(state, person)]


def chance(state: Radio, person: Person, terms: list[Term]) -> float:
    return state.chance(person, 2, 10, terms, TARGET)
