"""Naming several at once, alike in every command: a list, a side, “every Waiter”, or “party”."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, Protocol

from bot.engine import typed
from bot.engine.grouping import grouped
from bot.engine.markup import few, listed, small
from bot.engine.numbering import stem_of
from bot.engine.refusal import Refusal
from bot.engine.state import Fighter, Piece, State
from bot.referee.call import Call
from bot.referee.messages import Suggestion
from bot.referee.people.directory import Check, Directory, Named, Place, anyone, first_suggestions, on_the_board, passes
from bot.referee.records.fight import Fight
from bot.store import characters, steps
from bot.store.characters import CharacterRow

PARTY = "party"
MOST_ENTRIES = 50
MOST_EXCUSES = 5
MOST_IN_A_NOTE = 5


class Picker:
    """Reads lists and groups for one command.

    A group means those of it who are in the nearest place where the command can use any. The caller is told of others
    there who are left out. With `everywhere`, it quietly means all whom the command can use. With `people`, a side on
    the board is its people without their vehicles.
    """

    def __init__(
        self, directory: Directory, check: Check = anyone, *, people: bool = False, everywhere: bool = False
    ) -> None:
        self.directory = directory
        self.check = check
        self.people = people
        self.everywhere = everywhere

    def pick(self, text: str) -> list[Named]:
        """Find all whom the text means, each once, in the order named."""
        found = (each for entry in self.entries(text) for each in self.read(entry))
        return [*{each.character or id(each): each for each in found}.values()]

    def entries(self, text: str) -> list[str]:
        """Cut a list at its commas and semicolons, except those within a name such as “Smith, J.”."""
        parts = re.findall("[^,;]*[,;]", typed.clean(text) + ",")
        if len(parts) > MOST_ENTRIES:
            raise Refusal(
                f"That list has more than {MOST_ENTRIES} entries. Name a side, or a kind as in “every Waiter”."
            )
        labels = self.directory.labelled if len(parts) > 1 else {}
        with_commas = {typed.key(label) for label in labels if re.search("[,;]", label)}
        found = []
        while parts:
            lengths = range(len(parts), 1, -1) if with_commas else ()
            length = next((n for n in lengths if typed.key(joined(parts[:n])) in with_commas), 1)
            if entry := joined(parts[:length]):
                found.append(entry)
            del parts[:length]
        if not found:
            raise Refusal("No one is named there. Give a name, a list with commas, a side, “every Waiter” or “party”.")
        return found

    def read(self, entry: str) -> list[Named]:
        """Read one entry of a list."""
        if not self.is_read_as_a_group(entry):
            return [self.directory.find(entry, self.check)]
        named = self.directory.exactly(entry)
        if (group := typed.same(entry, self.groups)) is not None:
            return self.narrow(entry, group)
        if not named and (kind := re.fullmatch("every (.+)", entry, re.IGNORECASE)):
            return self.narrow(entry, self.every(kind[1]))
        try:
            return [self.directory.find(entry, self.check)]
        except Refusal as refusal:
            if not named and (close := [name for name in typed.near(entry, self.groups) if self.size_of(name)]):
                raise Refusal(f"{refusal} For a whole group, type {listed(close, 'or')}.") from None
            raise

    @cached_property
    def groups(self) -> dict[str, list[Named]]:
        directory = self.directory
        last_party = set(steps.last_party(directory.call.db, directory.call.table.id))
        everyone = [each for each in directory.labelled.values() if not (self.people and is_a_vehicle_here(each))]
        return sides_and_party(everyone, last_party)

    def every(self, kind: str) -> list[Named]:
        alike = kinds(self.directory.labelled.values())
        matches = typed.matching(kind, alike)
        usable = [name for name in matches if any(passes(self.check, each) for each in alike[name])]
        if matches:
            found = typed.pick(kind, {name: alike[name] for name in usable or matches[:1]}, "one here")
        else:
            self.directory.refuse_unknown(kind, self.check)
        # A squad may have the name of its vehicles, but is not one of them.
        pieces = [each.piece for each in found if each.place is Place.BOARD]
        return [each for each in found if each.place is not Place.BOARD or type(each.piece) is type(pieces[-1])]

    def usable(self, group: list[Named]) -> list[Named]:
        if self.everywhere:
            return [each for each in group if passes(self.check, each)]
        for alike in grouped(group, lambda each: each.place).values():
            if found := [each for each in alike if passes(self.check, each)]:
                return found
        return []

    def narrow(self, entry: str, group: list[Named]) -> list[Named]:
        if not (found := self.usable(group)):
            why = next(self.excuses(group[::-1]), "Give their names.")
            raise Refusal(f"There is no one here for {typed.quoted(entry)} to mean. {why}")
        if not self.everywhere:
            left_out = [each for each in group if each.place is found[0].place and each not in found]
            call = self.directory.call
            if len(left_out) > MOST_EXCUSES:
                call.tell(small(f"Left out: {names(left_out)}."))
            else:
                call.tell(*(small(f"Left out: {why}") for why in self.excuses(left_out)))
        return found

    def excuses(self, group: list[Named]) -> Iterator[str]:
        for named in group:
            try:
                self.check(named)
            except Refusal as refusal:
                yield str(refusal)

    def size_of(self, group: str) -> int:
        return len(self.usable(self.groups[group]))

    def offer(self) -> list[Suggestion]:
        """Suggest the party, then those whom the command can use, then each group of several."""
        directory = self.directory
        groups = self.groups | every_kind(directory.labelled.values())
        groups = {name: group for name, group in groups.items() if name == PARTY or len(group) > 1}

        def suggestion(value: str) -> Suggestion | None:
            if value in groups and self.is_read_as_a_group(value):
                return self.group_suggestion(value, groups[value])
            return directory.suggestion(self.check, value) if value in directory.labelled else None

        return first_suggestions(directory.call, dict.fromkeys([PARTY, *directory.labelled, *groups]), suggestion)

    def is_read_as_a_group(self, entry: str) -> bool:
        """The whole name of someone here, or of someone usable, wins over a group."""
        named = self.directory.exactly(entry)
        return not named or not (named.place is Place.BOARD or passes(self.check, named))

    def group_suggestion(self, name: str, group: list[Named]) -> Suggestion | None:
        """Suggest a group with the names of its first few. Only the party is worth it for one."""
        usable = (each for each in group if self.directory.can_suggest(self.check, each))
        found = [*islice(usable, MOST_IN_A_NOTE + 1)]
        found = [each for each in found if self.everywhere or each.place is found[0].place]
        if len(found) < (1 if name == PARTY else 2):
            return None
        shown = [each.name for each in found[:MOST_IN_A_NOTE]]
        return Suggestion(name, listed([*shown, "others"] if len(found) > len(shown) else shown))


def joined(parts: list[str]) -> str:
    """Put parts of a list together again, without the last one's comma."""
    return "".join(parts)[:-1].strip()


def is_a_vehicle_here(named: Named) -> bool:
    return named.place is Place.BOARD and not isinstance(named.piece, Fighter)


def sides_and_party(everyone: list[Named], last_party: set[int]) -> dict[str, list[Named]]:
    """Each side, and the party: the characters of this fight, and then those of the table's last one."""
    sides = grouped((each for each in everyone if each.side), lambda each: each.side)
    return {**sides, PARTY: [each for each in everyone if is_of_the_party(each, last_party)]}


def every_kind(everyone: Iterable[Named]) -> dict[str, list[Named]]:
    return {f"every {kind}": alike for kind, alike in kinds(everyone).items()}


def is_of_the_party(named: Named, last_party: set[int]) -> bool:
    if named.row:
        return named.character in last_party and named.row.table_id == named.call.table.id
    return named.is_player


def kinds(everyone: Iterable[Named]) -> dict[str, list[Named]]:
    """Group those whose names differ only by a number."""
    found: dict[str, list[Named]] = {}
    spelt: dict[str, str] = {}
    for named in everyone:
        kind = stem_of(named.name.replace(" #", " "))  # “Guard #2” too
        found.setdefault(spelt.setdefault(typed.key(kind), kind), []).append(named)
    return found


def last_party(call: Call) -> list[CharacterRow]:
    """The characters of this table's last fight who are still at the table."""
    rows = (characters.get(call.db, each) for each in steps.last_party(call.db, call.table.id))
    return [row for row in rows if row and row.table_id == call.table.id]


def in_fight(fight: Fight, text: str, *, people: bool = False) -> list[Piece]:
    """Find the pieces on the board that the text means."""
    return [each.piece for each in Picker(Directory(fight.call, fight), on_the_board, people=people).pick(text)]


def offered(fight: Fight) -> list[str]:
    """The groups on the board that are worth a place in a menu: those of more than one."""
    board = Directory(fight.call, fight).board
    groups = sides_and_party(board, set()) | every_kind(board)
    taken = {typed.key(each.name) for each in board}
    return [name for name, group in groups.items() if len(group) > 1 and typed.key(name) not in taken]


def members(fight: Fight, piece: Piece) -> list[Fighter]:
    """The people whom an order about this piece is meant for."""
    if not (found := fight.state.members(piece)):
        raise Refusal(f"There is no one in {piece.name}. Name a person.")
    return found


def whole(state: State[Any], piece: Piece) -> Piece:
    """The squad that a piece is one of the riders or vehicles of, or else the piece itself."""
    if isinstance(piece, Fighter):
        return state.bearer(piece)
    bearers = (state.bearer(each) for each in state.members(piece) if each.side == piece.side)
    return next((bearer for bearer in bearers if not isinstance(bearer, Fighter)), piece)


class HasName(Protocol):
    @property
    def name(self) -> str: ...


def names(targets: Iterable[HasName]) -> str:
    return few([each.name for each in targets])
