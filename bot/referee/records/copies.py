"""A fight's copies of subjects: finding whom each stands for, and bringing it up to date with them.

A draft holds no one, so its copies are brought up to date whenever it is loaded. A follow-on fight's are, as it starts.
"""

import logging
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from bot.engine import reserves, typed
from bot.engine.pieces import Fighter
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.records import cast
from bot.referee.records.cast_member import Member
from bot.referee.records.character import Character, readable
from bot.referee.records.placed import Placed, everything, lasting_figures
from bot.referee.records.subject import Subject
from bot.store import cast as cast_rows
from bot.store import characters, formats

log = logging.getLogger(__name__)


Key = tuple[str, int]


class Fingerprint(NamedTuple):
    """All of a copy that would outlast its fight, to tell whether it has changed."""

    name: str
    figures: str


class Copy(NamedTuple):
    placed: Placed
    subject: Subject

    @property
    def key(self) -> Key:
        return self.subject.key

    def fingerprint(self) -> Fingerprint:
        figures = [lasting_figures(piece) for piece in self.placed.scene().pieces()]
        return Fingerprint(self.placed.piece.name, repr(figures))


def bare_copy(fighter: Fighter) -> Fighter:
    """Copy a character's fighter, ready to join: with nothing of any fight that it has been in."""
    parts = {"name", "character", "sheet", "condition", *fighter.BELONGINGS}
    return type(fighter).model_validate(fighter.model_dump(include=parts))


def in_play(call: Call, play: Play[Any]) -> Iterator[Copy]:
    """Each piece that stands for a subject who still exists and can be read."""
    for placed in everything(play.ruleset, play.state):
        try:
            if placed.character and (character := characters.get(call.db, placed.character)):
                yield Copy(placed, Character(call, character))
            elif placed.kept and (member := cast_rows.get(call.db, placed.kept)):
                yield Copy(placed, Member(call, member))
        except formats.Damaged as error:
            log.warning("The record of a fight's piece cannot be read (%s), so it plays on as a copy", error)


def remove_the_deleted(call: Call, play: Play[Any]) -> None:
    """Take out the characters whose owners have deleted them."""
    for fighter in [*play.state.fighters.values()]:
        if fighter.character and not characters.get(call.db, fighter.character):
            play.ruleset.remove(play, fighter)


def update(play: Play[Any], copies: list[Copy]) -> None:
    """Give copies their subjects' names and figures. Their seats, sides and conditions stay, as does a spent pool."""
    for placed, subject in copies + copies:  # twice, since one may take the name that a later one gives up
        if placed.piece.name != subject.name:
            rename(placed, subject.name)
    for copy in copies:
        update_figures(play, copy)


def update_figures(play: Play[Any], copy: Copy) -> None:
    placed, subject = copy
    was = [*placed.scene().pieces()]
    now = [*subject.scene().pieces()]
    if [type(each) for each in was] != [type(each) for each in now]:  # a squad has lost vehicles, or become a gang
        replace(play, copy)
        return
    by_name = {piece.name: piece for piece in placed.state.pieces()}
    for old, new in zip(was, now, strict=True):
        for field, value in lasting_figures(new).items():
            if value != getattr(old, field):
                setattr(by_name[old.name], field, value)
    placed.save()


def rename(placed: Placed, name: str) -> None:
    """Rename a piece. If another has that name, it goes by the name and a number."""
    state = placed.state
    piece = placed.piece
    if state.has_name(name) and typed.key(piece.name) != typed.key(name):
        if piece.name.startswith(f"{name} "):
            return
        name = state.next_name(name)
    with suppress(Refusal):  # one of a squad's riders would take another's name
        state.rename(piece, name)


def replace(play: Play[Any], copy: Copy) -> None:
    placed, subject = copy
    if placed.reserve:
        placed.state = subject.scene()
        placed.piece = subject.piece
        placed.save()
        return
    play.ruleset.remove(play, placed.piece)
    with suppress(Refusal), reserves.all_or_none(play):
        placed.piece = reserves.bring(play, [subject.scene()], placed.piece.side)


def refresh_draft(call: Call, fight: int, play: Play[Any]) -> dict[Key, Fingerprint]:
    """Show a draft's people as they now are. Returns each one's fingerprint, by its key."""
    seat_the_invited(call, play)
    remove_the_deleted(call, play)
    # An earlier release's drafts held their cast, and an undo can bring that back. The draft's copy is then the newer.
    copies = [copy for copy in in_play(call, play) if copy.subject.row.fight_id != fight]
    for copy in copies:
        copy.subject.as_it_stands()
    update(play, copies)
    return {copy.key: copy.fingerprint() for copy in copies}


def seat_the_invited(call: Call, play: Play[Any]) -> None:
    """Put on the board the characters whom an earlier release's draft only named. Any who cannot join yet wait."""
    invited = play.state.setup.invited
    for key, options in cast.seated(call, play, invited).items() if invited else ():
        row = characters.get(call.db, key)
        if not row:
            del invited[key]
            continue
        with suppress(Refusal), reserves.all_or_none(play):
            for character in readable(call, [row]):
                play.ruleset.join(play, bare_copy(character.fighter), **options)
            del invited[key]
