"""Taking one's place on the line."""

from bot.engine import reserves, typed
from bot.engine.board import names
from bot.engine.markup import bold
from bot.engine.state import HEROES, VILLAINS, Piece
from bot.engine.story import the
from bot.rules.who import gear, reading, sheet
from bot.rules.who.sheet import Character
from bot.rules.who.state import Skirmish, WhoPlay
from bot.rules.who.tables import range_name


def open_at(play: WhoPlay, distance: str) -> None:
    """Set how far apart the sides start, and put everyone there."""
    state = play.state
    state.opening = gear.read_range(distance)
    for character in state.fighters.values():
        character.position = state.start_of(character.side)


def set_range(play: WhoPlay, distance: str | None = None, first: str | None = None) -> None:
    """A scenario's `range` entry. `first` is the side at place 0, if that is not the first to be added."""
    if first:
        play.state.first_side = play.state.side(first, HEROES)
    if distance:
        open_at(play, distance)


def line_up(state: Skirmish, character: Character, side: str) -> None:
    """Stand a newcomer beside their own side, or where that side starts."""
    sides = {each.side for each in state.fighters.values()}
    if not state.begun and sides.isdisjoint({side, state.first_side}):  # the first side may have left again
        state.first_side = side
    character.side = side
    character.position = next((ally.position for ally in state.standing() if ally.side == side), state.start_of(side))


def from_heroes(state: Skirmish, gap: int) -> int:
    """The place that far in front of the foremost hero, or of where they will stand."""
    standing = state.standing()
    heroes = [each for each in standing if each.side == HEROES] or [each for each in standing if each.character]
    side = heroes[0].side if heroes else HEROES
    forward = state.forward(side)
    front = max((hero.position for hero in heroes), key=lambda place: place * forward, default=state.start_of(side))
    return front + gap * forward


def join(play: WhoPlay, character: Character, side: str | None = None) -> None:
    line_up(play.state, character, play.state.side(side, HEROES))
    play.state.enter(character)
    play.emit(f"{bold(character.name)} joins {the(character.side)}.")


def add_npc(
    play: WhoPlay,
    name: str,
    count: int = 1,
    side: str | None = None,
    distance: str | None = None,
    **options: str | int | None,
) -> None:
    state = play.state
    side = state.side(side, VILLAINS)
    numbered = state.numbered(name, count)
    pattern = sheet.create()
    pattern.name = numbered[0]
    reading.edit(pattern, options)
    newcomers = []
    for each in numbered:
        character = Character(name=each, sheet=pattern.sheet, condition=pattern.condition.model_copy())
        line_up(state, character, side)
        newcomers.append(state.enter(character))
    where = ""
    if distance:
        gap = gear.read_range(distance)
        place = from_heroes(state, gap)
        where = f", at {range_name(gap)} range"
        for character in newcomers:
            character.position = place
    play.emit(f"Enter {bold(names(newcomers))} for {the(side)}{where}.")


def bring(play: WhoPlay, scene: Skirmish, side: str, vehicle: str | None, **placing: str) -> Piece:
    """Bring someone on beside their side, or at the range or position that a scenario gave them."""
    (character,) = scene.fighters.values()
    line_up(play.state, character, side)
    entered = reserves.bring_fighter(play, scene, side, vehicle)
    if "position" in placing:
        character.position = typed.number(placing["position"], "position", -99, 99)
    elif "range" in placing:
        character.position = from_heroes(play.state, gear.read_range(placing["range"]))
    return entered
