"""/cast list and /cast drop."""

from bot.engine.markup import bold, capital, counted, listed, small
from bot.engine.refusal import Refusal
from bot.referee import controls
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.campaign.keeping import MOST
from bot.referee.campaign.reserves import until
from bot.referee.changes import groups
from bot.referee.changes.cast_names import secret
from bot.referee.controls import NUMBER, button
from bot.referee.messages import Control, Panel, Reply
from bot.referee.records import cast, journal
from bot.referee.records.cast_member import Member, crew_of
from bot.referee.records.fight import Fight
from bot.referee.views.panels import few
from bot.store import cast as store
from bot.store.cast import CastRow
from bot.store.formats import Damaged

PAGE = 20
EMPTY = "This table has no cast yet. /cast keep, or Keep on a recap, keeps an NPC or a vehicle for another day."


@button("cast", NUMBER, Who.GM, shown_as="More of the cast")
def show(call: Call, start: str = "0") -> Reply:
    rows, first = [*cast.named(call).values()], int(start)
    lines = [f"{bold('The cast')} · {len(rows)} of {MOST}" if rows else EMPTY]
    lines += [line for row in rows[first : first + PAGE] for line in entry(call, row)]
    if not first and (fight := Fight.find(call)) and fight.state.reserves:
        lines.append(bold("In reserve here"))
        lines += [f"{each.name}, for {each.side}, {until(each.round)}" for each in fight.state.reserves]
    if (left := len(rows) - first - PAGE) <= 0:
        return Reply(lines)
    return Reply(lines, [Panel(buttons=[Control(id=controls.make("cast", first + PAGE), label=f"More · {left}")])])


def entry(call: Call, row: CastRow) -> list[str]:
    try:
        member = Member(call, row)
    except Damaged:
        return [bold(row.name), small("Its record is damaged. /cast drop removes it.")]
    except Refusal as refusal:  # its ruleset is not installed
        return [bold(row.name), small(str(refusal))]
    notes = [capital(member.outlook()), row.ruleset]
    if crew := [rider.name for rider in crew_of(row)]:
        notes.append(f"last carried {listed(crew) if len(crew) <= 5 else counted(len(crew), 'rider')}")
    return [*member.condition(), small(" · ".join(notes))]


def drop(call: Call, who: str) -> Reply:
    """One who is in a fight plays on there, as any NPC."""
    if not (options := cast.named(call)):
        raise Refusal(EMPTY)
    sides: dict[str, list[CastRow]] = {}
    for row in options.values():
        sides.setdefault(row.side, []).append(row)
    rows = groups.pick(who, options, "one in the cast", sides)
    for row in rows:
        journal.watch(call, CastRow, id=row.id)
        store.delete(call.db, row.id)
    names = few([row.name for row in rows])
    journal.step(call, secret(f"dropping {names}"))
    return Reply([f"Dropped from the cast: {bold(names)}. /gm undo takes that back."])
