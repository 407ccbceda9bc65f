"""Who goes when."""

from bot.engine.lines import Working
from bot.engine.state import Step
from bot.notation import formulas
from bot.rules.any.sheet import Character
from bot.rules.any.state import AnyPlay, place

TURN = "turn"


def roll(play: AnyPlay, characters: list[Character]) -> None:
    """Roll in joining order, and tell the highest first. NPCs who were added together share one roll."""
    shared: dict[tuple[str | int, str], int] = {}
    workings: list[tuple[Character, str]] = []
    for character in characters:
        group = (character.rolls_with or character.id, character.sheet.initiative)
        if group not in shared:
            formula = formulas.stored(character.sheet.initiative)
            shared[group] = int(formula.roll(play.dice, "initiative", character.id))
            workings.append((character, formula.working()))
        character.initiative = shared[group]

    lead = "Initiative: "
    for character, working in sorted(workings, key=lambda each: place(each[0])):
        name = character.name.rstrip("0123456789").strip() if character.rolls_with else character.name
        play.emit(Working(f"{lead}{name} {working}", (character,), lead + name))
        lead = ""


def settle(play: AnyPlay) -> None:
    """Roll for whoever has just arrived, and put the turns that are still to come in order."""
    state = play.state
    if not state.begun:
        return
    roll(play, [each for each in state.fighters.values() if each.initiative is None])
    places = {character.id: index for index, character in enumerate(state.order())}
    turns = sorted((step for step in state.agenda if step.name == TURN), key=lambda step: places.get(step.who, 0))
    state.agenda = [turns.pop(0) if step.name == TURN else step for step in state.agenda]


def line_up(play: AnyPlay, _: Step) -> None:
    """Start a round. The fallen keep their places, in case they are healed in time."""
    state = play.state
    anew = state.rules.initiative == "each round" and state.round > 1
    roll(play, [each for each in state.fighters.values() if each.initiative is None or (anew and state.is_in(each))])
    play.next(*[Step(TURN, character.id) for character in state.order()])
