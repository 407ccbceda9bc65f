"""Running entries: each goes through the ruleset's own command, just as if it had been typed."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from bot.engine import limits, reserves, typed
from bot.engine.conditions import give
from bot.engine.numbering import last_number
from bot.engine.pieces import Piece
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.scenario import conditions, options
from bot.engine.scenario.numbering import is_numbered_past_limit, renumber
from bot.engine.scenario.order import Order
from bot.engine.state import State
from bot.engine.typed import Entry

ADD = "add"
ADD_OPTIONS = ("like", "count", "name", "side", "vehicle")
EXTRAS = ("set", "conditions", "round", "recurring")  # what any entry may have beside its command's options
NO_VEHICLE = ("on foot", "foot")
LIGHT = 3500  # the allowance for work that is done on the event loop
PIECE_COST = 100  # what making a piece costs of an allowance, beside its figures


class TooHeavy(Exception):
    """The work has used up its allowance, and is for a worker."""


@dataclass
class Waiting:
    """A reserve, which is made in a fight of its own so that its crew can board it there."""

    play: Play[Any]
    piece: Piece
    round: int
    vehicle: str | None
    placing: dict[str, dict[str, str]]  # as in `Reserve`


class Stage:
    """Entries being run on one fight.

    An allowance bounds the work, in characters of figures read. Past it, `TooHeavy` is raised.
    """

    def __init__(self, play: Play[Any], allowance: int | None = None) -> None:
        self.play = play
        self.ruleset = play.ruleset
        self.allowance = allowance
        self.spent = 0
        self.on_board: list[Piece] = []  # all that the entries have put there
        self.earlier: dict[str, Order] = {}  # by name, for `like`
        self.waiting: list[Waiting] = []
        self.rolled: list[tuple[Order, list[str]]] = []  # those whose figures are dice, and whom they made

    def spend(self, figures: object, pieces: int = 1) -> None:
        self.spent += (len(str(figures)) + PIECE_COST) * pieces
        if self.allowance is not None and self.spent > self.allowance:
            raise TooHeavy

    def run_all(self, entries: Sequence[Entry]) -> None:
        for number, entry in enumerate(entries, 1):
            name = entry.get("name") or entry.get("like")
            with options.blaming(f"Entry {number} of scene" + (f", {typed.quoted(name)}" if type(name) is str else "")):
                self.run(self.read(entry))
        self.hold_reserves()

    def run_unchecked(self, entries: Iterable[Entry]) -> None:
        """Run a package's entries in the earlier form, whose keys are the arguments of its functions."""
        for entry in entries:
            order = Order(entry)
            self.ruleset.commands[order.command](self.play, **order.options)

    # Reading

    def read(self, entry: Entry) -> Order:
        given = dict(entry)
        extras = {key: given.pop(key) for key in EXTRAS if key in given}
        command = self.command_named(given.pop("command", None))
        if command == ADD:
            options.require_known(given, (*ADD_OPTIONS, *EXTRAS), ADD)
            order = self.copy_of(self.original(given.pop("like", None)), given)
        else:
            options.require_known(given, (*options.of_command(self.ruleset, command), *EXTRAS), command)
            order = Order({"command": command, **given})
        order.fields = options.table(extras.get("set", {}), "set")
        if "conditions" in extras:
            order.conditions = conditions.read(extras["conditions"])
        if "round" in extras:
            order.round = options.number(extras["round"], "round", 0, limits.ROUNDS)
        order.recurring = options.flag(extras.get("recurring", False), "recurring")
        return order

    def command_named(self, value: object) -> str:
        commands = [*self.ruleset.commands, ADD]
        if value is None:
            raise Refusal(f'It has no command. Add a line such as: command = "{commands[0]}"')
        text = options.text(value, "command")
        return typed.same(text, {each: each for each in commands}) or typed.word(text, commands, "set-up command")

    def original(self, like: object) -> Order:
        if like is None:
            raise Refusal('add needs like. Add a line such as: like = "…"')
        shelf = {name: entry for name, entry in self.ruleset.shelf.items() if not typed.same(name, self.earlier)}
        known: dict[str, Order | Entry] = {**shelf, **self.earlier}
        found = typed.pick(options.text(like, "like"), known, "earlier entry or one on the shelf")
        return found if isinstance(found, Order) else self.from_shelf(found)

    def from_shelf(self, entry: Entry) -> Order:
        return self.read({key: value for key, value in entry.items() if key != "about"})

    def copy_of(self, original: Order, given: Entry) -> Order:
        """The order for fresh copies, given the options of `add`. They take neither its seat nor its conditions."""
        entry = dict(original.entry)
        for key in ("vehicle", *self.ruleset.placing):
            entry.pop(key, None)
        if "vehicle" in given:
            if "vehicle" not in options.of_command(self.ruleset, original.command):
                raise Refusal(f"{entry['name']} cannot ride in a vehicle. Leave vehicle out.")
            entry.pop("side", None)  # they take the vehicle's
        if self.counts_copies(original):
            entry.pop("count", None)
        entry |= {key: given[key] for key in ("name", "side", "vehicle") if key in given}
        copies = options.number(given.get("count", 1), "count", 1, limits.PEOPLE)
        fields = original.inherited | original.fields
        inherited = {key: value for key, value in fields.items() if key not in self.ruleset.placing}
        return Order(entry, inherited, copies=copies, is_unnamed="name" not in given)

    def counts_copies(self, order: Order) -> bool:
        """Whether its command's own `count` makes several alike. A gang's is its heads."""
        return order.command == "npc" and "count" in options.of_command(self.ruleset, "npc")

    # Names

    def names(self, order: Order) -> list[str]:
        """The names that an order's pieces are numbered after. A gap on the board would give the reserves away."""
        names = [piece.name for piece in self.play.state.pieces()]
        if order.round is not None:
            names += [piece.name for each in self.waiting for piece in each.play.state.pieces()]
            names += [reserve.name for reserve in self.play.state.reserves]
        return names

    def free_name(self, order: Order) -> str:
        """Its name, or if anyone has that or is numbered after it, the next number."""
        name = options.text(order.entry["name"], "name")
        names = self.names(order)
        if not last_number(name, names) and typed.key(name) not in map(typed.key, names):
            return name
        return f"{name} {max(last_number(name, names), 1) + 1}"

    # Running

    def run(self, order: Order) -> list[Piece]:
        """Returns the pieces that it made."""
        order.entry = self.ruleset.fill_in(self.play.state, order.entry)
        if order.is_unnamed and order.copies == 1:
            order.entry["name"] = self.free_name(order)
        rolls = len(self.play.dice.rolls)
        made = self.make(self.play, order) if order.round is None else self.make_in_reserve(order, order.round)
        if not made and (order.fields or order.conditions or order.recurring or order.round is not None):
            raise Refusal(f"{order.command} puts no one on the board. Leave out set, conditions, round and recurring.")
        if made:
            name = typed.clean(options.text(order.entry.get("name", made[0].name), "name"))
            self.earlier |= dict.fromkeys([name, *(piece.name for piece in made)], order)
        if order.round is None:
            self.on_board += made
        if order.recurring:
            self.play.state.setup.recurring += [piece.name for piece in made]
        if len(self.play.dice.rolls) > rolls:
            self.rolled.append((order, [piece.name for piece in made]))
        return made

    def make(self, play: Play[Any], order: Order) -> list[Piece]:
        given = order.options
        names = []
        if order.copies > 1 and self.counts_copies(order):
            given["count"] = order.copies
        elif order.copies > 1:
            given["name"], *names = self.numbered(order)
        made = self.call(play, order.command, given)
        with unannounced(play):
            for piece in made if order.inherited else ():
                self.set_fields(play, piece, order.inherited)
                self.ruleset.heal(play, piece, None)
        made += [self.duplicate(play, made[0], name) for name in names]
        with unannounced(play):
            for piece in made:
                self.set_fields(play, piece, order.fields)
                for status in order.conditions:
                    give(play.state, piece, status)
        return made

    def numbered(self, order: Order) -> list[str]:
        stem = typed.name(options.text(order.entry["name"], "name"))
        last = last_number(stem, self.names(order))
        return [f"{stem} {last + number}" for number in range(1, order.copies + 1)]

    def duplicate(self, play: Play[Any], piece: Piece, name: str) -> Piece:
        """Bring on another like one that has just been made, which is much quicker than reading its figures again."""
        scene = self.ruleset.lift(play.state, piece)
        self.spend("", len([*scene.pieces()]))
        scene.rename(reserves.main_piece(scene), name)
        carrier = play.state.carrier(piece)
        return self.ruleset.bring(play, scene, piece.side, carrier.name if carrier else None)

    def call(self, play: Play[Any], command: str, given: Entry) -> list[Piece]:
        """Run one command. Returns the pieces that it made, without the parts of a whole such as a squad."""
        state = play.state
        arguments = options.arguments(given, options.of_command(self.ruleset, command), command)
        name = arguments.get("name")
        is_overlong = isinstance(name, str) and is_numbered_past_limit(name)
        if is_overlong:
            arguments["name"] = str(name)[-limits.NAME :]
        self.spend(given)
        known = {piece.id for piece in state.pieces()}
        self.ruleset.commands[command](play, **arguments)
        new = [piece for piece in state.pieces() if piece.id not in known]
        self.spend("", len(new[1:]))
        made = wholes(state, new)
        if is_overlong and len(made) == 1:
            state.rename(made[0], typed.clean(str(name)))
        return made

    def set_fields(self, play: Play[Any], piece: Piece, values: dict[str, Any]) -> None:
        for key, value in values.items():
            self.spend(value)
            fields = {name: name for name in self.ruleset.fields(piece)}
            name = typed.same(key, fields) or typed.same(f"full {key}", fields) or key
            options.require_known([name], fields, f"set for {piece.name}")
            text = options.text(value, key)
            if not text:
                raise Refusal(f"{key} in set is empty. Give it a value, or leave it out.")
            self.ruleset.set(play, piece, name, text)

    # Reserves

    def make_in_reserve(self, order: Order, round: int) -> list[Piece]:
        entry = dict(order.entry)
        vehicle = options.text(entry["vehicle"], "vehicle") if "vehicle" in entry else None
        placing = self.placing_of(order)
        with_round = {each.piece.name: each for each in self.waiting if each.round == round}
        if vehicle and (ride := typed.same(vehicle, with_round)):
            made = self.make(ride.play, order)
            ride.placing |= {piece.name: placing for piece in made if placing}
            return made

        if "side" in entry:
            entry["side"] = self.play.state.side(options.text(entry["side"], "side"), "")
        if vehicle and typed.loose(vehicle) in map(typed.loose, NO_VEHICLE):
            vehicle = None
        elif vehicle:
            vehicle, side = self.carrier_named(vehicle)
            entry.setdefault("side", side)
            entry = {key: value for key, value in entry.items() if key not in ("vehicle", *self.ruleset.placing)}

        aside = Play(self.ruleset, self.ruleset.state(rules=self.play.state.rules), self.play.dice)
        names = self.names(order)
        made = self.make(aside, replace(order, entry=entry))
        if len(made) > 1:
            renumber(aside.state, made, names)
        for piece in made:
            self.waiting.append(Waiting(aside, piece, round, vehicle, {piece.name: placing} if placing else {}))
        if len(self.waiting) + len(self.play.state.reserves) > limits.PEOPLE:
            raise Refusal(f"A fight holds at most {limits.PEOPLE} in reserve. Add fewer.")
        return made

    def placing_of(self, order: Order) -> dict[str, str]:
        """What an order says of where they stand, such as a seat or a range."""
        known = options.of_command(self.ruleset, order.command)
        given = order.entry | order.fields
        return {
            key: str(options.converted(given[key], key, known[key].annotation if key in known else None))
            for key in self.ruleset.placing
            if key in given
        }

    def carrier_named(self, text: str) -> tuple[str, str]:
        """The name and side of a vehicle, on the board or in reserve."""
        state = self.play.state
        things = [piece for piece in state.pieces() if piece.id not in state.fighters]
        things += [each.piece for each in self.waiting if each.piece.id not in each.play.state.fighters]
        found = typed.pick(text, {piece.name: piece for piece in things}, "vehicle in this fight")
        return found.name, found.side

    def hold_reserves(self) -> None:
        """Put those who were made aside into the fight's reserves. Call it after the last entry."""
        for each in self.waiting:
            scenes = reserves.lift(each.play, each.piece)
            statuses = {piece.name: piece.statuses for piece in each.play.state.pieces()}
            for piece in [piece for scene in scenes for piece in scene.pieces()]:
                piece.statuses = statuses[piece.name]
            reserves.hold(self.play, scenes, each.round, vehicle=each.vehicle)
            self.play.state.reserves[-1].placing = each.placing
        self.waiting = []


@contextmanager
def unannounced(play: Play[Any]) -> Iterator[None]:
    """Tell no one of what happens inside."""
    told = len(play.events)
    yield
    del play.events[told:]


def wholes(state: State[Any], pieces: list[Piece]) -> list[Piece]:
    """Those pieces, or only the squad if they are a squad and its parts."""
    bearers = [state.bearer(piece) for piece in pieces if piece.id in state.fighters]
    return list({each.id: each for each in bearers}.values()) or pieces
