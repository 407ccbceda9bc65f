"""Whom an override can fall on, and carrying it out on them: on the board, or between fights."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

from bot.engine.grouping import grouped
from bot.engine.lines import OPEN
from bot.engine.markup import channel_link
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import Fighter, Piece, State
from bot.referee.call import Call
from bot.referee.gm.aftermaths import Apply, Replay, apply_to_people
from bot.referee.messages import Reply
from bot.referee.people import groups
from bot.referee.people.directory import Directory, Named, Place, of_game, on_the_board
from bot.referee.people.groups import Picker
from bot.referee.play.advance import play_on
from bot.referee.play.scratch import scratch
from bot.referee.records import copies, entries, journal
from bot.referee.records.cast_member import Member
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight
from bot.referee.records.journal import secret
from bot.referee.records.subject import Subject, require_free
from bot.referee.views.decrees import label_for
from bot.store import cast, characters
from bot.store.characters import CharacterRow

MOST_AT_REST = 40


@dataclass
class Override:
    what: str  # with its figures, such as “/gm damage of 5”
    apply: Apply


def can_be_overridden(named: Named) -> None:
    """The check on whose figures this table's GM may change."""
    row = named.row
    call = named.call
    if not row:
        on_the_board(named)
        return
    is_elsewhere = isinstance(row, CharacterRow) and row.table_id != call.table.id and row.channel_id is not None
    if is_elsewhere and call.caller.user not in call.table_of(row.guild_id, row.table_id).gms:
        raise Refusal(f"{row.name} belongs to another table. Only its GMs can change their wounds: ask them.")
    require_free(call, row, "Use this command there.")
    if is_elsewhere:
        raise Refusal(f"{row.name} belongs to your table in {channel_link(row.table_id)}. Use this command there.")


def picker(call: Call, ruleset: AnyRuleset | None = None, *, people: bool = False) -> Picker:
    """Reads an override's targets. With `ruleset`, the override is one that only that game has."""

    def check(named: Named) -> None:
        can_be_overridden(named)
        if ruleset and named.here and fight:
            fight.require_ruleset(ruleset)
        elif ruleset:
            of_game(ruleset.name, named)

    fight = Fight.find(call)
    return Picker(Directory(call, fight), check, people=people)


def carry_out(override: Override, finder: Picker, targets: Sequence[Named]) -> Reply:
    call = finder.directory.call
    fight = finder.directory.fight
    away = [each for each in targets if not each.here]
    if fight and not away:
        return in_fight(fight, [each.piece for each in targets], override)
    if len(away) < len(targets):
        raise Refusal(f"{away[0].name} is not in this fight. Have them join it, or name them on their own.")
    if len(away) > MOST_AT_REST:
        raise Refusal(f"That is {len(away)} who are in no fight. Name at most {MOST_AT_REST} of those at a time.")
    kept = [each for each in away if each.place is Place.CAST]
    if kept and len(kept) < len(away):
        raise Refusal(f"{kept[0].name} is in the cast, which is private. Name them apart from players' characters.")
    if not kept and (other := next((each for each in away if each.ruleset != away[0].ruleset), None)):
        raise Refusal(f"{away[0].name} and {other.name} are from different games. Name them one at a time.")
    return between_fights(call, [each.subject for each in away], override)


def bearers(state: State[Any], pieces: list[Piece]) -> list[Piece]:
    """Count once those who share their wounds. People come first, since a vehicle's fate may turn on theirs."""
    if len(pieces) == 1:
        return pieces
    people = [state.bearer(piece) for piece in pieces if isinstance(piece, Fighter)]
    things = [piece for piece in pieces if not isinstance(piece, Fighter)]
    return list({each.id: each for each in [*people, *things]}.values())


def in_fight(fight: Fight, pieces: list[Piece], override: Override) -> Reply:
    concerned = bearers(fight.state, pieces)
    label = label_for(fight.state, override.what, concerned)
    names = {piece.id: piece.name for piece in pieces}
    sheets = {character: fighter.sheet for character, fighter in fight.party.items()}
    replay = Replay(fight.call, with_subjects(fight, pieces) if fight.draft else [])
    override.apply(fight.play, pieces)
    fight.play.notice_wounds()
    replay.leave_aftermaths(override.apply)
    if not fight.draft:  # which passes every change on by itself
        for piece in pieces:
            if piece.name != names[piece.id]:
                pass_on_name(fight, piece)
        for character, fighter in fight.party.items():
            if fighter.sheet != sheets[character]:
                pass_on_sheet(fight.call, fighter, sheets[character])
    play_on(fight, label, "override")
    if not fight.draft:  # of which the GM is shown the whole board
        ids = {piece.id for piece in concerned}
        for row in fight.board.rows:
            if row.piece.id in ids:
                fight.call.tell(*OPEN.row(replace(row, icon="")))
    return Reply()


def pass_on_name(fight: Fight, piece: Piece) -> None:
    """Give a piece's new name to the subject that it is a copy of, if it is one."""
    call = fight.call
    subject: Subject
    if isinstance(piece, Fighter) and piece.character and (character := characters.get(call.db, piece.character)):
        subject = Character(call, character)
    elif piece.kept and (member := cast.get(call.db, piece.kept)):
        subject = Member(call, member)
    else:
        return
    with subject.changing():
        subject.rename(piece.name)


def pass_on_sheet(call: Call, fighter: Fighter, old_sheet: Any) -> None:
    """Give a character only what the GM changed, since its player may have edited the stored sheet meanwhile."""
    row = characters.get(call.db, fighter.character)
    assert row
    before = old_sheet.model_dump()
    changes = {field: value for field, value in fighter.sheet.model_dump().items() if value != before[field]}
    character = Character(call, row)
    with character.changing():
        stored = character.fighter.sheet.model_dump()
        character.fighter.refit(type(old_sheet).model_validate(stored | changes))


def between_fights(call: Call, subjects: list[Subject], override: Override) -> Reply:
    """Override characters, which is announced, or some of the cast, which the table hears nothing of."""
    label = f"{override.what} on {groups.names(subjects)}"
    with ExitStack() as stack:
        for subject in dict.fromkeys(subjects):
            stack.enter_context(subject.changing())
        plays = [apply_together(call, together, override) for together in sharing_a_play(subjects)]
        entry = entries.entry("override", label, [line for play in plays for line in play.lines()], play=plays[0])
        for subject in subjects:
            if isinstance(subject.piece, Fighter):
                subject.piece.id = 1  # as in its own scene
    reports = [line for subject in dict.fromkeys(subjects) for line in subject.report()]
    if isinstance(subjects[0], Member):
        journal.step(call, secret(label))
        return Reply([*entry.lines, *reports])
    journal.outside_play(call, entry)
    call.announce(*entry.lines, *reports)
    return Reply()


def sharing_a_play(subjects: list[Subject]) -> list[list[Subject]]:
    """The people of each game together, and each vehicle or squad alone."""
    people = grouped((each for each in subjects if isinstance(each.piece, Fighter)), lambda each: each.ruleset.name)
    return [*people.values(), *([each] for each in subjects if not isinstance(each.piece, Fighter))]


def apply_together(call: Call, subjects: list[Subject], override: Override) -> Play[Any]:
    first = subjects[0]
    are_people = isinstance(first.piece, Fighter)
    play = scratch(call, first.ruleset) if are_people else Play(first.ruleset, first.scene(), call.dice)
    replay = Replay(call, [(subject.piece, subject) for subject in subjects])
    apply_to_people(play, [subject.piece for subject in subjects], override.apply)
    replay.leave_aftermaths(override.apply)
    return play


def with_subjects(draft: Fight, pieces: list[Piece]) -> list[tuple[Piece, Subject | None]]:
    """Pair each of a draft's pieces with whomever it stands for."""
    subjects = {id(placed.piece): subject for placed, subject in copies.in_play(draft.call, draft.play)}
    return [(piece, subjects.get(id(piece))) for piece in pieces]
