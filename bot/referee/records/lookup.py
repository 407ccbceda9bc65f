"""The caller's own characters, by name or by button."""

from bot.engine import typed
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.referee.call import Call
from bot.referee.records.character import Character
from bot.store import characters
from bot.store.characters import CharacterRow


def mine(call: Call) -> dict[str, CharacterRow]:
    return {row.name: row for row in characters.owned(call.db, call.caller.guild, call.caller.user)}


def own(call: Call, name: str, ruleset: AnyRuleset | None = None) -> CharacterRow:
    """Find one of the caller's characters. Part of a name is looked for first among those of that game."""
    rows = mine(call)
    if ruleset and not whole_name(name, rows):
        suitable = {each: row for each, row in rows.items() if row.ruleset == ruleset.name}
        if typed.matching(name, suitable):
            rows = suitable
    fix = f"Make one with /{ruleset.name} character." if ruleset else "/character list shows them."
    return typed.pick(name, rows, "character of yours", fix)


def whole_name(name: str, rows: dict[str, CharacterRow]) -> CharacterRow | None:
    """Find a character by its whole name only, so that making Jake never changes Jakeman."""
    if not (alike := {each: row for each, row in rows.items() if typed.key(each) == typed.key(name)}):
        return None
    return typed.pick(name, alike, "character of yours")


def of_button(call: Call, character: str) -> CharacterRow:
    row = characters.get(call.db, int(character))
    if not row or (row.guild_id, row.owner_id) != (call.caller.guild, call.caller.user):
        raise Refusal("That is not one of your characters any more. /character list shows yours.")
    return row


def current(call: Call, row: CharacterRow) -> Character:
    """Load a character for reading only, with the wounds that it has in its fight."""
    return Character(call, row).as_it_stands()


def require_ruleset(row: CharacterRow, ruleset: AnyRuleset) -> None:
    if row.ruleset != ruleset.name:
        raise Refusal(
            f"{row.name} is a {row.ruleset} character, not a {ruleset.name} one. "
            f"Name another, or make one with /{ruleset.name} character."
        )
