"""Adding NPCs, and writing a set-up back out as the commands that make it."""

from bot.engine import limits, typed
from bot.engine.board import names
from bot.engine.grouping import grouped
from bot.engine.markup import bold
from bot.engine.state import VILLAINS
from bot.engine.story import the
from bot.notation.formulas import Formula
from bot.rules.any import formulas, sheet
from bot.rules.any.sheet import Character, Sheet, Wounds
from bot.rules.any.state import AnyPlay, Battle


def add_npc(
    play: AnyPlay,
    name: str,
    count: int = 1,
    side: str | None = None,
    hp: str | int | None = None,
    **options: str | int | None,
) -> None:
    state = play.state
    side = state.side(side, VILLAINS)
    dice = hit_dice(hp)
    shared = sheet.changed(Sheet(), {**options, "hp": None if dice else hp})
    numbered = state.numbered(name, count)
    rolls_with = numbered[0] if count > 1 else ""
    newcomers = []
    for each in numbered:
        own = shared
        if dice:
            rolled = int(dice.roll(play.dice, "hit points", state.last_id + 1))
            own = shared.model_copy(update={"hp": min(max(rolled, 1), limits.AMOUNT)})
        newcomer = Character(name=each, side=side, sheet=own, condition=Wounds(), rolls_with=rolls_with)
        newcomers.append(state.enter(newcomer))
    play.emit(f"Enter {bold(names(newcomers))} for {the(side)}.")


def hit_dice(hp: str | int | None) -> Formula | None:
    """The dice that an NPC's hit points are, if they are dice."""
    if not isinstance(hp, str) or "d" not in typed.key(hp):
        return None
    return sheet.read_dice(hp, "hp", formulas.MOST_DICE_EACH, "2d8+2")


def added_together(one: Character, other: Character) -> bool:
    return bool(one.rolls_with) and one.rolls_with == other.rolls_with


def with_initiative(state: Battle, entries: list[typed.Entry]) -> list[typed.Entry]:
    """Add to each NPC's entry a place that the GM has set, and a shared roll that a count would not give."""
    groups = grouped(state.fighters.values(), lambda each: each.rolls_with)
    counts = {name for name, group in groups.items() if is_a_count(group)}
    for character, entry in zip(state.fighters.values(), entries, strict=True):
        if character.rolls_with and character.rolls_with not in counts:
            entry.setdefault("set", {})["rolls_with"] = character.rolls_with
        if character.initiative is not None:
            entry.setdefault("set", {})["initiative"] = character.initiative
    return entries


def is_a_count(group: list[Character]) -> bool:
    """Whether these are still just as one `npc` command with a count made them."""
    first = group[0]
    stem = first.rolls_with.removesuffix(" 1")
    as_made = [first.model_copy(update={"id": first.id + n, "name": f"{stem} {n + 1}"}) for n in range(len(group))]
    return len(group) > 1 and group == as_made
