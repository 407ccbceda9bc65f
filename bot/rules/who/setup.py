"""Taking one's place on the line."""

from bot.engine import typed
from bot.engine.markup import bold, listed
from bot.engine.state import HEROES, VILLAINS
from bot.rules.who import gear, reading, sheet
from bot.rules.who.sheet import Character
from bot.rules.who.state import Skirmish, WhoPlay


def open_at(play: WhoPlay, distance: str) -> None:
    state = play.state
    state.opening = gear.read_range(distance)
    for character in state.fighters.values():
        character.position = 0 if character.side == state.first_side else state.opening


def line_up(state: Skirmish, character: Character, side: str) -> None:
    sides = {each.side for each in state.fighters.values()}
    if not state.begun and sides.isdisjoint({side, state.first_side}):  # the first side may have left again
        state.first_side = side
    start = 0 if side == state.first_side else state.opening
    character.side = side
    character.position = next((ally.position for ally in state.standing() if ally.side == side), start)
    state.enter(character)


def join(play: WhoPlay, character: Character, side: str | None = None) -> None:
    line_up(play.state, character, play.state.side(side, HEROES))
    play.emit(f"{bold(character.name)} joins {character.side}.")


def add_npc(play: WhoPlay, name: str, count: int = 1, side: str | None = None, **options: str | int | None) -> None:
    names, side = play.state.numbered(typed.name(name), count), play.state.side(side, VILLAINS)
    for each in names:
        character = sheet.create()
        character.name = each
        reading.edit(character, options)
        line_up(play.state, character, side)
    play.emit(f"Enter {listed(map(bold, names))} for {side}.")
