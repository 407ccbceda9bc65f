"""The way out of a fight: handing its wounds back to the characters and the cast."""

import logging
from contextlib import suppress
from dataclasses import replace

from bot.engine.pieces import Fighter
from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.records import cast, copies, episodes, journal
from bot.referee.records.cast_clock import CastClock
from bot.referee.records.cast_member import Member
from bot.referee.records.character import Character, readable
from bot.referee.records.fight import DamagedFight, Fight
from bot.referee.records.placed import Placed
from bot.referee.records.rulesets import Uninstalled
from bot.referee.records.subject import require_free
from bot.referee.views.decrees import decree
from bot.store import cast as cast_rows
from bot.store import characters, formats, steps, tables
from bot.store import episodes as episode_rows
from bot.store.cast import CastRow
from bot.store.fights import FightRow

log = logging.getLogger(__name__)


def hand_back(fight: Fight) -> list[Character]:
    """Release those whom the fight is done with, after any change and before it is saved. Returns the characters."""
    call = fight.call
    if fight.state.outcome:
        episode_rows.note_end(call.db, fight.id, call.now, CastClock(call, call.table).now)
    release_cast(fight, everyone=bool(fight.state.outcome) or fight.draft)
    if fight.draft:
        pass_on_changes(fight)
        return []
    return release_characters(fight, everyone=bool(fight.state.outcome))


def release_characters(fight: Fight, *, everyone: bool) -> list[Character]:
    present = fight.players()
    gone = fight.rights.owners.keys() - (set() if everyone else present.keys())
    if not gone:
        return []
    rows = [row for row in characters.in_fight(fight.call.db, fight.id) if row.id in gone]
    released = [*readable(fight.call, rows)]
    for character in released:
        fighter = present.get(character.row.id) or fight.party.get(character.row.id)
        character.release(Placed(fight.ruleset, fighter, fight.state) if fighter else None)
    return released


def release_cast(fight: Fight, *, everyone: bool) -> None:
    if not (rows := cast_rows.in_fight(fight.call.db, fight.id)):
        return
    found = cast.played(fight.play)
    removed = [row for row in rows if row.id not in found]
    if removed and fight.row.snapshot:
        found = cast.played(Fight(fight.call, replace(fight.row)).play) | found
    # Vehicles go last, so that they remember their crews by the names that those come out with.
    leaving = rows if everyone else removed
    for row in sorted(leaving, key=lambda row: row.id in found and not isinstance(found[row.id].piece, Fighter)):
        release_member(fight.call, row.id, found.get(row.id))


def release_member(call: Call, member: int, placed: Placed | None) -> None:
    row = cast_rows.get(call.db, member)
    assert row
    try:
        Member(call, row).release(placed)
    except formats.Damaged as error:  # which must not keep the fight from ending
        log.warning("Cast member %s cannot be read (%s), and is left as it is", row.id, error)
        journal.watch(call, CastRow, id=row.id)
        replace(row, fight_id=None).put(call.db)


def pass_on_changes(draft: Fight) -> None:
    """Give each subject any change that was just made to its name, sheet or wounds in a draft."""
    call = draft.call
    for copy in copies.in_play(call, draft.play) if draft.fingerprints else ():
        placed, subject = copy
        as_loaded = draft.fingerprints.get(copy.key)
        if not as_loaded or as_loaded == copy.fingerprint():
            continue
        require_free(call, subject.row, "Change them there: this draft shows them as they are in that fight.")
        side = subject.piece.side
        with subject.changing():
            if placed.piece.name != as_loaded.name:
                subject.rename(placed.piece.name)
            if isinstance(placed.piece, Fighter) and isinstance(subject.piece, Fighter):
                subject.piece.sheet = placed.piece.sheet
            subject.take(placed)
            subject.scene().change_side(subject.piece, side)
        if isinstance(placed.piece, Fighter):
            placed.piece.wounded = False
        if isinstance(subject, Character):  # whose owner must know, though not of the draft
            call.announce(decree(f"makes a ruling about {subject.name}", None).text, *subject.report())


def abandon(call: Call, row: FightRow) -> None:
    """Clear away a fight that cannot be played on. Its people keep their wounds, if those can still be read."""
    try:
        fight = Fight(call, row)
    except Uninstalled:
        return
    except DamagedFight:
        for character in readable(call, characters.in_fight(call.db, row.id)):
            character.release(None)
    else:
        release_characters(fight, everyone=True)
        with suppress(Refusal):
            release_cast(fight, everyone=True)
    cast_rows.free(call.db, row.id)
    episodes.discard(call, row)
    steps.trim(call.db, row.channel_id, 0)
    tables.enter_dice(call.db, row.guild_id, row.channel_id, [])
