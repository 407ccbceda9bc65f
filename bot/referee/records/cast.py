"""A table's cast, and the parts that it plays in a fight."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from bot.engine import reserves
from bot.engine.board import is_player
from bot.engine.pieces import Fighter, Piece
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.state import Reserve, State
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.records import journal
from bot.referee.records.cast_clock import CastClock
from bot.referee.records.cast_member import Member as Member
from bot.referee.records.cast_member import Rider
from bot.referee.records.fight import Fight
from bot.store import cast, episodes, formats
from bot.store.cast import CastRow
from bot.store.fights import FightRow

log = logging.getLogger(__name__)
MOST_IN_A_FIGHT = 25  # the step that ends a fight saves them all, and must not hold up other servers


def named(call: Call) -> dict[str, CastRow]:
    """Only a table's GMs see its cast."""
    return {row.name: row for row in cast.at_table(call.db, call.table.id)} if is_gm(call) else {}


def resting(call: Call) -> dict[str, CastRow]:
    return {name: row for name, row in named(call).items() if not row.fight_id}


def require_room(fight: Fight, more: int) -> None:
    """Each of them is written back when the fight ends."""
    if (total := len(played(fight.play)) + more) > MOST_IN_A_FIGHT:
        raise Refusal(
            f"A fight holds {MOST_IN_A_FIGHT} of the cast, and that would make {total}. "
            "Name fewer, or make room with /cast drop."
        )


@dataclass
class Part:
    """A piece of a fight, on the board or in reserve."""

    piece: Piece
    state: State[Any]  # the fight, or the reserve's scene
    reserve: Reserve | None = None
    index: int = 0  # among the reserve's scenes

    def scene(self, play: Play[Any]) -> State[Any]:
        scene: State[Any] = play.ruleset.lift(self.state, self.piece)
        return scene

    def crew(self, play: Play[Any]) -> list[Rider]:
        if isinstance(self.piece, Fighter):
            return []
        if self.reserve:
            return [Rider(reserves.subject(scene).name, 0) for scene in reserves.scenes_of(play, self.reserve)[1:]]
        aboard = [each for each in self.state.members(self.piece) if self.state.carrier(each) is self.piece]
        return [Rider(each.name, each.character) for each in aboard if each.side == self.piece.side]

    def save(self) -> None:
        if self.reserve:
            self.reserve.scenes[self.index] = self.state.model_dump(mode="json")


def parts(play: Play[Any]) -> Iterator[Part]:
    for piece in play.state.pieces():
        yield Part(piece, play.state)
    for reserve in play.state.reserves:
        for index, scene in enumerate(reserves.scenes_of(play, reserve)):
            yield Part(reserves.subject(scene), scene, reserve, index)


def played(play: Play[Any]) -> dict[int, Part]:
    """By place in the cast. A part that a player has taken over is the cast's no longer."""
    return {part.piece.kept: part for part in parts(play) if part.piece.kept and not is_player(part.piece)}


def untie(play: Play[Any]) -> None:
    """For a fight that is saved as a scenario, whose people are copies."""
    play.state.setup.invited = {}
    for part in played(play).values():
        part.piece.kept = 0
        part.save()


def follow(fight: Fight) -> None:
    """Call after any change, and before saving it: the cast takes back those whom the fight is done with."""
    call, over = fight.call, bool(fight.state.outcome)
    if over:
        episodes.note_end(call.db, fight.id, call.now, CastClock(call, call.table).now)
    elif not fight.row.running:
        take_up(fight)
    if not (rows := cast.in_fight(call.db, fight.id)):
        return
    present = played(fight.play)
    if missing := [row for row in rows if row.id not in present]:
        before = Fight(call, replace(fight.row)).play if fight.row.snapshot else fight.play
        release(call, missing, before, played(before))
    if over:
        release(call, [row for row in rows if row.id in present], fight.play, present)


def release(call: Call, rows: list[CastRow], play: Play[Any], found: dict[int, Part]) -> None:
    clock = CastClock(call, call.table)
    for row in rows:
        part = found.get(row.id)
        try:
            Member(call, row, clock).release(part.scene(play) if part else None, part.crew(play) if part else [])
        except formats.Damaged as error:  # which must not keep the fight from ending
            log.warning("Cast member %s cannot be read (%s), and is left as it is", row.id, error)
            journal.watch(call, CastRow, id=row.id)
            replace(row, fight_id=None).put(call.db)


def take_up(fight: Fight) -> None:
    """People play on as they now are. Dents and pools are as the fight left them."""
    for key, part in played(fight.play).items():
        if row := cast.get(fight.call.db, key):
            member = Member(fight.call, row)
            if isinstance(part.piece, Fighter) and isinstance(member.piece, Fighter):
                part.piece.sheet, part.piece.condition = member.piece.sheet, member.piece.condition
                part.piece.wounded = False
                part.save()
            member.enlist(fight.id)


def let_go(call: Call, row: FightRow) -> None:
    """For a fight that is abandoned. The cast keeps its wounds, if those can still be read."""
    with suppress(Refusal):
        play = Fight(call, row).play
        release(call, cast.in_fight(call.db, row.id), play, played(play))
    cast.free(call.db, row.id)
