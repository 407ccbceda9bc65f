"""The cast of most Doctor Who tests: Leela, who goes first, and a Guard whom the GM plays by hand."""

from bot.rules.who import WHO, overrides
from tests.rules.harness import Fight


def start(opening="point-blank", autopilot=False, rules=None):
    fight = Fight(WHO, autopilot, **rules or {})
    fight.command("range", distance=opening)
    return fight


def cast(*npcs, opening="point-blank", autopilot=False, rules=None, **leela):
    """A fight that has begun. By default both have STR IV and DEX IV (7 AP), and the Guard has END 30 (60 OP END)."""
    fight = start(opening, autopilot, rules)
    fight.join("Leela", leela)
    for npc in npcs or [{}]:
        fight.command("npc", **{"name": "Guard", "end": "30"} | npc)
    fight.begin()
    return fight


def hit(fight, weapon, dice, critical=False):
    """Leela lands a blow on the Guard, as with /who hit."""

    def land(play):
        overrides.hit(play, play.state.find("Leela"), play.state.find("Guard"), weapon=weapon, critical=critical)

    return fight.change(land, dice)


def endurance(fight, name="Guard"):
    """MAX, then CURR."""
    condition = fight[name].condition
    return condition.max_op_end, condition.curr_op_end


def order(fight):
    state = fight.state
    return [state.fighters[each].name for each in state.order]
