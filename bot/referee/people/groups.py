"""Several at once, wherever the GM names whom: a list with commas, a side, “every Waiter”, or “party”."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from bot.engine import typed
from bot.engine.grouping import grouped
from bot.engine.markup import few, listed
from bot.engine.refusal import Refusal
from bot.engine.state import Fighter, Piece
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.people import naming
from bot.referee.records.fight import Fight
from bot.store import characters, steps
from bot.store.characters import CharacterRow

T = TypeVar("T")
Target = Piece | CharacterRow
PARTY = "party"
MOST_ENTRIES = 50


def pick(
    text: str,
    options: Mapping[str, T],
    what: str,
    groups: Mapping[str, Sequence[T]],
    one: Callable[[str], T] | None = None,
) -> list[T]:
    """Each once, in the order named. An exact name wins over any group. `one` reads a single name."""
    exact: dict[str, list[T]] = {}
    for name, option in options.items():
        exact.setdefault(typed.key(name), []).append(option)

    def read(entry: str) -> Sequence[T]:
        if len(called := exact.get(typed.key(entry), [])) == 1:
            return called
        if not called and (group := typed.same(entry, groups)) is not None:
            if not group:
                raise Refusal(f"There is no one here for {typed.quoted(entry)} to mean. Give their names.")
            return group
        if not called and (match := re.fullmatch("every (.+)", entry, re.IGNORECASE)):
            return every(match[1], options, what)
        try:
            return [one(entry) if one else typed.pick(entry, options, what)]
        except Refusal as refusal:
            if close := typed.near(entry, groups):
                raise Refusal(f"{refusal} For a whole group, type {listed(close, 'or')}.") from None
            raise

    return list({id(each): each for entry in entries(text, exact) for each in read(entry)}.values())


def entries(text: str, exact: Collection[str]) -> list[str]:
    """Cuts at the commas, but for those within a name, such as “Smith, J.”."""
    parts, found = typed.clean(text).split(","), []
    if len(parts) > MOST_ENTRIES:
        raise Refusal(f"That list has more than {MOST_ENTRIES} entries. Name a side, or a kind as in “every Waiter”.")
    most_parts = 1 + max((name.count(",") for name in exact), default=0)
    while parts:
        lengths = range(min(len(parts), most_parts), 1, -1)
        runs = (length for length in lengths if typed.key(",".join(parts[:length]).strip()) in exact)
        length = next(runs, 1)
        if entry := ",".join(parts[:length]).strip():
            found.append(entry)
        del parts[:length]
    if not found:
        raise Refusal("No one is named there. Give a name, a list with commas, a side, “every Waiter” or “party”.")
    return found


def kinds(names: Iterable[str]) -> dict[str, list[str]]:
    """Those whose names differ only by a number."""
    found: dict[str, list[str]] = {}
    spelt: dict[str, str] = {}
    for name in names:
        kind = re.sub(" #?[0-9]+$", "", name)
        found.setdefault(spelt.setdefault(typed.key(kind), kind), []).append(name)
    return found


def every(kind: str, options: Mapping[str, T], what: str) -> list[T]:
    """A squad may have the name of its vehicles, but is not one of them."""
    found = [options[name] for name in typed.pick(kind, kinds(options), what)]
    if isinstance(found[-1], Piece):
        return [each for each in found if type(each) is type(found[-1])]
    return [each for each in found if isinstance(each, Piece)] or found


def of_fight(fight: Fight, *, people: bool) -> dict[str, list[Piece]]:
    """With `people`, a side is its people without their vehicles."""
    pieces = [piece for piece in fight.state.pieces() if isinstance(piece, Fighter) or not people]
    return {**grouped(pieces, lambda piece: piece.side), PARTY: [*fight.players().values()]}


def offered(fight: Fight) -> list[str]:
    """The groups worth a place in a menu: those of more than one."""
    names = [piece.name for piece in fight.state.pieces()]
    found = [name for name, pieces in of_fight(fight, people=False).items() if len(pieces) > 1]
    found += [f"every {kind}" for kind, alike in kinds(names).items() if len(alike) > 1]
    taken = set(map(typed.key, names))
    return [name for name in found if typed.key(name) not in taken]


def last_party(call: Call) -> list[CharacterRow]:
    """The characters of this table's last fight who are still at it."""
    rows = (characters.get(call.db, each) for each in steps.last_party(call.db, call.table.id))
    return [row for row in rows if row and row.table_id == call.table.id]


def in_fight(fight: Fight, text: str, *, people: bool = False) -> list[Piece]:
    options = {piece.name: piece for piece in fight.state.pieces()}

    def one(name: str) -> Piece:
        refuse_a_reserve(fight, name)
        return typed.pick(name, options, "one in this fight")

    return pick(text, options, "one in this fight", of_fight(fight, people=people), one)


def refuse_a_reserve(fight: Fight | None, name: str) -> None:
    if fight and is_gm(fight.call) and (found := typed.same(name, {each.name: each for each in fight.state.reserves})):
        raise Refusal(f"{found.name} is in reserve, off the board. Use /cast bring first.")


def among(
    call: Call, fight: Fight | None, text: str, options: Mapping[str, T | Target], *, people: bool
) -> list[T | Target]:
    groups: dict[str, Sequence[T | Target]] = {**of_fight(fight, people=people)} if fight else {}
    if not groups.get(PARTY):
        resting = {each.id: each for each in options.values() if isinstance(each, CharacterRow)}
        groups[PARTY] = [resting.get(row.id, row) for row in last_party(call)]

    def one(name: str) -> T | Target:
        refuse_a_reserve(fight, name)
        return naming.choose(call, name, options)

    found = pick(text, options, "one at this table", groups, one)
    for row in found:
        if isinstance(row, CharacterRow):
            naming.require_resting(call, row)
    return found


class Named(Protocol):
    @property
    def name(self) -> str: ...


def names(targets: Iterable[Named]) -> str:
    return few([each.name for each in targets])
