"""Making a fight ready for its odds to be worked out."""

import contextlib
from dataclasses import dataclass
from typing import Any

from bot.engine import reserves
from bot.engine.dice import Dice
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.referee.call import Call
from bot.referee.people import groups
from bot.referee.records import cast
from bot.referee.records.character import readable
from bot.referee.records.fight import Fight


@dataclass
class Request:
    ruleset: str
    state: str


def prepare(call: Call) -> Request:
    """Make the fight ready for a worker to play out. This call's copy of it is changed, and never saved."""
    fight = Fight.running(call)
    play = Play(fight.ruleset, fight.state, Dice())
    if fight.draft and not fight.players():
        assume_party(fight, play)
    if not fight.state.begun:
        play.begin()
    return Request(fight.ruleset.name, fight.state.model_dump_json())


def assume_party(fight: Fight, play: Play[Any]) -> None:
    """Seat the last fight's characters as /cast bring would. One who could not join is left out."""
    rows = {row.id: row for row in groups.last_party(fight.call) if row.ruleset == fight.ruleset.name}
    for key, options in cast.seated(fight.call, play, {key: {} for key in rows}).items():
        for character in readable(fight.call, [rows[key]]):
            with contextlib.suppress(Refusal), reserves.all_or_none(play):
                play.ruleset.join(play, character.fighter, **options)
