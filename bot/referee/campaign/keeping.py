"""/cast keep, and the recap's Keep: a fight's NPCs and vehicles join the table's cast."""

import json

from bot.engine import reserves, typed
from bot.engine.board import stem
from bot.engine.markup import bold, listed, small
from bot.engine.pieces import Fighter
from bot.engine.refusal import Refusal
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.controls import NUMBER, button
from bot.referee.messages import Box, Control, Form, Reply
from bot.referee.people import groups
from bot.referee.people.directory import Directory, Named, in_this_fight
from bot.referee.people.groups import Picker, whole
from bot.referee.records import cast, episodes, journal
from bot.referee.records.cast_clock import CastClock
from bot.referee.records.cast_member import riders_in
from bot.referee.records.fight import Fight, row_here
from bot.referee.records.journal import secret
from bot.referee.records.placed import Placed, everything
from bot.referee.records.subject import aftermath_of, require_free
from bot.store import cast as cast_rows
from bot.store import episodes as episode_rows
from bot.store import formats
from bot.store.cast import CastRow

MENU = 25  # choices in one of a form's menus


def can_be_kept(named: Named) -> None:
    if named.is_player:
        raise Refusal(f"{named.name} is a player's character, and is kept anyway. /cast bring brings them along.")
    if not named.here and named.kept:
        raise Refusal(f"The cast has {named.name} already. /cast list shows it.")
    in_this_fight(named)


def picker(fight: Fight) -> Picker:
    return Picker(Directory(fight.call, fight), can_be_kept, everywhere=True)


def latest_fight(call: Call) -> Fight:
    if not (row := row_here(call)):
        raise Refusal("There has been no fight here to keep anyone from. Start one, and add them to it first.")
    return Fight(call, row)


def keep_named(call: Call, who: str) -> Reply:
    """Keep those named from this channel's fight, or if they are not in that, from the one before it."""
    fight = latest_fight(call)
    try:
        named = picker(fight).pick(who)
    except Refusal as refusal:
        if not (earlier := episodes.fight_before(call)):
            raise
        try:
            named = picker(earlier).pick(who)
        except Refusal:
            raise refusal from None
        fight = earlier
    wholes = (whole_of(each.placed) for each in named)
    return keep(fight, [*{id(placed.piece): placed for placed in wholes}.values()])


def whole_of(placed: Placed) -> Placed:
    piece = whole(placed.state, placed.piece)
    return placed if piece is placed.piece else Placed(placed.ruleset, piece, placed.state)


def unkept(fight: Fight) -> dict[str, Placed]:
    """Those of a fight who could be kept and are not, by name."""
    kept = cast_rows.names(fight.call.db, fight.call.table.id)
    found: dict[str, Placed] = {}
    for placed in everything(fight.ruleset, fight.state):
        if not placed.character and placed.piece.kept not in kept and whole_of(placed) is placed:
            found.setdefault(placed.piece.name, placed)
    return found


@button("keep", NUMBER, Who.GM, shown_as="Keep")
def pressed(call: Call, fight_id: str) -> Reply:
    fight = episodes.fight_before(call)
    if not fight or fight.id != int(fight_id):
        fight = Fight.of_button(call, fight_id, even_if_over=True)
    if not (options := unkept(fight)):
        raise Refusal("This fight has no one left to keep. /cast list shows the cast.")
    if call.caller.form is None:
        return Reply(form=form(options))
    names = [name for answer in call.caller.form.values() for name in answer.splitlines()]
    if not (chosen := [options[name] for name in names if name in options]):
        raise Refusal("No one was chosen who is not in the cast already. Choose at least one.")
    return keep(fight, chosen)


def form(options: dict[str, Placed]) -> Form:
    """Ask whom to keep. The dead and the numbered are seldom wanted again, so only the rest are ticked."""
    choices = []
    for name, placed in options.items():
        dead = isinstance(placed.piece, Fighter) and placed.piece.dead
        choices.append(Control(id=name, label=name, note=placed.piece.side, chosen=stem(name) == name and not dead))
    boxes = [
        Box(f"who{start}", "And" if start else "Who", choices=choices[start : start + MENU], several=True)
        for start in range(0, min(len(choices), 5 * MENU), MENU)
    ]
    return Form("Keep in the cast", boxes)


def keep(fight: Fight, named: list[Placed]) -> Reply:
    call = fight.call
    before = fight.row.snapshot
    kept = cast_rows.names(call.db, call.table.id)
    if not (chosen := [placed for placed in named if placed.piece.kept not in kept]):
        raise Refusal(f"The cast has {groups.names(each.piece for each in named)} already. /cast list shows it.")
    replaced = make_room(fight, chosen)
    for placed in chosen:
        add(fight, placed)
    episodes.save(fight)
    names = groups.names(placed.piece for placed in chosen)
    journal.step(call, secret(f"keeping {names}"), snapshot=before if fight.row.running else None)

    lines = [f"Kept in the cast: {bold(names)}. /cast bring brings them into another fight, as this one leaves them."]
    if replaced:
        lines.append(f"That replaces the {listed(replaced)} kept before. /gm undo takes it back.")
    return Reply([*lines, *crews_left_behind(call, chosen)])


def make_room(fight: Fight, chosen: list[Placed]) -> list[str]:
    """Hold the newcomers to the limits, and drop those of the cast whose names they take. Returns those names."""
    call = fight.call
    names = [typed.key(placed.piece.name) for placed in chosen]
    if twice := next((each.piece.name for each in chosen if names.count(typed.key(each.piece.name)) > 1), None):
        raise Refusal(f"Two of those are called {twice}, and names in the cast are unique. Keep one, or rename one.")
    rows = cast.named(call).values()
    replaced = [row for row in rows if typed.key(row.name) in names]
    cast.require_room(fight.play, sum(not placed.piece.kept for placed in chosen))
    if (total := len(rows) + len(chosen) - len(replaced)) > cast.MOST:
        raise Refusal(f"A table's cast holds {cast.MOST}, and that would make {total}. Make room with /cast drop.")
    for row in replaced:
        require_free(call, row)
        journal.watch(call, CastRow, id=row.id)
        cast_rows.delete(call.db, row.id)
    return [row.name for row in replaced]


def crews_left_behind(call: Call, chosen: list[Placed]) -> list[str]:
    kept = set(map(typed.key, cast_rows.names(call.db, call.table.id).values()))
    lines = []
    for placed in chosen:
        if left := [each.name for each in placed.riders() if not each.character and typed.key(each.name) not in kept]:
            lines.append(small(f"{placed.piece.name} will come without {listed(left)}, unless you keep them too."))
    return lines


def came_out(fight: Fight) -> int:
    """When healing starts, on the cast's clock: at the fight's end, however much later they are kept."""
    clock = CastClock(fight.call, fight.call.table)
    if fight.row.running:
        return clock.now
    episode = episode_rows.get(fight.call.db, fight.id)
    if episode and episode.ended is not None:
        return episode.ended
    return min(clock.table.game_time(fight.row.active_at), clock.now)


def add(fight: Fight, placed: Placed) -> None:
    """Store one of a fight's pieces in the cast, and tie the piece to it."""
    call = fight.call
    scene = placed.scene()
    piece = reserves.main_piece(scene)
    if isinstance(piece, Fighter):
        piece.wounded = piece.understudy = False
    since = came_out(fight)
    row = CastRow(
        guild_id=fight.row.guild_id,
        table_id=call.table.id,
        name=piece.name,
        side=piece.side,
        ruleset=fight.ruleset.name,
        fight_id=fight.id if fight.row.running and not fight.draft else None,
        crew=json.dumps(riders_in(call, placed)),
        hurt=since,
        stowed=since,
        snapshot=formats.pack(scene),
        aftermath=aftermath_of(piece, CastClock(call, call.table), since),
    )
    placed.piece.kept = row.put(call.db)
    placed.save()
    journal.watch_new(call, CastRow, id=placed.piece.kept)
