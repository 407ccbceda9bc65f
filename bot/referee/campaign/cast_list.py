"""/cast list and /cast drop."""

from bot.engine.markup import bold, capital, channel_link, counted, listed, small
from bot.engine.refusal import Refusal
from bot.referee import controls
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.campaign import reserving
from bot.referee.controls import NUMBER, button
from bot.referee.messages import Control, Panel, Reply
from bot.referee.people import directory, groups
from bot.referee.people.directory import Named
from bot.referee.people.groups import Picker
from bot.referee.records import cast, journal
from bot.referee.records.cast_member import Member, crew_of
from bot.referee.records.fight import Fight
from bot.referee.records.journal import secret
from bot.referee.records.subject import require_free
from bot.store import cast as cast_rows
from bot.store import episodes
from bot.store.cast import CastRow
from bot.store.formats import Damaged

PAGE = 20
EMPTY = "This table has no cast yet. /cast keep, or Keep on a recap, keeps an NPC or a vehicle for another day."


@button("cast", NUMBER, Who.GM, shown_as="More of the cast")
def show(call: Call, start: str = "0") -> Reply:
    rows = [*cast.named(call).values()]
    first = int(start)
    lines = [f"{bold('The cast')} · {len(rows)} of {cast.MOST}" if rows else EMPTY]
    for row in rows[first : first + PAGE]:
        lines += describe(call, row)
    if not first and (fight := Fight.find(call)) and fight.state.reserves:
        lines += [bold("In reserve here"), *map(reserving.describe, fight.state.reserves)]
    if (left := len(rows) - first - PAGE) <= 0:
        return Reply(lines)
    return Reply(lines, [Panel(buttons=[Control(id=controls.make("cast", first + PAGE), label=f"More · {left}")])])


def describe(call: Call, row: CastRow) -> list[str]:
    try:
        member = Member(call, row).as_it_stands()
    except Damaged:
        return [bold(row.name), small("Its record is damaged. /cast drop removes it.")]
    except Refusal as refusal:  # its ruleset is not installed
        return [bold(row.name), small(str(refusal))]
    notes = [capital(member.outlook()), row.ruleset]
    if row.fight_id and (channel := episodes.running_in(call.db, row.fight_id)):
        notes[0] = f"In the fight in {channel_link(channel)}, where no one heals"
    if crew := [rider.name for rider in crew_of(row)]:
        notes.append(f"last carried {listed(crew) if len(crew) <= 5 else counted(len(crew), 'rider')}")
    return [*member.board_lines(), small(" · ".join(notes))]


def picker(call: Call) -> Picker:
    """Reads whom /cast drop is to drop."""
    kept = cast_rows.names(call.db, call.table.id)

    def can_be_dropped(named: Named) -> None:
        if named.kept not in kept:
            raise Refusal(f"{named.name} is not in the cast. /cast list shows who is.")
        if named.row:
            require_free(call, named.row)

    return Picker(directory.here(call), can_be_dropped, everywhere=True)


def drop(call: Call, who: str) -> Reply:
    """Drop some from the cast. One who is in the fight here plays on, as any NPC."""
    if not cast_rows.names(call.db, call.table.id):
        raise Refusal(EMPTY)
    finder = picker(call)
    dropped = finder.pick(who)
    for named in dropped:
        journal.watch(call, CastRow, id=named.kept)
        cast_rows.delete(call.db, named.kept)
    snapshot = None
    if (fight := finder.directory.fight) and any(each.here for each in dropped):
        snapshot = fight.row.snapshot  # makes it a step of this fight, which cannot be undone after its end
        for placed in [each.here for each in dropped if each.here]:
            placed.piece.kept = 0
            placed.save()
        fight.save()
    names = groups.names(dropped)
    journal.step(call, secret(f"dropping {names}"), snapshot=snapshot)
    return Reply([f"Dropped from the cast: {bold(names)}. /gm undo takes that back."])
