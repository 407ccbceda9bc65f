"""The directory of names: everyone and everything that a caller can name here. Commands and autocomplete share it.

A name means the same one to every command. Of several who share it, the nearest has it: first the board, then the
reserves, the cast, the caller's own characters, this table's, and the server's. The rest have labels, such as
“Baron (cast)” and “Baron #12”. Each command gives a `Check`, which refuses those whom it cannot use.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, partial
from itertools import islice
from typing import Any, NoReturn

from bot.engine import typed
from bot.engine.grouping import grouped
from bot.engine.markup import listed
from bot.engine.pieces import Piece
from bot.engine.refusal import Refusal
from bot.engine.ruleset import AnyRuleset
from bot.engine.state import State
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.messages import Suggestion
from bot.referee.records import cast, lookup
from bot.referee.records.cast_member import Member
from bot.referee.records.character import Character
from bot.referee.records.fight import Fight
from bot.referee.records.placed import Placed, in_reserve, on_board
from bot.referee.records.rulesets import ruleset_named
from bot.referee.records.subject import Subject
from bot.store import characters
from bot.store.cast import CastRow
from bot.store.characters import CharacterRow
from bot.store.formats import Damaged

NEARBY = 100  # of a server's other characters, how many answer to less than their whole name
MOST_LISTED = 25  # in a refusal, and in autocomplete
MOST_TRIED = 60  # how many are loaded in search of those, since all might be unfit


class Place(IntEnum):
    """Where someone is, nearest first. Whoever is in the fight here is found there, and nowhere else."""

    BOARD = 0
    RESERVE = 1
    CAST = 2
    CHARACTER = 3


NOTES = {Place.BOARD: "", Place.RESERVE: "in reserve", Place.CAST: "cast", Place.CHARACTER: "a player's"}


@dataclass(eq=False)
class Named:
    """One person or thing in the directory. Its figures are loaded only when they are wanted."""

    call: Call
    name: str
    place: Place
    ruleset: str
    side: str = ""
    here: Placed | None = None  # for one in the fight here
    row: CastRow | CharacterRow | None = None  # for any other
    label: str = ""  # its name, told apart from any namesake's

    @property
    def character(self) -> int:
        """The id of the player's character that it is, or 0."""
        if self.here:
            return self.here.character
        return self.row.id if isinstance(self.row, CharacterRow) else 0

    @property
    def is_player(self) -> bool:
        return bool(self.character)

    @property
    def kept(self) -> int:
        """Its id in the cast, or 0. One who has been dropped keeps an id that the cast no longer has."""
        if self.here:
            return self.here.kept
        return self.row.id if isinstance(self.row, CastRow) else 0

    @property
    def distance(self) -> tuple[int, int]:
        if not isinstance(self.row, CharacterRow) or self.row.owner_id == self.call.caller.user:
            return self.place, 0
        return self.place, 1 if self.row.table_id == self.call.table.id else 2

    @property
    def is_at_this_table(self) -> bool:
        return not self.row or self.row.table_id == self.call.table.id

    @cached_property
    def subject(self) -> Subject:
        """Load one who is not in the fight here."""
        assert self.row
        return Member(self.call, self.row) if isinstance(self.row, CastRow) else Character(self.call, self.row)

    @property
    def is_loaded(self) -> bool:
        return "subject" in vars(self)

    @cached_property
    def placed(self) -> Placed:
        """Its piece as it now stands, wherever that is. Outside the fight here, it is for reading only."""
        if self.here:
            return self.here
        subject = self.subject.as_it_stands()
        return Placed(ruleset_named(self.call.db, self.ruleset), subject.piece, subject.scene())

    @property
    def piece(self) -> Piece:
        return self.placed.piece

    @property
    def state(self) -> State[Any]:
        """The fight or scene that holds its piece."""
        return self.placed.state

    def scene(self) -> State[Any]:
        return self.placed.scene()


Check = Callable[[Named], None]


def anyone(_: Named) -> None:
    """The check that refuses no one."""


def passes(check: Check, named: Named) -> bool:
    try:
        check(named)
    except (Refusal, Damaged):
        return False
    return True


class Directory:
    def __init__(self, call: Call, fight: Fight | None) -> None:
        self.call = call
        self.fight = fight
        self.tries_left = MOST_TRIED

    @cached_property
    def board(self) -> list[Named]:
        return self.of_fight(on_board(self.fight.ruleset, self.fight.state), Place.BOARD) if self.fight else []

    @cached_property
    def npcs(self) -> list[Named]:
        """The reserves and the cast, of whom only a GM knows."""
        if not is_gm(self.call):
            return []
        fight = self.fight
        waiting = self.of_fight(in_reserve(fight.ruleset, fight.state), Place.RESERVE) if fight else []
        present = {each.kept for each in (*self.board, *waiting)}
        rows = [row for row in cast.named(self.call).values() if row.id not in present]
        return [*waiting, *(Named(self.call, row.name, Place.CAST, row.ruleset, row.side, row=row) for row in rows)]

    @cached_property
    def labelled(self) -> dict[str, Named]:
        """Everyone by label, nearest first."""
        return with_labels([*self.board, *self.npcs, *self.characters])

    @cached_property
    def by_loose_label(self) -> dict[str, list[str]]:
        return grouped(self.labelled, typed.loose)

    def of_fight(self, pieces: Iterable[Placed], place: Place) -> list[Named]:
        found = []
        for placed in pieces:
            name = placed.name
            side = placed.reserve.side if placed.reserve else placed.piece.side
            found.append(Named(self.call, name, place, placed.ruleset.name, side, here=placed, label=name))
        return found

    @cached_property
    def characters(self) -> list[Named]:
        """The caller's, this table's, those whose table is gone and the server's newest, unless they are here."""
        db = self.call.db
        caller = self.call.caller
        rows = [
            *characters.owned(db, caller.guild, caller.user),
            *characters.at_table(db, self.call.table.id),
            *characters.homeless(db, caller.guild, NEARBY),
            *characters.newest(db, caller.guild, NEARBY),
        ]
        present = {each.character for each in self.board}
        absent = {row.id: row for row in rows if row.id not in present}
        return [Named(self.call, row.name, Place.CHARACTER, row.ruleset, row=row) for row in absent.values()]

    def exactly(self, text: str) -> Named | None:
        """Whoever has that whole label, however it is cased or accented."""
        text = typed.clean(text)
        if on_the_board := next((each for each in self.board if each.name == text), None):
            return on_the_board
        found = typed.matching(text, self.by_loose_label.get(typed.loose(text), []))
        return self.labelled[found[0]] if len(found) == 1 else None

    def knows(self, text: str) -> bool:
        return self.exactly(text) is not None

    def find(self, text: str, check: Check = anyone) -> Named:
        """Find whom a name, or a part of one, means. A refusal says why not, and what might be typed instead."""
        text = typed.clean(text)
        named = self.exactly(text) or self.search_the_server(text) or self.likeliest(text, check)
        try:
            check(named)
        except Refusal as refusal:
            if others := [typed.quoted(each.label) for each in self.namesakes(named) if passes(check, each)]:
                raise Refusal(f"{refusal} For another of that name, type {listed(others[:5], 'or')}.") from None
            raise
        return named

    def search_the_server(self, text: str) -> Named | None:
        """Look for a character who is too far off to be listed, by its whole name."""
        names = {text, re.sub(" #[0-9]+#*$", "", text)}
        rows = [row for name in names for row in characters.called(self.call.db, self.call.caller.guild, name, NEARBY)]
        known = {each.character for each in self.labelled.values()}
        if unknown := [row for row in rows if row.id not in known]:
            self.characters += [Named(self.call, row.name, Place.CHARACTER, row.ruleset, row=row) for row in unknown]
            del self.labelled, self.by_loose_label
            return self.exactly(text)
        return None

    def likeliest(self, text: str, check: Check) -> Named:
        """Read part of a name. It means one whom the command can use, and one in the fight before any other."""
        found = [self.labelled[label] for label in typed.matching(text, self.labelled)]
        if not found:
            self.refuse_unknown(text, check)
        usable = [*islice((each for each in found if passes(check, each)), MOST_LISTED)]
        if not usable:
            return found[0]
        in_fight = [each for each in usable if each.place is Place.BOARD]
        at_table = [each for each in usable if each.distance < (Place.CHARACTER, 2)]
        nearest = in_fight or at_table or usable
        if len(nearest) > 1:
            labels = listed([each.label for each in nearest[:10]], "or")
            raise Refusal(f"{typed.quoted(text)} could be {labels}. Type more of the name.")
        return nearest[0]

    def refuse_unknown(self, text: str, check: Check) -> NoReturn:
        close = [label for label in typed.near(text, self.labelled) if passes(check, self.labelled[label])]
        if close:
            hint = f" Did you mean {listed(close, 'or')}?"
        else:
            usable = (label for label, each in self.labelled.items() if self.can_suggest(check, each))
            choices = [*islice(usable, MOST_LISTED)]
            hint = f" Choose from {listed(choices, 'or')}." if choices else ""
        raise Refusal(f"There is no one here called {typed.quoted(text)}.{hint}")

    def namesakes(self, named: Named) -> list[Named]:
        key = typed.key(named.name)
        return [each for each in self.labelled.values() if each is not named and typed.key(each.name) == key]

    def can_suggest(self, check: Check, named: Named) -> bool:
        """Whether one passes the check. Once so many have been loaded, no more are, and more must be typed."""
        if named.here or named.is_loaded:
            return passes(check, named)
        if not self.tries_left:
            return False
        is_usable = passes(check, named)
        if named.is_loaded:
            self.tries_left -= 1
        return is_usable

    def suggestion(self, check: Check, label: str) -> Suggestion | None:
        named = self.labelled[label]
        return Suggestion(label, NOTES[named.place]) if self.can_suggest(check, named) else None

    def offer(self, check: Check = anyone) -> list[Suggestion]:
        """Suggest the first who fit what is being typed, of those whom the command can use."""
        return first_suggestions(self.call, self.labelled, partial(self.suggestion, check))


def first_suggestions(
    call: Call, values: Iterable[str], suggestion: Callable[[str], Suggestion | None]
) -> list[Suggestion]:
    """Try the values that hold what is being typed, those that begin with it first, until a menu is full."""
    wanted = typed.key(call.typing)
    fitting = [value for value in values if wanted in typed.key(value)]
    fitting.sort(key=lambda value: not typed.key(value).startswith(wanted))
    return [*islice(filter(None, map(suggestion, fitting)), MOST_LISTED)]


def with_labels(everyone: list[Named]) -> dict[str, Named]:
    """Label everyone. The nearest has a shared name to itself, unless another is just as near."""
    everyone = sorted(everyone, key=lambda each: each.distance)
    namesakes = grouped(everyone, lambda each: typed.spelling(each.name))
    taken = set(namesakes)
    for first, *others in namesakes.values():
        is_tied = bool(others) and first.place is Place.CHARACTER and others[0].distance == first.distance
        first.label = first.name
        for each in [first, *others] if is_tied else others:
            each.label = f"{each.name} {tag(each)}"
            while typed.spelling(each.label) in taken:
                each.label += "#"
            taken.add(typed.spelling(each.label))
    return {each.label: each for each in everyone}


def tag(named: Named) -> str:
    return f"#{named.character}" if named.is_player else f"({named.place.name.lower()})"


# Checks that several commands share


def a_character(named: Named) -> None:
    if not named.is_player:
        raise Refusal(f"{named.name} is not a player's character. /character list shows yours.")


def in_this_fight(named: Named) -> None:
    if named.place is Place.CAST:
        raise Refusal(f"{named.name} is in the cast, and not in this fight. /cast bring brings them in.")
    if named.place is Place.CHARACTER:
        raise Refusal(f"{named.name} is not in this fight. /fight status shows who is.")


def on_the_board(named: Named) -> None:
    in_this_fight(named)
    if named.place is Place.RESERVE:
        raise Refusal(f"{named.name} is in reserve, off the board. Use /cast bring first.")


def of_game(ruleset: str, named: Named) -> None:
    if named.ruleset != ruleset:
        raise Refusal(f"{named.name} is a {named.ruleset} character, not a {ruleset} one. Name another.")


def row_of(named: Named) -> CharacterRow:
    """The stored row of a player's character."""
    row = named.row or characters.get(named.call.db, named.character)
    assert isinstance(row, CharacterRow)
    return row


def here(call: Call) -> Directory:
    """The directory of this channel. A fight that cannot be read hides no one else."""
    try:
        return Directory(call, Fight.find(call))
    except Refusal:
        return Directory(call, None)


def character(call: Call, name: str) -> CharacterRow:
    """Find any player's character."""
    return row_of(here(call).find(name, a_character))


def own_character(call: Call, name: str, ruleset: AnyRuleset | None = None) -> CharacterRow:
    """Find one of the caller's characters, by its label too. Another's whole name is never read as part of theirs."""
    mine = lookup.mine(call)
    if row := lookup.whole_name(name, mine):
        return row
    named = here(call).exactly(name)
    if named and named.character in {row.id for row in mine.values()}:
        return row_of(named)
    if named and named.is_at_this_table:
        raise Refusal(f"There is no character of yours called {named.name}. /character list shows them.")
    return lookup.own(call, name, ruleset)
