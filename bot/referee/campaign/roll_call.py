"""/cast list and /cast drop."""

from typing import Any

from bot.engine.grouping import grouped
from bot.engine.markup import bold, capital, counted, few, listed, small
from bot.engine.refusal import Refusal
from bot.engine.state import State
from bot.referee import controls
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.campaign.keeping import MOST
from bot.referee.campaign.reserving import until
from bot.referee.controls import NUMBER, button
from bot.referee.messages import Control, Panel, Reply
from bot.referee.people import groups
from bot.referee.records import cast, journal
from bot.referee.records.cast_member import Member, crew_of, require_resting
from bot.referee.records.fight import Fight
from bot.referee.records.journal import secret
from bot.store import cast as store
from bot.store import fights
from bot.store.cast import CastRow
from bot.store.formats import Damaged

PAGE = 20
EMPTY = "This table has no cast yet. /cast keep, or Keep on a recap, keeps an NPC or a vehicle for another day."


@button("cast", NUMBER, Who.GM, shown_as="More of the cast")
def show(call: Call, start: str = "0") -> Reply:
    rows, first = [*cast.named(call).values()], int(start)
    lines = [f"{bold('The cast')} · {len(rows)} of {MOST}" if rows else EMPTY]
    fight = Fight.find(call)
    playing = cast.played(fight.play) if fight else {}
    for row in rows[first : first + PAGE]:
        lines += entry(call, row, playing[row.id].scene(fight.play) if fight and row.id in playing else None)
    if not first and fight and fight.state.reserves:
        lines.append(bold("In reserve here"))
        lines += [f"{each.name}, for {each.side}, {until(each.round)}" for each in fight.state.reserves]
    if (left := len(rows) - first - PAGE) <= 0:
        return Reply(lines)
    return Reply(lines, [Panel(buttons=[Control(id=controls.make("cast", first + PAGE), label=f"More · {left}")])])


def entry(call: Call, row: CastRow, scene: State[Any] | None) -> list[str]:
    """`scene` is of one who is in the fight here. Those in other fights have their figures on those boards."""
    try:
        member = Member(call, row)
    except Damaged:
        return [bold(row.name), small("Its record is damaged. /cast drop removes it.")]
    except Refusal as refusal:  # its ruleset is not installed
        return [bold(row.name), small(str(refusal))]
    if scene:
        member.take_scene(scene)
    figures = member.condition() if scene or not row.fight_id else [bold(row.name)]
    notes = [capital(member.outlook()), row.ruleset]
    if crew := [rider.name for rider in crew_of(row)]:
        notes.append(f"last carried {listed(crew) if len(crew) <= 5 else counted(len(crew), 'rider')}")
    return [*figures, small(" · ".join(notes))]


def drop(call: Call, who: str) -> Reply:
    """One who is in the fight here plays on, as any NPC."""
    if not (options := cast.named(call)):
        raise Refusal(EMPTY)
    rows = groups.pick(who, options, "one in the cast", grouped(options.values(), lambda row: row.side))
    here, snapshot = fights.in_channel(call.db, call.caller.channel), None
    for row in rows:
        if here and row.fight_id == here.id:
            snapshot = here.snapshot  # makes it a step of this fight, which cannot be undone after its end
        else:
            require_resting(call, row)
        journal.watch(call, CastRow, id=row.id)
        store.delete(call.db, row.id)
    names = few([row.name for row in rows])
    journal.step(call, secret(f"dropping {names}"), snapshot=snapshot)
    return Reply([f"Dropped from the cast: {bold(names)}. /gm undo takes that back."])
