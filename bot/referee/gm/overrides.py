"""Damage, healing and changes of figure, by the rules, in a fight or outside one."""

from collections.abc import Callable
from typing import Any

from bot.engine import limits, typed
from bot.engine.markup import bold, capital, small
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter, Piece
from bot.referee.call import Call
from bot.referee.changes.decrees import decree, receipt
from bot.referee.changes.naming import find, scratch
from bot.referee.changes.playing import play_on
from bot.referee.messages import Reply
from bot.referee.records import journal, lookup
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight
from bot.store import characters
from bot.store.characters import CharacterRow

Ruling = Callable[..., None]  # the play, then the pieces that were named


def overrule(call: Call, names: list[str], ruling: Ruling, ruleset: AnyRuleset | None = None) -> Reply:
    fight = Fight.find(call)
    targets = [find(call, fight, name) for name in names]
    label = f"/{call.command} on {targets[-1].name}"
    pieces, rows = [t for t in targets if isinstance(t, Piece)], [t for t in targets if isinstance(t, CharacterRow)]
    if pieces and rows:
        raise Refusal(f"{rows[0].name} is not in this fight. Have them join it first.")
    if rows:
        outside(call, rows, ruling, ruleset, label)
        return Reply()
    assert fight
    fight.require_ruleset(ruleset)
    sheets = {character: fighter.sheet for character, fighter in fight.party.items()}
    apply(fight.play, ruling, pieces)
    for character, fighter in fight.party.items():
        if fighter.sheet != sheets[character]:
            amend_sheet(call, fighter, sheets[character])
    return receipt(play_on(fight, label, "override"))


def apply(play: Play[Any], ruling: Ruling, pieces: list[Piece]) -> None:
    harm = [(fighter, fighter.harm) for fighter in play.state.fighters.values()]
    ruling(play, *pieces)
    for fighter, before in harm:
        fighter.wounded |= fighter.harm > before


def amend_sheet(call: Call, fighter: Fighter, was: Any) -> None:
    """Passes on only what the GM changed, since the player may have edited the stored sheet meanwhile."""
    row = characters.get(call.db, fighter.character)
    assert row
    character, before = Character(call, row), was.model_dump()
    changes = {field: value for field, value in fighter.sheet.model_dump().items() if value != before[field]}
    character.touch()
    character.fighter.refit(type(was).model_validate(character.fighter.sheet.model_dump() | changes))
    character.save()


def outside(call: Call, rows: list[CharacterRow], ruling: Ruling, ruleset: AnyRuleset | None, label: str) -> None:
    party = {row.id: Character(call, row) for row in rows}
    play = scratch(call, ruleset or party[rows[0].id].ruleset)
    for number, character in enumerate(party.values(), 1):
        lookup.require_ruleset(character.row, play.ruleset)
        character.fighter.id, play.state.fighters[number] = number, character.fighter
    apply(play, ruling, [party[row.id].fighter for row in rows])
    target = party[rows[-1].id]
    target.touch()
    target.changed()
    entry = journal.entry("override", label, play.lines(), play=play)
    journal.aside(call, entry)
    call.announce(*entry.lines, *target.condition(), small(capital(target.outlook())))


def by_ruleset(
    call: Call, ruleset: AnyRuleset, names: list[str], what: str, action: Ruling, reason: str | None
) -> Reply:
    """An override that only one ruleset has."""

    def ruling(play: Play[Any], *pieces: Piece) -> None:
        play.emit(decree(what, reason))
        action(play, *pieces)

    return overrule(call, names, ruling, ruleset)


def damage(call: Call, target: str, amount: int, kind: str | None, reason: str | None) -> Reply:
    def ruling(play: Play[Any], piece: Piece) -> None:
        kinds = play.ruleset.damage_kinds
        chosen = typed.word(kind, kinds, f"kind of {play.ruleset.name} damage") if kind else kinds[0]
        play.emit(decree(f"deals {amount} {chosen} damage to {bold(piece.name)}", reason, piece))
        play.ruleset.damage(play, piece, amount, chosen)

    typed.within(amount, "amount", 1, limits.AMOUNT)
    return overrule(call, [target], ruling)


def heal(call: Call, target: str, amount: int | None, reason: str | None) -> Reply:
    def ruling(play: Play[Any], piece: Piece) -> None:
        play.emit(decree(f"heals {bold(piece.name)} {f'by {amount}' if amount else 'in full'}", reason, piece))
        play.ruleset.heal(play, piece, amount)

    if amount is not None:
        typed.within(amount, "amount", 1, limits.AMOUNT)
    return overrule(call, [target], ruling)


def set_field(
    call: Call, target: str, field: str, value: str, reason: str | None, ruleset: AnyRuleset | None = None
) -> Reply:
    def ruling(play: Play[Any], piece: Piece) -> None:
        name = typed.word(field, play.ruleset.fields(piece), f"field of {piece.name}")
        play.emit(decree(f"sets {bold(piece.name)}'s {name.replace('_', ' ')} to {value}", reason, piece))
        play.ruleset.set(play, piece, name, value)

    value = typed.prose(value, "value")
    return overrule(call, [target], ruling, ruleset)
