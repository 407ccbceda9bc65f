"""From a typed name to a stored character."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.referee.call import Call
from bot.referee.records.character import Character
from bot.referee.records.fight import Busy, DamagedFight, Fight
from bot.store import characters, fights
from bot.store.characters import CharacterRow


def by_name(rows: Iterable[CharacterRow]) -> dict[str, CharacterRow]:
    """Two players may each have a Jake. Then each is known by its number too."""
    rows = list(rows)
    times = Counter(typed.key(row.name) for row in rows)
    return {row.name if times[typed.key(row.name)] == 1 else f"{row.name} #{row.id}": row for row in rows}


def mine(call: Call) -> dict[str, CharacterRow]:
    return by_name(characters.owned(call.db, call.caller.guild, call.caller.user))


def own(call: Call, name: str, ruleset: AnyRuleset | None = None) -> CharacterRow:
    rows = mine(call)
    if ruleset and not any(typed.key(each) == typed.key(name) for each in rows):
        suitable = {each: row for each, row in rows.items() if row.ruleset == ruleset.name}
        rows = suitable if typed.matching(name, suitable) else rows
    fix = f"Make one with /{ruleset.name} character." if ruleset else "/character list shows them."
    return typed.pick(name, rows, "character of yours", fix)


def visible(call: Call) -> dict[str, CharacterRow]:
    """The server's characters. Of those with one name, it means the caller's own, or else this table's."""

    def distance(row: CharacterRow) -> int:
        return 0 if row.owner_id == call.caller.user else 1 if row.table_id == call.table.id else 2

    rows, nearest = sorted(characters.of_guild(call.db, call.caller.guild), key=distance), dict[str, int]()
    return by_name(row for row in rows if nearest.setdefault(typed.key(row.name), distance(row)) == distance(row))


def anyones(call: Call, name: str) -> CharacterRow:
    rows = visible(call)
    near = [each for each in typed.matching(name, rows) if rows[each].owner_id == call.caller.user]
    return rows[near[0]] if len(near) == 1 else typed.pick(name, rows, "character", "/character list shows yours.")


def resting(call: Call) -> dict[str, CharacterRow]:
    """Those whose wounds this table's GM may change outside a fight."""
    rows = [*characters.at_table(call.db, call.table.id), *characters.homeless(call.db, call.caller.guild)]
    return by_name({row.id: row for row in rows if not row.fight_id}.values())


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
