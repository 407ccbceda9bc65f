"""/cast keep, and the recap's Keep."""

import json

from bot.engine import reserves, typed
from bot.engine.board import is_player, stem
from bot.engine.grouping import grouped
from bot.engine.markup import bold, listed, small
from bot.engine.pieces import Fighter
from bot.engine.refusal import Refusal
from bot.referee.access import Who
from bot.referee.call import Call
from bot.referee.controls import NUMBER, button
from bot.referee.messages import Box, Control, Form, Reply
from bot.referee.people import groups
from bot.referee.people.naming import whole
from bot.referee.records import cast, journal
from bot.referee.records.cast import Part
from bot.referee.records.cast_clock import CastClock
from bot.referee.records.cast_member import require_resting
from bot.referee.records.fight import Fight, row_here
from bot.referee.records.journal import secret
from bot.store import cast as store
from bot.store import episodes, formats
from bot.store.cast import CastRow

MOST = 200
MENU = 25  # choices in one of a form's menus


def last_fight(call: Call) -> Fight:
    if not (row := row_here(call)):
        raise Refusal("There has been no fight here to keep anyone from. Start one, and add them to it first.")
    return Fight(call, row)


def candidates(fight: Fight) -> dict[str, Part]:
    """Those who can be kept, whether or not they are already."""
    found: dict[str, Part] = {}
    for part in cast.parts(fight.play):
        if not is_player(part.piece) and whole(part.state, part.piece) is part.piece:
            found.setdefault(part.piece.name, part)
    return found


def unkept(fight: Fight) -> dict[str, Part]:
    kept = store.names(fight.call.db, fight.call.table.id)
    return {name: part for name, part in candidates(fight).items() if part.piece.kept not in kept}


def keep_named(call: Call, who: str) -> Reply:
    fight = last_fight(call)
    options = candidates(fight)
    sides = grouped(options.values(), lambda part: part.piece.side)
    pieces = {name: part.piece for name, part in options.items()} | {each.name: each for each in fight.state.pieces()}

    def one(name: str) -> Part:
        piece = typed.pick(name, pieces, "one in this fight")
        if is_player(piece):
            raise Refusal(f"{piece.name} is a player's character, and is kept anyway. /cast bring brings them along.")
        return options.get(piece.name) or options[whole(fight.state, piece).name]

    if typed.key(who) == groups.PARTY and not typed.same(who, options):
        raise Refusal("The players' characters are kept anyway, and /cast bring brings them. Name their vehicle.")
    return keep(fight, groups.pick(who, options, "NPC or vehicle in this fight", sides, one))


@button("keep", NUMBER, Who.GM, shown_as="Keep")
def pressed(call: Call, fight_id: str) -> Reply:
    fight = Fight.of_button(call, fight_id, even_if_over=True)
    if not (options := unkept(fight)):
        raise Refusal("This fight has no one left to keep. /cast list shows the cast.")
    if call.caller.form is None:
        return Reply(form=form(options))
    names = [name for answer in call.caller.form.values() for name in answer.splitlines()]
    if not (chosen := [options[name] for name in names if name in options]):
        raise Refusal("No one was chosen who is not in the cast already. Choose at least one.")
    return keep(fight, chosen)


def form(options: dict[str, Part]) -> Form:
    """The dead and the numbered are seldom wanted again, so only the rest are ticked."""
    choices = []
    for name, part in options.items():
        dead = isinstance(part.piece, Fighter) and part.piece.dead
        choices.append(Control(id=name, label=name, note=part.piece.side, chosen=stem(name) == name and not dead))
    boxes = [
        Box(f"who{start}", "And" if start else "Who", choices=choices[start : start + MENU], several=True)
        for start in range(0, min(len(choices), 5 * MENU), MENU)
    ]
    return Form("Keep in the cast", boxes)


def keep(fight: Fight, named: list[Part]) -> Reply:
    call, before, rows = fight.call, fight.row.snapshot, cast.named(fight.call)
    kept, namesakes = {row.id for row in rows.values()}, {typed.key(name): row for name, row in rows.items()}
    if not (chosen := [part for part in named if part.piece.kept not in kept]):
        raise Refusal(f"The cast has {groups.names(part.piece for part in named)} already. /cast list shows it.")
    cast.require_room(fight, len(chosen))
    replaced = [row for part in chosen if (row := namesakes.get(typed.key(part.piece.name)))]
    if (total := len(rows) + len(chosen) - len(replaced)) > MOST:
        raise Refusal(f"A table's cast holds {MOST}, and that would make {total}. Make room with /cast drop.")
    for row in replaced:
        require_resting(call, row)
        journal.watch(call, CastRow, id=row.id)
        store.delete(call.db, row.id)
    since = came_out(fight)
    for part in chosen:
        add(fight, part, since)
    fight.save()
    names = groups.names(part.piece for part in chosen)
    journal.step(call, secret(f"keeping {names}"), snapshot=before if fight.row.running else None)

    lines = [f"Kept in the cast: {bold(names)}. /cast bring brings them into another fight, as this one leaves them."]
    if replaced:
        lines.append(f"That replaces the {listed(row.name for row in replaced)} kept before. /gm undo takes it back.")
    here = {*namesakes, *(typed.key(part.piece.name) for part in chosen)}
    for part in chosen:
        if left := [
            each.name for each in part.crew(fight.play) if not each.character and typed.key(each.name) not in here
        ]:
            lines.append(small(f"{part.piece.name} will come without {listed(left)}, unless you keep them too."))
    return Reply(lines)


def came_out(fight: Fight) -> int:
    """Healing counts from the fight's end, however much later they are kept."""
    clock, episode = CastClock(fight.call, fight.call.table), episodes.get(fight.call.db, fight.id)
    if fight.row.running:
        return clock.now
    if episode and episode.ended is not None:
        return episode.ended
    return min(clock.table.game_time(fight.row.active_at), clock.now)


def add(fight: Fight, part: Part, since: int) -> None:
    scene, row = part.scene(fight.play), fight.row
    scene.rest()
    if isinstance(piece := reserves.subject(scene), Fighter):
        piece.wounded = piece.understudy = False
    part.piece.kept = CastRow(
        guild_id=row.guild_id,
        table_id=fight.call.table.id,
        name=piece.name,
        side=piece.side,
        ruleset=row.ruleset,
        fight_id=row.id if row.running else None,
        crew=json.dumps(part.crew(fight.play)),
        hurt=since,
        stowed=since,
        snapshot=formats.pack(scene),
    ).put(fight.call.db)
    part.save()
    journal.watch_new(fight.call, CastRow, id=part.piece.kept)
