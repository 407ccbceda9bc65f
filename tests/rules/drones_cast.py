"""The cast of most Drones tests: Fred, and NPCs whom the GM plays by hand."""

from bot.rules.drones import DRONES
from tests.rules.harness import Fight


def cast(*npcs, weapon="fist", autopilot=False, rules=None, **fred):
    """A scuffle that has begun, by default against Bill."""
    fight = Fight(DRONES, autopilot, **rules or {})
    fight.join("Fred", fred, weapon=weapon)
    for npc in npcs or [{"name": "Bill"}]:
        fight.command("npc", **npc)
    fight.begin()
    return fight


def round_of(fight, dice, **choices):
    """Everyone named chooses, and then the dice are rolled."""
    *earlier, last = choices.items()
    for name, choice in earlier:
        fight.answer(name, choice)
    return fight.answer(*last, dice)


def scores(fight, name):
    """Vim, then Appearance."""
    condition = fight[name].condition
    return condition.vim, condition.appearance
