"""From a typed name to a stored character."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from bot.engine import typed
from bot.engine.grouping import grouped
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.referee.call import Call
from bot.referee.records.character import Character
from bot.referee.records.fight import Busy, DamagedFight, Fight
from bot.store import characters, fights
from bot.store.characters import CharacterRow

NEARBY = 100  # of a server's other characters, how many answer to less than their whole name


def by_name(
    rows: Iterable[CharacterRow], distance: Callable[[CharacterRow], int] = lambda _: 0
) -> dict[str, CharacterRow]:
    """Of several called Jake, the nearest has the name to itself. The others are known by their numbers too."""
    nearest_first = sorted({row.id: row for row in rows}.values(), key=distance)
    namesakes = grouped(nearest_first, lambda row: typed.spelling(row.name))
    named = {}
    for first, *others in namesakes.values():
        for row in (first, *others):
            label = row.name
            if others and (row is not first or distance(others[0]) == distance(first)):
                label += f" #{row.id}"
                while typed.spelling(label) in namesakes:  # someone is really called that
                    label += "#"
            named[label] = row
    return named


def mine(call: Call) -> dict[str, CharacterRow]:
    return by_name(characters.owned(call.db, call.caller.guild, call.caller.user))


def own(call: Call, name: str, ruleset: AnyRuleset | None = None) -> CharacterRow:
    rows = mine(call)
    if ruleset and not any(typed.key(each) == typed.key(name) for each in rows):
        suitable = {each: row for each, row in rows.items() if row.ruleset == ruleset.name}
        rows = suitable if typed.matching(name, suitable) else rows
    fix = f"Make one with /{ruleset.name} character." if ruleset else "/character list shows them."
    return typed.pick(name, rows, "character of yours", fix)


def distance(call: Call, row: CharacterRow) -> int:
    return 0 if row.owner_id == call.caller.user else 1 if row.table_id == call.table.id else 2


def called(call: Call, name: str) -> list[CharacterRow]:
    """Anywhere in the server, by the whole name."""
    return characters.called(call.db, call.caller.guild, re.sub(" #[0-9]+#*$", "", name), NEARBY) + (
        characters.called(call.db, call.caller.guild, name, NEARBY) if "#" in name else []
    )


def visible(call: Call, name: str = "") -> dict[str, CharacterRow]:
    """The caller's characters, this table's, the server's newest, and any with that name."""
    db, guild = call.db, call.caller.guild
    rows = [*characters.owned(db, guild, call.caller.user), *characters.at_table(db, call.table.id)]
    return by_name([*rows, *characters.newest(db, guild, NEARBY), *called(call, name)], partial(distance, call))


def anyones(call: Call, name: str) -> CharacterRow:
    rows = visible(call, name)
    found = [rows[each] for each in typed.matching(name, rows)]
    nearest = min((distance(call, row) for row in found), default=0)
    if len(near := [row for row in found if distance(call, row) == nearest]) == 1:
        return near[0]
    return typed.pick(name, rows, "character", "/character list shows yours.")


def resting(call: Call) -> dict[str, CharacterRow]:
    """Those whose wounds this table's GM may change outside a fight."""
    rows = [*characters.at_table(call.db, call.table.id), *characters.homeless(call.db, call.caller.guild, NEARBY)]
    return by_name(row for row in rows if not row.fight_id)


def whole_name(name: str, rows: dict[str, CharacterRow]) -> CharacterRow | None:
    """Only the whole name will do, so that making Jake never changes Jakeman."""
    if not (alike := {each: row for each, row in rows.items() if typed.key(each) == typed.key(name)}):
        return None
    return typed.pick(name, alike, "character of yours")


def of_button(call: Call, character: str) -> CharacterRow:
    row = characters.get(call.db, int(character))
    if not row or (row.guild_id, row.owner_id) != (call.caller.guild, call.caller.user):
        raise Refusal("That is not one of your characters any more. /character list shows yours.")
    return row


def current(call: Call, row: CharacterRow) -> Character:
    """For reading only: in a fight, it has the wounds of the fight's copy."""
    character = Character(call, row)
    if row.fight_id and (fight := fights.get(call.db, row.fight_id)):
        with suppress(DamagedFight):
            character.take_wounds(Fight(call, fight).party[row.id])
    return character


def require_ruleset(row: CharacterRow, ruleset: AnyRuleset) -> None:
    if row.ruleset != ruleset.name:
        raise Refusal(
            f"{row.name} is a {row.ruleset} character, not a {ruleset.name} one. "
            f"Name another, or make one with /{ruleset.name} character."
        )


def require_free(call: Call, row: CharacterRow) -> None:
    if row.fight_id and (fight := fights.get(call.db, row.fight_id)) and fight.running:
        if fight.channel_id == call.caller.channel:
            raise Refusal(f"{row.name} is already in this fight. /fight leave takes them out of it.")
        raise Busy(row.name, fight.channel_id)
