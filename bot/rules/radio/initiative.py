"""Initiative: a die each, and players who tie roll again."""

from itertools import groupby

from bot.engine.dice import Roll
from bot.engine.state import Step
from bot.rules.radio import events
from bot.rules.radio.pieces import Slot
from bot.rules.radio.state import Radio, RadioPlay

Rolled = tuple[Slot, list[Roll]]


def initiative(play: RadioPlay, _: Step) -> None:
    rolled: list[Rolled] = []
    for name, members in rollers(play.state):
        roll = play.roll(1, 6, "initiative", members[0])
        rolled.append((Slot(name=name, roll=roll.total, members=members), [roll]))
    order = ranked(play, rolled)
    play.state.initiative = [slot for slot, _ in order]
    play.emit(events.Initiative(order))


def rollers(state: Radio) -> list[tuple[str, list[int]]]:
    """Each name that rolls, and the people it rolls for, in joining order. A squad rolls for drivers and passengers."""
    groups: dict[tuple[int, str], list[int]] = {}
    for person in state.standing():
        name = f"{state.squads[person.squad].name} {state.place_of(person)}s" if person.squad else person.name
        groups.setdefault((person.squad or person.id, name), []).append(person.id)
    return [(name, members) for (_, name), members in sorted(groups.items())]


def ranked(play: RadioPlay, rolled: list[Rolled]) -> list[Rolled]:
    """Sort the rolls, highest first and players before NPCs. Tied players roll again, the highest tie first."""

    def rank(entry: Rolled) -> tuple[int, bool]:
        slot, rolls = entry
        return -rolls[-1].total, not play.state.fighters[slot.members[0]].character

    order: list[Rolled] = []
    for (_, npcs), group in groupby(sorted(rolled, key=rank), rank):
        tied = list(group)
        if len(tied) > 1 and not npcs:
            for slot, rolls in tied:
                rolls.append(play.roll(1, 6, "initiative tie", slot.members[0]))
            tied = ranked(play, tied)
        order += tied
    return order
