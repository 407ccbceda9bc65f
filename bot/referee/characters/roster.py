"""A player's characters: making, editing, listing, showing and deleting them."""

from contextlib import suppress

from bot.engine import typed
from bot.engine.markup import bold, capital, listed, mention, small
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.referee.call import Call
from bot.referee.changes.playing import play_on
from bot.referee.characters import transfer
from bot.referee.messages import Reply
from bot.referee.records import lookup
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight
from bot.referee.records.rulesets import Uninstalled
from bot.rules import RULESETS
from bot.store import characters
from bot.store.formats import Damaged


def write(call: Call, /, ruleset: AnyRuleset, name: str, **options: str | int | None) -> Reply:
    """Only the whole name edits, so that making Jake never changes Jakeman."""
    name = typed.name(name)
    row = next((row for each, row in lookup.mine(call).items() if typed.key(each) == typed.key(name)), None)
    if not row:
        fighter = ruleset.create()
        fighter.name = name
        ruleset.edit(fighter, options)
        return Reply(
            [*sheet(Character.create(call, ruleset, fighter)), small(f"Press Join, or use /{ruleset.name} join.")]
        )
    lookup.require_ruleset(row, ruleset)
    shown = lookup.current(call, row)
    harm, was = shown.fighter.harm, shown.fighter.sheet
    ruleset.edit(shown.fighter, options)
    if shown.fighter.sheet == was:
        return Reply([*sheet(shown), small("Nothing was changed.")])
    if shown.fighter.harm < harm:
        raise Refusal(
            f"That sheet has no room for the wounds that {row.name} carries. Change it once they have healed."
        )

    character, fight = Character(call, row), Fight.find(call)
    character.touch()
    character.fighter.refit(shown.fighter.sheet)
    character.changed()
    changes = listed(f"{option} {value[:100]}" for option, value in typed.given(options).items())
    news = f"📝 {bold(row.name)}'s sheet has changed: {changes}."
    if fight and fight.id == row.fight_id and not fight.state.begun:
        fight.party[row.id].refit(shown.fighter.sheet)
        fight.play.emit(news)
        play_on(fight, f"the change to {row.name}'s sheet")
    else:
        call.announce(news + " The fight that they are in keeps the old one." * bool(row.fight_id))
    return Reply(sheet(shown if row.fight_id else character))


def sheet(character: Character) -> list[str]:
    return [
        *character.condition(),
        *character.ruleset.describe(character.fighter, character.rules),
        small(f"{capital(character.outlook(next_point=True))}"),
        small(f"{character.ruleset.title} · {mention(character.row.owner_id)}"),
    ]


def show(call: Call, name: str) -> Reply:
    return Reply(sheet(lookup.current(call, lookup.anyones(call, name))))


def list_own(call: Call) -> Reply:
    lines = []
    for row in lookup.mine(call).values():
        try:
            first, *rest = lookup.current(call, row).condition()
        except Uninstalled as missing:
            first, rest = bold(row.name), [small(str(missing))]
        except (Damaged, Refusal):
            first, rest = f"{bold(row.name)} · cannot be read: tell the host, or use /character delete", []
        lines += [f"{first} · {row.ruleset}{' · in a fight' * bool(row.fight_id)}", *rest]
    commands = listed((f"/{name} character" for name in RULESETS), "or")
    return Reply(lines or [f"You have no characters in this server. Make one with {commands}, or press Join."])


def delete(call: Call, name: str) -> Reply:
    row = lookup.own(call, name)
    lookup.require_free(call, row)
    files = []
    with suppress(Damaged):
        files = [transfer.as_file(Character(call, row))]
    characters.delete(call.db, row.id)
    return Reply(
        [f"Deleted {row.name}.{' /character import brings them back from this file.' * bool(files)}"], files=files
    )
