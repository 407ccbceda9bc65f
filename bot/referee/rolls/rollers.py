"""Who can roll in a check or a contest, and telling the table how it went."""

from typing import Any

from bot.engine.lines import Veil
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.state import Fighter
from bot.referee.access import is_gm
from bot.referee.call import Call
from bot.referee.messages import Reply
from bot.referee.people.directory import Named, Place
from bot.referee.records import entries, journal
from bot.referee.records.fight import Fight
from bot.referee.records.journal import secret


def roller(named: Named) -> Fighter:
    """The person who rolls for a name, as they now stand: a vehicle's driver does, and a squad's first henchman."""
    if not (crew := named.state.members(named.piece)):
        raise Refusal(f"There is no one in {named.name} to roll. Name a person.")
    fighter: Fighter = crew[0]
    require_standing(fighter, named.state.rules)
    return fighter


def can_roll(named: Named) -> None:
    """The check on who can roll. Autocomplete asks it of hundreds, so it reads no other channel's fight."""
    if named.here:
        roller(named)
    elif isinstance(named.subject.piece, Fighter):
        require_standing(named.subject.piece, named.subject.rules)
    elif not named.subject.scene().fighters:
        raise Refusal(f"There is no one in {named.name} to roll. Name a person.")


def require_standing(fighter: Fighter, rules: Any) -> None:
    if why := fighter.fallen(rules):
        raise Refusal(f"{fighter.name} is {why}, and can make no roll. The GM's /gm heal brings them round.")


def is_unseen(named: Named) -> bool:
    """Whether the channel must not hear of a roll of theirs: they are in reserve, or an NPC in a draft."""
    return named.place is Place.RESERVE or (named.state.setup.draft and not named.is_player)


def announce(call: Call, fight: Fight | None, play: Play[Any], label: str, *, private: bool) -> Reply:
    """Post a roll and log it. A private one is shown only to the caller, and is in no log."""
    entry = entries.entry("command", label, play.lines(), Veil(fight.state if fight else None), play)
    if private:
        if call.dice.entered != call.entered:
            journal.step(call, secret(label))
        return Reply(entry.lines if is_gm(call) else entry.public)
    journal.outside_play(call, entry)
    call.announce(*entry.public)
    if entry.veiled is not None and is_gm(call):
        return Reply(["For your eyes only:", *entry.lines])
    return Reply([line for line in entry.public if not line.startswith("#")][:1])
