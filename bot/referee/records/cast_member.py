"""How one of a table's cast is stored: a person, vehicle, squad or gang, as a scene that holds it alone."""

import json
from dataclasses import replace
from typing import Any, NamedTuple

from bot.engine import reserves, typed
from bot.engine.dice import Dice
from bot.engine.numbering import stem_of
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.state import Fighter, State
from bot.referee.call import Call
from bot.referee.records import journal
from bot.referee.records.cast_clock import CastClock
from bot.referee.records.placed import Placed
from bot.referee.records.rulesets import ruleset_named
from bot.referee.records.subject import Subject
from bot.store import cast, formats
from bot.store.cast import CastRow


class Rider(NamedTuple):
    """Someone whom a vehicle remembers. Stored format."""

    name: str
    character: int  # 0 for an NPC, who is looked for in the cast by name


def crew_of(row: CastRow) -> list[Rider]:
    return [Rider(*each) for each in json.loads(row.crew)]


def riders_in(call: Call, placed: Placed) -> list[Rider]:
    """Who is aboard a fight's piece. Those of the cast go by the names that they have there."""
    aboard = placed.riders()
    kept = cast.names(call.db, call.table.id) if any(each.kept for each in aboard) else {}
    return [Rider(kept.get(each.kept, each.name), each.character) for each in aboard]


class Member(Subject):
    """Loading one saves nothing, because undo must find the row as the last step left it."""

    row: CastRow

    def __init__(self, call: Call, row: CastRow) -> None:
        self.call = call
        self.row = replace(row)
        self.name = row.name
        self.ruleset = ruleset_named(call.db, row.ruleset)
        self.clock = CastClock(call, self.table)
        self.state: State[Any] = formats.unpack(self.ruleset.state, row.snapshot)
        self.state.rules = self.rules
        self.piece = reserves.main_piece(self.state)
        self.piece.kept = row.id
        if not row.fight_id:
            self.catch_up()

    def catch_up(self) -> None:
        if not self.clock.reset_since(self.row.stowed):
            self.heal_until(self.seconds_waited)
        elif isinstance(self.piece, Fighter):
            self.heal_until(None)
        else:
            play = Play(self.ruleset, self.state, Dice())
            for thing in [each for each in self.state.pieces() if not isinstance(each, Fighter)]:
                self.ruleset.heal(play, thing, None)

    @property
    def now(self) -> int:
        return self.clock.now

    def real_time(self, time: int) -> int | None:
        return self.clock.real_time(time)

    def scene(self) -> State[Any]:
        return self.state

    def is_played_by(self, placed: Placed) -> bool:
        return placed.kept == self.row.id

    def take(self, placed: Placed) -> bool:
        self.state = placed.scene()
        self.piece = reserves.main_piece(self.state)
        if self.piece.name != self.name:
            self.state.rename(self.piece, self.name)
        return True

    def release(self, placed: Placed | None) -> None:
        """Come out of a fight. A vehicle that ends empty still remembers its last crew."""
        if placed and (riders := riders_in(self.call, placed)):
            self.row.crew = json.dumps(riders)
        if placed and self.answers_to(placed.piece.name):
            self.rename(placed.piece.name)
        super().release(placed)

    def answers_to(self, name: str) -> bool:
        """Whether a fight's new name for it should last. One that a namesake forced on it, as “Baron 2”, does not."""
        was_numbered = stem_of(name) == stem_of(self.name)
        return not was_numbered and not self.is_taken(name)

    def is_taken(self, name: str) -> bool:
        names = cast.names(self.call.db, self.row.table_id)
        return any(typed.key(other) == typed.key(name) for key, other in names.items() if key != self.row.id)

    def rename(self, name: str) -> None:
        """Take a new name, and tell it to each vehicle that remembers the old one."""
        if self.is_taken(name):
            raise Refusal(f"The cast already has one called {name}. Use another name.")
        old = Rider(self.name, 0)
        for vehicle in cast.carrying(self.call.db, self.row.table_id, json.dumps(old)):
            journal.watch(self.call, CastRow, id=vehicle.id)
            vehicle.crew = json.dumps([Rider(name, 0) if rider == old else rider for rider in crew_of(vehicle)])
            vehicle.put(self.call.db)
        self.state.rename(self.piece, name)
        self.name = name

    def remember(self) -> None:
        journal.watch(self.call, CastRow, id=self.row.id)

    def save(self) -> None:
        row = self.row
        row.name = self.name
        row.side = self.piece.side
        row.stowed = self.now
        row.snapshot = formats.pack(self.state)
        row.put(self.call.db)
