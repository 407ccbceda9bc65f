"""Carrying a ruling out on whomever it names: in the fight, or resting at the table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.engine import typed
from bot.engine.lines import OPEN
from bot.engine.markup import capital, small
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter, Piece, State
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.people import groups, naming
from bot.referee.people.groups import Target
from bot.referee.play.advance import play_on
from bot.referee.records import cast, entries, journal, lookup
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight
from bot.referee.records.journal import secret
from bot.referee.views.decrees import label_for
from bot.store import characters
from bot.store.cast import CastRow
from bot.store.characters import CharacterRow

MOST_AT_REST = 40


@dataclass
class Ruling:
    what: str  # with its figures, such as “/gm damage of 5”
    apply: Callable[[Play[Any], list[Piece]], None]
    ruleset: AnyRuleset | None = None  # where it is for only one

    def label(self, targets: Sequence[groups.Named]) -> str:
        return f"{self.what} on {groups.names(targets)}"


def candidates(call: Call, fight: Fight | None) -> dict[str, Target | CastRow]:
    found = naming.candidates(call, fight)
    taken = set(map(typed.key, found))
    return found | {
        f"{name} (cast)" if typed.key(name) in taken else name: row for name, row in cast.resting(call).items()
    }


def named(call: Call, fight: Fight | None, text: str, *, people: bool) -> list[Target | CastRow]:
    return groups.among(call, fight, text, candidates(call, fight), people=people)


def overrule(call: Call, fight: Fight | None, targets: Sequence[Target | CastRow], ruling: Ruling) -> Reply:
    pieces = [each for each in targets if isinstance(each, Piece)]
    rows = [each for each in targets if isinstance(each, CharacterRow)]
    kept = [each for each in targets if isinstance(each, CastRow)]
    if len(targets) > MOST_AT_REST and not pieces:
        raise Refusal(f"That is {len(targets)} who are in no fight. Name at most {MOST_AT_REST} of those at a time.")
    if pieces and (rows or kept):
        raise Refusal(f"{(rows or kept)[0].name} is not in this fight. Have them join it, or name them on their own.")
    if rows and kept:
        raise Refusal(f"{kept[0].name} is in the cast, which is private. Name them apart from players' characters.")
    if kept:
        return in_cast(call, kept, ruling)
    if rows:
        return at_rest(call, rows, ruling)
    assert fight
    return in_fight(fight, pieces, ruling)


def bearers(state: State[Any], pieces: list[Piece]) -> list[Piece]:
    """Those who share their wounds count once. People come first, since a vehicle's fate may turn on theirs."""
    if len(pieces) == 1:
        return pieces
    people = [state.bearer(piece) for piece in pieces if isinstance(piece, Fighter)]
    return list({each.id: each for each in [*people, *(p for p in pieces if not isinstance(p, Fighter))]}.values())


def in_fight(fight: Fight, pieces: list[Piece], ruling: Ruling) -> Reply:
    fight.require_ruleset(ruling.ruleset)
    concerned = bearers(fight.state, pieces)
    label = label_for(fight.state, ruling.what, concerned)
    were = {character: (fighter.name, fighter.sheet) for character, fighter in fight.party.items()}
    ruling.apply(fight.play, pieces)
    fight.play.notice_wounds()
    for character, fighter in fight.party.items():
        if (fighter.name, fighter.sheet) != were[character]:
            amend(fight.call, fighter, *were[character])
    play_on(fight, label, "override")
    if not fight.draft:  # of which the GM is shown the whole board
        ids = {piece.id for piece in concerned}
        for row in fight.board.rows:
            if row.piece.id in ids:
                fight.call.tell(*OPEN.row(replace(row, icon="")))
    return Reply()


def amend(call: Call, fighter: Fighter, name: str, sheet: Any) -> None:
    """Passes on only what the GM changed, since the player may have edited the stored sheet meanwhile."""
    row = characters.get(call.db, fighter.character)
    assert row
    character, before = Character(call, row), sheet.model_dump()
    changes = {field: value for field, value in fighter.sheet.model_dump().items() if value != before[field]}
    with character.changing() as stored:
        stored.refit(type(sheet).model_validate(stored.sheet.model_dump() | changes))
        if fighter.name != name:
            character.rename(fighter.name)


def at_rest(call: Call, rows: list[CharacterRow], ruling: Ruling) -> Reply:
    party = {row.id: Character(call, row) for row in rows}
    play, label = naming.scratch(call, ruling.ruleset or party[rows[0].id].ruleset), ruling.label(rows)
    for number, character in enumerate(party.values(), 1):
        if not ruling.ruleset and character.ruleset is not play.ruleset:
            raise Refusal(f"{rows[0].name} and {character.name} are from different games. Name them one at a time.")
        lookup.require_ruleset(character.row, play.ruleset)
        character.fighter.id, play.state.fighters[number] = number, character.fighter
    play.notice_wounds()
    ruling.apply(play, [party[row.id].fighter for row in rows])
    play.notice_wounds()
    shown = []
    for character in party.values():
        with character.changing() as fighter:
            if fighter.name != character.name:
                character.rename(fighter.name)
        shown += [*character.condition(), small(capital(character.outlook()))]
    entry = entries.entry("override", label, play.lines(), play=play)
    journal.aside(call, entry)
    call.announce(*entry.lines, *shown)
    return Reply()


def in_cast(call: Call, rows: list[CastRow], ruling: Ruling) -> Reply:
    """The table hears nothing of it."""
    label, lines = secret(ruling.label(rows)), []
    for member in [cast.Member(call, row) for row in rows]:
        if ruling.ruleset not in (None, member.ruleset):
            raise Refusal(f"{member.name} is from another game, {member.ruleset.title}. Name someone else.")
        with member.changing() as play:
            ruling.apply(play, [member.piece])
        lines += [*OPEN.story(play.lines()), *member.condition(), small(capital(member.outlook()))]
    journal.step(call, label)
    return Reply(lines)
