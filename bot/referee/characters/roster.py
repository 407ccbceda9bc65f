"""A player's characters: making, renaming, listing, showing and deleting them."""

from contextlib import suppress

from bot.engine import typed
from bot.engine.lines import OPEN
from bot.engine.markup import bold, listed, small
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.referee import controls
from bot.referee.access import Who, is_gm
from bot.referee.call import Call
from bot.referee.characters import sheets, transfer
from bot.referee.controls import CANCEL, NUMBER, button
from bot.referee.messages import Control, Panel, Reply
from bot.referee.people import directory
from bot.referee.people.directory import Named
from bot.referee.records import lookup
from bot.referee.records.character import Character
from bot.referee.records.placed import Placed
from bot.referee.records.rulesets import Uninstalled
from bot.referee.records.subject import require_free
from bot.rules import RULESETS
from bot.store import characters
from bot.store.characters import CharacterRow
from bot.store.formats import Damaged


def write(call: Call, /, ruleset: AnyRuleset, name: str, **options: str | int | None) -> Reply:
    name = typed.name(name)
    if row := lookup.whole_name(name, lookup.mine(call)):
        lookup.require_ruleset(row, ruleset)
        return sheets.change(call, row, options)
    fighter = ruleset.create()
    fighter.name = name
    ruleset.edit(fighter, options)
    return sheets.shown(Character.create(call, ruleset, fighter), f"Press Join, or use /{ruleset.name} join.")


def rename(call: Call, name: str, to: str) -> Reply:
    return sheets.change(call, directory.own_character(call, name), {}, typed.name(to))


def can_be_shown(named: Named) -> None:
    if not named.is_player and not is_gm(named.call):
        raise Refusal(f"{named.name} is not a player's character, so only the GM can see that sheet.")


def show(call: Call, name: str, public: bool = False) -> Reply:
    named = directory.here(call).find(name, can_be_shown)
    if not named.is_player:
        return Reply(npc_sheet(named.placed), public=public)
    character = lookup.current(call, directory.row_of(named))
    return Reply(sheets.sheet(character), public=True) if public else sheets.shown(character)


def npc_sheet(placed: Placed) -> list[str]:
    rows = [row for row in placed.ruleset.board(placed.state).rows if row.piece is placed.piece]
    figures = OPEN.row(rows[0]) if rows else [placed.piece.name]
    return [*figures, *placed.ruleset.describe_piece(placed.state, placed.piece)]


def list_own(call: Call) -> Reply:
    lines = []
    for row in lookup.mine(call).values():
        try:
            first, *rest = lookup.current(call, row).board_lines()
        except Uninstalled as missing:
            first = bold(row.name)
            rest = [small(str(missing))]
        except (Damaged, Refusal):
            first = f"{bold(row.name)} · cannot be read: tell the host, or use /character delete"
            rest = []
        lines += [f"{first} · {row.ruleset}{' · in a fight' if row.fight_id else ''}", *rest]
    commands = listed((f"/{name} character" for name in RULESETS), "or")
    return Reply(lines or [f"You have no characters in this server. Make one with {commands}, or press Join."])


def delete(call: Call, name: str) -> Reply:
    """Delete one of the caller's characters, asking first unless the whole name was typed."""
    if row := lookup.whole_name(name, lookup.mine(call)):
        return erase(call, row)
    row = directory.own_character(call, name)
    require_free(call, row)
    confirm = Control(id=controls.make("delete", row.id), label=f"Delete {row.name}", style="danger")
    return Reply([f"By {typed.quoted(name)}, do you mean {bold(row.name)}?"], [Panel(buttons=[confirm, CANCEL])])


@button("delete", NUMBER, Who.OWNER, shown_as="Delete, for a character")
def confirmed(call: Call, character: str) -> Reply:
    return erase(call, lookup.of_button(call, character))


def erase(call: Call, row: CharacterRow) -> Reply:
    require_free(call, row)
    reply = Reply([f"Deleted {row.name}."])
    with suppress(Damaged):
        reply.files = [transfer.as_file(Character(call, row))]
        reply.lines.append("/character import brings them back from this file.")
    characters.delete(call.db, row.id)
    return reply
