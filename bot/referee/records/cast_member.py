"""One of a table's cast: a person, a vehicle, or a squad or gang, kept as a scene that holds it alone."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from bot.engine import reserves, typed
from bot.engine.dice import Dice
from bot.engine.lines import OPEN
from bot.engine.markup import bold, channel_link
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.ruleset import Point
from bot.engine.state import Fighter, State
from bot.referee.call import Call
from bot.referee.durations import game_wait
from bot.referee.records import journal
from bot.referee.records.cast_clock import CastClock
from bot.referee.records.fight import Busy
from bot.referee.records.rulesets import ruleset_named
from bot.store import cast, fights, formats
from bot.store.cast import CastRow


class Rider(NamedTuple):
    """Someone whom a vehicle remembers. Stored format."""

    name: str
    character: int  # 0 for an NPC, who is looked for in the cast by name


def crew_of(row: CastRow) -> list[Rider]:
    return [Rider(*each) for each in json.loads(row.crew)]


def require_resting(call: Call, row: CastRow) -> None:
    if row.fight_id and (fight := fights.get(call.db, row.fight_id)):
        if fight.channel_id == call.caller.channel:
            raise Refusal(f"{row.name} is in this fight already. /fight status shows who else is.")
        raise Busy(row.name, fight.channel_id, "End that fight first, or use /gm remove there.")


class Member:
    """Loading one catches its healing up, but saves nothing: undo must find the row as the last step left it."""

    def __init__(self, call: Call, row: CastRow, clock: CastClock | None = None) -> None:
        self.call, self.row, self.name = call, row, row.name
        self.ruleset = ruleset_named(call.db, row.ruleset)
        self.clock = clock or CastClock(call, call.table_of(row.guild_id, row.table_id))
        self.state: State[Any] = formats.unpack(self.ruleset.state, row.snapshot)
        self.state.rules = self.clock.table.house_rules(self.ruleset)
        self.piece, self.last_point = reserves.subject(self.state), row.last_point
        self.piece.kept = row.id
        if not row.fight_id:
            self.catch_up()

    def point_by(self, seconds: int | None) -> Point | None:
        if not isinstance(self.piece, Fighter):
            return None
        return self.ruleset.latest_point(self.piece, self.last_point, seconds, self.state.rules)

    def next_point(self) -> Point | None:
        if not isinstance(self.piece, Fighter):
            return None
        return self.ruleset.next_point(self.piece, self.last_point, self.state.rules)

    def catch_up(self) -> None:
        was_reset = self.clock.reset_since(self.row.stowed)
        if isinstance(self.piece, Fighter):
            if point := self.point_by(None if was_reset else (self.clock.now - self.row.hurt) // 1000):
                self.last_point, self.piece.condition = point
        elif was_reset:
            play = Play(self.ruleset, self.state, Dice())
            for thing in [each for each in self.state.pieces() if not isinstance(each, Fighter)]:
                self.ruleset.heal(play, thing, None)

    def save(self) -> None:
        row = self.row
        journal.watch(self.call, CastRow, id=row.id)
        row.name, row.side, row.last_point = self.piece.name, self.piece.side, self.last_point
        row.stowed, row.snapshot = self.clock.now, formats.pack(self.state)
        row.put(self.call.db)

    def name_is_taken(self) -> bool:
        if self.piece.name == self.row.name:
            return False
        others = (name for key, name in cast.names(self.call.db, self.row.table_id).items() if key != self.row.id)
        return typed.key(self.piece.name) in map(typed.key, others)

    def wait_on(self, *, afresh: bool) -> None:
        """As for a character: a new wound restarts the wait, and no other change pays out a backlog."""
        if isinstance(self.piece, Fighter):
            afresh, self.piece.wounded = afresh or self.piece.wounded, False
        if afresh:
            self.row.hurt, self.last_point = self.clock.now, 0
        elif point := self.next_point():
            self.row.hurt = max(self.row.hurt, self.clock.now - point.at * 1000)
        self.save()

    @contextmanager
    def changing(self) -> Iterator[Play[Any]]:
        """For the GM's overrides outside a fight."""
        require_resting(self.call, self.row)
        play, was_healing = Play(self.ruleset, self.state, self.call.dice), bool(self.next_point())
        yield play
        play.notice_wounds()
        if self.name_is_taken():
            raise Refusal(f"The cast already has one called {self.piece.name}. Use another name.")
        self.wait_on(afresh=not was_healing)

    def enlist(self, fight: int) -> None:
        require_resting(self.call, self.row)
        self.row.fight_id, self.row.rested = fight, self.clock.now - self.row.hurt
        self.save()

    def release(self, scene: State[Any] | None, crew: list[Rider]) -> None:
        """Takes back the fight's copy. A vehicle that ends empty still remembers its last crew."""
        was_healing = bool(self.next_point())
        if scene:
            scene.rest()
            self.take_scene(scene)
        if self.name_is_taken():
            self.state.rename(self.piece, self.row.name)
        if crew:
            self.row.crew = json.dumps(crew)
        self.row.fight_id, self.row.hurt = None, self.clock.now - self.row.rested
        self.wait_on(afresh=not was_healing)

    def take_scene(self, scene: State[Any]) -> None:
        self.state, self.piece = scene, reserves.subject(scene)

    def condition(self) -> list[str]:
        if isinstance(self.piece, Fighter):
            return OPEN.row(self.ruleset.row(self.piece, self.state.rules))
        rows = [row for row in self.ruleset.board(self.state).rows if row.piece.id == self.piece.id]
        return OPEN.row(rows[0]) if rows else [bold(self.name)]

    @property
    def hurt(self) -> bool:
        if isinstance(self.piece, Fighter):
            return bool(self.piece.harm)
        return any(gauge.share < 1 for row in self.ruleset.board(self.state).rows for gauge in row.gauges)

    def outlook(self) -> str:
        if self.row.fight_id and (fight := fights.get(self.call.db, self.row.fight_id)):
            return f"in the fight in {channel_link(fight.channel_id)}, where no one heals"
        if point := self.point_by(None):
            whole = self.row.hurt + point.at * 1000
            return f"whole {game_wait(whole - self.clock.now, self.clock.real_time(whole))}"
        if not self.hurt:
            return "whole"
        if isinstance(self.piece, Fighter):
            return "waits for /gm heal"
        return "its dents wait for /gm heal or /recovery reset"
